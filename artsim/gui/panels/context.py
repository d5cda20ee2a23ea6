"""What a panel is made from."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from PySide6.QtWidgets import QMenu, QWidget

from artsim.core.arrays import Ints
from artsim.files.tables import MakeRows
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.sim.dataset import Dataset


class DataSources(Protocol):
    """How a panel lets the user open other data."""

    def menu(self, parent: QWidget) -> QMenu: ...

    @property
    def input_columns(self) -> dict[int, str]:
        """Those of the open file that can be left out."""

    def fill_features(self, menu: QMenu) -> None: ...

    def choose_file(self) -> None: ...

    def new_problem(self) -> None: ...

    def open_example(self, name: str) -> None: ...

    def read_test_file(self, then: Callable[[Dataset], object]) -> None: ...


class TableExports(Protocol):
    """How a panel lets the user take a table away. The work is done in the background."""

    def export(self, name: str, rows: Ints | None = None) -> None:
        """Ask for a file, and write one of `TABLES`. For "rows", `rows` may pick among the data's."""

    def copy(self, name: str, rows: Ints | None = None) -> None: ...

    def export_table(self, name: str, make: MakeRows) -> None:
        """For a table of the panel's own. `name` goes into the file's."""

    def copy_table(self, make: MakeRows) -> None: ...


class PanelContext(NamedTuple):
    session: Session
    player: Player
    sources: DataSources
    tables: TableExports
    in_lecture: bool = False  # a panel then leaves out its small controls
