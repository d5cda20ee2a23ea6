"""The short texts that the table and the cards share."""

from artsim.analysis.categories.class_mix import ClassCount
from artsim.analysis.categories.rules import class_text, share_text
from artsim.analysis.categories.summary import Categories
from artsim.sim.dataset import Dataset
from artsim.sim.text import one_line

_LISTED_CLASSES = 8


def class_title(data: Dataset) -> str:
    return one_line(data.class_title) or "class"


def class_name(data: Dataset, label: int) -> str:
    return class_text(one_line((data.class_names or ())[label]))


def commonest_text(data: Dataset, counts: list[ClassCount]) -> str:
    """Such as "90% Adelie"."""
    if not counts:
        return ""
    return (
        f"{share_text(counts[0].rows, sum(rows for _, rows in counts))} {class_name(data, counts[0].label)}"
    )


def counts_text(data: Dataset, counts: list[ClassCount]) -> str:
    """A line for each class."""
    lines = [f"{class_name(data, label)}: {rows:,}" for label, rows in counts[:_LISTED_CLASSES]]
    others = sum(rows for _, rows in counts[_LISTED_CLASSES:])
    return "\n".join([*lines, f"others: {others:,}"] if others else lines)


def score_text(right: int, rows: int) -> str:
    return f"right for {right:,} of {rows:,}"


def noun_of(categories: Categories) -> str:
    return "pattern" if categories.frame.data.is_patterns else "row"
