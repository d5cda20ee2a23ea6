"""What the debugger's tabs share: they work only while they are seen, and never show a stale result."""

from typing import ClassVar

from PySide6.QtWidgets import QWidget

from artsim.core.model import AnyModel
from artsim.gui.panels.context import PanelContext
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.state.turns import Turn
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.sim.experiment import Experiment

TURN_SECONDS = 0.008  # about what it takes to fill a tab and paint it


def apart_from_vigilance(experiment: Experiment) -> tuple[object, ...]:
    """A key that is equal for experiments that differ only in vigilance."""
    settings = experiment.model.parameters.in_use() | {"rho": None}
    return (
        experiment.data,
        IdentityKey(experiment.order),
        IdentityKey(experiment.inserted_inputs),
        experiment.epochs,
        experiment.model.kind,
        [None if each is None else each.tobytes() for each in experiment.model.given or ()],
        settings,
    )


class Tab(ErrorGuarded, QWidget):
    title: ClassVar[str]
    explanation: ClassVar[str]
    needs_column: ClassVar[bool] = False  # when it is opened, at least

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__()
        self.session = session
        self.player = player
        self.worker = Worker(self)
        self.worker.failed.connect(session.show_error)
        self._subject: object = None
        self._run = IdentityKey(session.frame.run)
        self._data = session.experiment.data
        self._turn = Turn(session.turns, self, self.refresh, TURN_SECONDS)
        session.edited.connect(self._follow_edit)
        session.moved.connect(self._follow_run)

    def _follow_edit(self) -> None:
        """In a drag of vigilance the tab waits for its turn. Results on other data go at once."""
        if self.session.experiment.data is self._data and self.isVisible():
            self._turn.ask()
        else:
            self._data = self.session.experiment.data
            self.refresh()

    def _follow_run(self) -> None:
        if (run := IdentityKey(self.session.frame.run)) != self._run:
            self._run = run
            self._follow_edit()

    @property
    def fills_column(self) -> bool:
        """Whether it takes the centre's place now."""
        return self.needs_column

    def adapt_to(self, context: PanelContext) -> None:
        """For a tab that needs more than the session and the player, or is simpler in a lecture."""

    @classmethod
    def suits(cls, model: AnyModel) -> bool:
        return True

    def subject(self) -> object:
        """What the background work depends on."""
        return self.session.experiment, self.session.is_computing

    def restart(self) -> None:
        """Forget the results, and begin to compute new ones."""

    def refresh(self) -> None:
        if self.isVisible() and (subject := self.subject()) != self._subject:
            self._subject = subject
            self.worker.cancel()
            self.restart()

    def showEvent(self, event: object) -> None:
        self.refresh()

    def hideEvent(self, event: object) -> None:
        self._subject = None
        self.worker.cancel()

    def close_tab(self) -> None:
        """Remove the marks that it made in other panels."""
        self.session.mark(None)
