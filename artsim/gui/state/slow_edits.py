"""Edits that take too long for the window's thread."""

from collections.abc import Callable

from artsim.core.progress import Progress
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.sim.experiment import Experiment

SlowChange = Callable[[Experiment, Progress], Experiment]

_WAIT_SECONDS = 0.04  # work this quick shows no status


class SlowEdits(Worker):
    """One for each session. The newest request wins, and any other edit cancels it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.failed.connect(session.show_error)
        session.edited.connect(self.cancel)

    @classmethod
    def of(cls, session: Session) -> "SlowEdits":
        return session.findChild(cls) or cls(session)

    def start(self, status: str, change: SlowChange, then: Callable[[Experiment], object]) -> None:
        session = self._session
        experiment = session.experiment
        self.cancel()
        session.tell(status, {"Cancel": self._give_up})
        self.submit(lambda report: change(experiment, report), then, _WAIT_SECONDS)

    def _give_up(self) -> None:
        self.cancel()
        self._session.tell("")
