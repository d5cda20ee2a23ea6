"""How much the result on the user's own data depends on the order, worked out when the run's end is shown."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from artsim.analysis.measures import count_clusters
from artsim.analysis.order import Dependence, dependence
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.narration.trust import order_matters
from artsim.sim.run import Run
from artsim.sim.steps import Phase

_FEWEST_ROWS = 3


class OrderNote(QObject):
    ready = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._worker = Worker(self)
        self._run: Run | None = None
        self._sentence = ""
        session.edited.connect(self._forget)

    def sentence(self) -> str:
        """Empty until it is known, and wherever it does not apply."""
        frame = self._session.frame
        data = frame.data
        is_wanted = (data.is_loaded or frame.experiment.is_suggested) and data.rows >= _FEWEST_ROWS
        if not is_wanted or frame.phase is not Phase.FINISH or self._session.is_computing:
            if self._worker.is_busy:  # it would take time from the animation
                self._forget()
            return ""
        if frame.run is not self._run:
            self._forget()
            self._run = frame.run
            self._worker.submit(partial(dependence, frame.run.fork()), partial(self._receive, frame.run))
        return self._sentence

    def _forget(self) -> None:
        self._worker.cancel()
        self._run = None
        self._sentence = ""

    def _receive(self, run: Run, found: Dependence) -> None:
        self._sentence = order_matters(run.experiment.model, count_clusters(run.network), *found)
        self.ready.emit()
