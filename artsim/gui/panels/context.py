"""What a panel is made from."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from PySide6.QtWidgets import QMenu, QWidget

from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.sim.dataset import Dataset


class DataSources(Protocol):
    """How a panel lets the user open other data."""

    def menu(self, parent: QWidget) -> QMenu: ...

    def choose_file(self) -> None: ...

    def open_example(self, name: str) -> None: ...

    def read_test_file(self, then: Callable[[Dataset], object]) -> None: ...


class PanelContext(NamedTuple):
    session: Session
    player: Player
    sources: DataSources
    in_lecture: bool = False  # a panel then leaves out its small controls
