"""The order in which categories are listed: sorted, under their groups, and with single rows folded."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from artsim.analysis.categories.summary import Categories
from artsim.core.arrays import Array, Ints

FEW = 12  # so many are listed by their numbers, and more by their size
_LEAST_TO_FOLD = 30  # categories
_LEAST_FOLDED = 3

NUMBER, ROWS, CLASS = "number", "rows", "class"
Sort = tuple[str | int, bool]  # one of those or a feature, and whether the largest comes first


class Kind(Enum):
    CATEGORY = auto()
    GROUP = auto()  # the heading of a predicted class or of a cluster
    FOLD = auto()  # it stands for the categories of one row or none


class Line(NamedTuple):
    kind: Kind
    category: int  # of a heading, any category of its group


def usual_sort(categories: Categories) -> Sort:
    return (NUMBER, False) if categories.count <= FEW else (ROWS, True)


def groups_of(categories: Categories) -> Ints | None:
    """For each category, the class that it predicts, or its cluster. A continuous target has too many."""
    return categories.links if categories.class_mix and categories.links is not None else categories.clusters


def _sort_keys(categories: Categories, column: str | int) -> list[Array]:
    """The most important last."""
    if isinstance(column, int):
        low, high = (end[:, column] for end in categories.ranges.bars)
        return [low / 2 + high / 2]
    if column == ROWS:
        return [categories.members.sizes]
    if column == CLASS and (mix := categories.class_mix):
        return [-mix.shares, mix.commonest]
    if column == CLASS and categories.answers is not None:
        return [categories.answers]
    return [np.arange(categories.count)]


def sorted_categories(categories: Categories, sort: Sort) -> Ints:
    """Groups stay together: by their numbers if they are few, and otherwise the largest first."""
    column, descends = sort
    keys = [-key if descends else key for key in _sort_keys(categories, column)]
    if (groups := groups_of(categories)) is not None and len(groups):
        rows = np.bincount(groups, categories.members.sizes)
        keys += [groups] if len(rows) <= FEW else [groups, -rows[groups]]
    return np.lexsort(keys)


class Listing:
    """The lines of the table."""

    def __init__(self, categories: Categories, sort: Sort, unfolded: bool) -> None:
        order = sorted_categories(categories, sort)
        is_single = categories.members.sizes <= 1
        singles = int(is_single.sum())
        folds = categories.count >= _LEAST_TO_FOLD and _LEAST_FOLDED <= singles < categories.count
        self.foldable = singles if folds else 0
        shown = order[~is_single[order]] if folds and not unfolded else order
        groups = groups_of(categories)
        firsts = np.zeros(0, int) if groups is None else np.flatnonzero(np.diff(groups[shown], prepend=-1))
        self._categories = np.insert(shown, firsts, shown[firsts])
        self._is_heading = np.insert(np.zeros(len(shown), bool), firsts, True)
        self.headings = len(firsts)

    def __len__(self) -> int:
        return len(self._categories) + bool(self.foldable)

    def __getitem__(self, k: int) -> Line:
        if k == len(self._categories):
            return Line(Kind.FOLD, -1)
        return Line(Kind.GROUP if self._is_heading[k] else Kind.CATEGORY, int(self._categories[k]))

    def place_of(self, j: int) -> int | None:
        """None if the category is folded away."""
        places = np.flatnonzero((self._categories == j) & ~self._is_heading)
        return int(places[0]) if len(places) else None
