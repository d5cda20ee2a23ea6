"""Runs the Test tab's tests in the background, and holds their results so far."""

from copy import deepcopy
from functools import partial

from PySide6.QtCore import QObject, Signal

from artsim.analysis.recognition import Conditions, Outcome, outcome_on_rows, outcomes
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.sim.run import Run
from artsim.sim.scoring import LearningCurve, learning_curve
from artsim.sim.steps import Phase


class ResultFeed(QObject):
    """A series tests the trained network. A single test follows the timeline."""

    changed = Signal()

    def __init__(self, session: Session, worker: Worker, parent: QObject) -> None:
        """The owner of `worker` cancels it when the results are no longer wanted."""
        super().__init__(parent)
        self._session = session
        self._worker = worker
        self.outcomes: list[Outcome] = []
        self.curve: LearningCurve | None = None
        self.problem = ""
        self._tested: object = None  # the network of the single test
        self._single = Worker(self)
        self._single.failed.connect(session.show_error)
        worker.failed.connect(self._fail)

    def restart(self, conditions: Conditions) -> None:
        session = self._session
        run = Run.pending(session.experiment) if session.is_computing else session.frame.run.fork()
        self.cancel()
        self.outcomes = []
        self.curve = None
        self.problem = ""
        self.changed.emit()
        if not session.experiment.data.rows or (session.is_computing and not conditions.vigilances):
            return
        if conditions.is_series:
            self._worker.stream(partial(outcomes, run, conditions), self._add)
            return
        self.test_frame()
        if run.experiment.model.teacher:
            self._worker.submit(partial(learning_curve, run), self._take_curve)

    def test_frame(self) -> None:
        """Before anything is learned, the trained network is tested in place of the blank one."""
        frame = self._session.frame
        if self._session.is_computing or not frame.data.rows:
            return
        network = frame.run.network if frame.phase is Phase.READY else frame.network
        if network is not self._tested:
            self.cancel()
            self._tested = network
            self.outcomes = []
            test = partial(outcome_on_rows, frame.experiment, deepcopy(network))
            self._single.submit(test, self._add, wait_seconds=0.008)
            if self.outcomes:  # it came in time, and was announced
                return
        self.changed.emit()

    def cancel(self) -> None:
        self._single.cancel()
        self._tested = None

    def _add(self, outcome: Outcome) -> None:
        self.outcomes = [*self.outcomes, outcome]
        self.changed.emit()

    def _take_curve(self, curve: LearningCurve | None) -> None:
        self.curve = curve
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self.problem = message
        self.changed.emit()
