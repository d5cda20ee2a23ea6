"""Rows of numbers in their own units, with their names, classes and scale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import NO_CLASS
from artsim.core.errors import InputError
from artsim.core.limits import check_size
from artsim.core.scale import Basis, Scale
from artsim.sim.numbering import Numbering


@dataclass(frozen=True, eq=False)
class Dataset:
    """An immutable value. Build one with `Dataset.of`, which checks it."""

    title: str
    values: Array  # rows × features: uint8 for 0/1 patterns, otherwise float64
    scale: Scale
    is_patterns: bool  # drawn as pixels, not as points
    grid: tuple[int, int] | None = None  # height, width
    feature_names: tuple[str, ...] | None = None
    row_names: tuple[str, ...] | None = None  # "" for a row without one
    class_names: tuple[str, ...] | None = None
    classes: Ints | None = None  # per row, an index into class_names or NO_CLASS
    numbering: Numbering | None = None  # without one, a row's number is its index plus 1
    is_loaded: bool = False  # from the user's file, clipboard or script: not drawn, and no example
    class_title: str = ""  # the header of the file's class column

    def __post_init__(self) -> None:
        self.values.flags.writeable = False
        cells = self.grid[0] * self.grid[1] if self.grid else self.features
        if self.grid and cells != self.features:
            raise InputError(
                f"A {self.grid[0]}x{self.grid[1]} grid has {cells} cells, "
                f"but each row has {self.features} features."
            )

    @classmethod
    def of(
        cls,
        values: ArrayLike,
        title: str = "",
        *,
        scale: Scale | None = None,
        grid: tuple[int, int] | None = None,
        feature_names: Sequence[str] | None = None,
        row_names: Sequence[str] | None = None,
        class_names: Sequence[str] | None = None,
        classes: ArrayLike | None = None,
        numbering: Numbering | None = None,
    ) -> Self:
        """Copy and check `values`. Unless `scale` is given, it is fitted now and never again.

        Data that is loaded comes with its `numbering`.
        """
        try:
            table = np.asarray(values)
        except ValueError:
            raise InputError("The data must be a table of numbers, but its rows differ in length.") from None
        if table.ndim != 2 or table.shape[1] == 0 or table.dtype.kind not in "biuf":
            raise InputError("The data must be a table of numbers with at least one column.")
        rows, features = table.shape
        check_size(rows, features)
        binary = holds_only_bits(table) and bool(rows or grid)
        if not binary and not np.isfinite(table).all():
            row = int(np.argmin(np.isfinite(table).all(axis=1)))
            raise InputError(f"Row {row + 1} holds a value that is missing or infinite.")
        table = np.array(table, np.uint8 if binary else np.float64, order="C")
        return cls(
            title,
            table,
            scale or Scale.fit(table, grid),
            is_patterns=binary or grid is not None,
            grid=grid,
            feature_names=None if feature_names is None else tuple(feature_names),
            row_names=None if row_names is None else tuple(row_names),
            class_names=None if class_names is None else tuple(class_names),
            classes=None if classes is None else np.array(classes, np.int32),
            numbering=numbering,
            is_loaded=numbering is not None,
        )

    def with_grid(self, grid: tuple[int, int]) -> Self:
        is_per_column = self.scale.basis is Basis.COLUMN_RANGES
        scale = Scale.fit(self.values, grid) if is_per_column else self.scale
        return replace(self, grid=grid, is_patterns=True, scale=scale)

    @property
    def rows(self) -> int:
        return len(self.values)

    @property
    def features(self) -> int:
        return int(self.values.shape[1])

    @cached_property
    def is_binary(self) -> bool:
        return self.values.dtype == np.uint8

    @cached_property
    def class_values(self) -> Floats | None:
        """The class names as numbers, if they all are."""
        try:
            values = np.array([float(name.replace(",", ".")) for name in self.class_names or ()])
        except ValueError:
            return None
        return values if len(values) and np.isfinite(values).all() else None

    @cached_property
    def typical(self) -> Floats:
        """Each feature's median, from a sample of the rows."""
        sample = self.values[:: 1 + self.rows // 10_000]
        return np.median(sample, axis=0) if self.rows else self.scale.low + self.scale.span / 2

    @property
    def labels(self) -> Ints:
        return np.full(self.rows, NO_CLASS, np.int32) if self.classes is None else self.classes

    def subset(self, rows: Ints) -> Self:
        return replace(
            self,
            values=self.values[rows],
            row_names=None if self.row_names is None else tuple(self.row_names[row] for row in rows.tolist()),
            classes=None if self.classes is None else self.classes[rows],
            numbering=self.numbering and self.numbering.subset(rows),
        )

    def numbered(self) -> Self:
        """The same data with a numbering, so that rows keep their numbers through edits."""
        return self if self.numbering else replace(self, numbering=Numbering.counting(self.rows))

    @property
    def row_numbers(self) -> Ints:
        return self.numbering.numbers if self.numbering else np.arange(1, self.rows + 1)

    def row_number(self, row: int) -> int:
        """The number by which the user knows the row at this index."""
        return int(self.numbering.numbers[row]) if self.numbering else row + 1

    @property
    def skips_numbers(self) -> bool:
        return bool(self.rows and self.row_number(self.rows - 1) != self.rows)

    @property
    def left_out(self) -> Ints:
        """The numbers of the file's rows that lack a value."""
        return self.numbering.left_out if self.numbering else np.zeros(0, np.int32)

    @property
    def noun(self) -> str:
        return "pattern" if self.is_patterns else "point"

    def row_title(self, row: int) -> str:
        """Such as "point 110"."""
        return f"{self.noun} {self.row_number(row):,}"

    def row_name(self, row: int) -> str:
        return self.row_names[row] if self.row_names else ""

    def class_name(self, row: int) -> str:
        if self.classes is None or self.class_names is None or self.classes[row] == NO_CLASS:
            return ""
        return self.class_names[int(self.classes[row])]


def labels_among(names: tuple[str, ...], wanted: tuple[str, ...]) -> Ints:
    """The label of each wanted name, and last NO_CLASS, so that it can be indexed by labels."""
    index = {name: k for k, name in enumerate(names)}
    return np.array([*(index[name] for name in wanted), NO_CLASS], np.int32)


def holds_only_bits(table: Array) -> bool:
    return bool(((table == 0) | (table == 1)).all())
