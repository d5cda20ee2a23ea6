"""The one line that says what was decided about a file."""

from collections.abc import Sequence

from artsim.core.numbers import counted
from artsim.files.reading.choices import Role
from artsim.files.reading.layout import ColumnPreview
from artsim.files.reading.problems import listed
from artsim.sim.dataset import Dataset
from artsim.sim.numbering import listed_rows


def summarise(dataset: Dataset, columns: Sequence[ColumnPreview], notes: Sequence[str]) -> tuple[str, ...]:
    def having(role: Role) -> str:
        return listed([column.name for column in columns if column.role is role])

    parts = [f"{counted(dataset.rows, 'row')}, {counted(dataset.features, 'feature')}"]
    if dataset.grid:
        parts.append(f"grid {dataset.grid[0]}x{dataset.grid[1]}")
    if dataset.class_names:
        origin = f" from {name}" if (name := having(Role.CLASS)) else ""
        count = len(dataset.class_names)
        parts.append(f"{count:,} {'class' if count == 1 else 'classes'}{origin}")
    elif columns:
        parts.append("no class column")
    for role, words in (
        (Role.NAME, "names from"),
        (Role.ONE_HOT, "one-hot coded"),
        (Role.IGNORED, "ignored"),
    ):
        if names := having(role):
            parts.append(f"{words} {names}")
    if len(left_out := dataset.left_out):
        parts.append(f"{counted(len(left_out), 'row')} left out for missing values ({listed_rows(left_out)})")
    return *parts, *notes
