"""The result of reading a file, and the layout that lets another file be read the same way."""

from dataclasses import dataclass

from artsim.files.reading.choices import Role
from artsim.sim.dataset import Dataset


@dataclass(frozen=True)
class ColumnLayout:
    header: str
    role: Role
    values: tuple[str, ...] = ()  # for ONE_HOT, the text that each of its features stands for


@dataclass(frozen=True)
class Layout:
    """Plain values only, so that it can be a field of a pydantic model and go through JSON."""

    features: int
    columns: tuple[ColumnLayout, ...] = ()
    class_names: tuple[str, ...] = ()
    grid: tuple[int, int] | None = None
    binary: bool = False  # every value is 0 or 1, so -1 in another file means 0
    bipolar: bool = False  # and the file wrote them as -1 and +1
    grey: bool = False


@dataclass(frozen=True)
class ColumnPreview:
    name: str
    role: Role
    possible_roles: tuple[Role, ...]
    cells: tuple[str, ...]  # the first few, as the file writes them


@dataclass(frozen=True, eq=False)
class Reading:
    dataset: Dataset
    columns: tuple[ColumnPreview, ...]  # empty where there are none to choose among
    is_picture: bool
    decisions: tuple[str, ...]
    scaling: str
    layout: Layout

    @property
    def summary(self) -> str:
        """One line that says what was decided."""
        return "; ".join([*self.decisions, self.scaling]) + "."
