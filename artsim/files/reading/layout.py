"""The result of reading a file, and the layout that lets another file be read the same way."""

from dataclasses import dataclass

from artsim.files.reading.choices import DecimalMark, Role
from artsim.sim.dataset import Dataset


@dataclass(frozen=True)
class ColumnLayout:
    header: str
    role: Role
    values: tuple[str, ...] = ()  # the text that each one-hot feature stands for, or a one-hot target's class


@dataclass(frozen=True)
class Dialect:
    """How a file is written, as the user said or as it was found to be."""

    encoding: str = ""
    decimal: DecimalMark | None = None
    ink: str = ""  # only where the user gave it
    paper: str = ""
    part: str = ""
    transposed: bool = False
    skip: int = 0
    skipped_numbers: tuple[int, ...] = ()  # how many each skipped line holds, to know such lines again


@dataclass(frozen=True)
class Layout:
    """Plain values only, so that it can be a field of a pydantic model and go through JSON."""

    features: int
    columns: tuple[ColumnLayout, ...] = ()
    class_names: tuple[str, ...] = ()
    grid: tuple[int, int] | None = None
    binary: bool = False  # every value is 0 or 1, so -1 in another file means 0
    bipolar: bool = False  # and the file wrote them as -1 and +1
    grey: bool = False  # pictures' levels are kept or, if it is binary too, cut at one half
    dialect: Dialect = Dialect()


NO_TRAINING = Layout(0)


@dataclass(frozen=True)
class ColumnPreview:
    name: str
    role: Role
    possible_roles: tuple[Role, ...]
    cells: tuple[str, ...]  # the first few, as the file writes them, but without grouping


@dataclass(frozen=True, eq=False)
class Reading:
    dataset: Dataset
    columns: tuple[ColumnPreview, ...]  # empty where there are none to choose among
    decisions: tuple[str, ...]
    scaling: str
    layout: Layout

    @property
    def summary(self) -> str:
        """One line that says what was decided."""
        return "; ".join([*self.decisions, self.scaling]) + "."
