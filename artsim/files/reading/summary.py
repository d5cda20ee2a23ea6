"""The one line that says what was decided about a file."""

from collections.abc import Sequence

from artsim.files.reading.choices import Role
from artsim.files.reading.layout import ColumnPreview
from artsim.files.reading.problems import counted, quoted
from artsim.sim.dataset import Dataset

MOST_LISTED = 4


def summarise(dataset: Dataset, columns: Sequence[ColumnPreview], left_out: int, notes: Sequence[str]) -> str:
    def listed(role: Role) -> str:
        names = [quoted(column.name) for column in columns if column.role is role]
        more = f" and {len(names) - MOST_LISTED:,} more" if len(names) > MOST_LISTED else ""
        return ", ".join(names[:MOST_LISTED]) + more

    parts = [f"{counted(dataset.rows, 'row')}, {counted(dataset.features, 'feature')}"]
    if dataset.grid:
        parts.append(f"grid {dataset.grid[0]}x{dataset.grid[1]}")
    if dataset.class_names:
        origin = f" from {name}" if (name := listed(Role.CLASS)) else ""
        parts.append(counted(len(dataset.class_names), "class", "classes") + origin)
    elif columns:
        parts.append("no class column")
    for role, words in (
        (Role.NAME, "names from"),
        (Role.ONE_HOT, "one-hot coded"),
        (Role.IGNORED, "ignored"),
    ):
        if names := listed(role):
            parts.append(f"{words} {names}")
    if left_out:
        parts.append(f"{counted(left_out, 'row')} left out for missing values")
    return "; ".join([*parts, *notes]) + "."
