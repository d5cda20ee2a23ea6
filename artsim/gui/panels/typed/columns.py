"""The table's columns: a name, the values, perhaps a class, and the category that the row last joined."""

from typing import NamedTuple

from artsim.files.typed.rows import RowForm, TypedRow
from artsim.gui.painting.cell_layout import LONGEST_ROW, CellLayout
from artsim.gui.painting.lettering import CENTRE, text_width
from artsim.gui.painting.rects import clamp
from artsim.gui.widgets.table_model import Column
from artsim.sim.dataset import Dataset
from artsim.sim.feature_names import feature_names

NAME = 0
FIRST_VALUE = 1
PICTURE_WIDTH = 29

_CATEGORY_WIDTH = 30
_MEASURED = 50  # of the names, so many decide their column's width


class Columns(NamedTuple):
    """Widths are in the panel's units."""

    titles: tuple[str, ...]  # of the values
    explanations: tuple[str, ...]
    are_bits: bool
    name_width: float
    class_width: float  # 0 without classes
    has_categories: bool
    grid: tuple[int, int] | None  # in which each row is also shown

    @classmethod
    def of(cls, data: Dataset, form: RowForm, unfinished: TypedRow, has_categories: bool) -> "Columns":
        count = form.width or max(len(unfinished.cells), data.features * (not unfinished.cells))
        if not form.width and unfinished.is_bits:
            count = max(count + bool(unfinished.cells), min(data.features, 4))
        are_bits = data.is_binary if form.width else unfinished.is_bits
        names = feature_names(data) if form.width else ()
        if data.feature_names and form.width and not are_bits:
            titles = tuple(name.name for name in names)
        else:
            titles = tuple("" if are_bits and count > LONGEST_ROW else str(i + 1) for i in range(count))
        shape = CellLayout.of(data).shape if form.width else None
        classes = (*(data.class_names or ())[:_MEASURED], unfinished.class_name)
        row_names = (*(data.row_names or ())[:_MEASURED], unfinished.name, f"{data.rows:,}")
        return cls(
            titles,
            tuple(name.title for name in names) or ("",) * count,
            are_bits,
            _width_for(row_names, 42),
            _width_for(classes, 40) if form.has_classes or unfinished.class_name else 0,
            has_categories,
            shape if shape and shape[0] > 1 else None,
        )

    @property
    def values(self) -> range:
        return range(FIRST_VALUE, FIRST_VALUE + len(self.titles))

    @property
    def of_class(self) -> int | None:
        return self.values.stop if self.class_width else None

    @property
    def last_typed(self) -> int:
        return self.of_class or self.values[-1]

    def headings(self) -> list[Column]:
        values = (
            Column(title, 1, CENTRE, more) for title, more in zip(self.titles, self.explanations, strict=True)
        )
        classes = [Column("class", 1)] if self.class_width else []
        meaning = "The category that the row last joined" if self.has_categories else ""
        return [
            Column("name", 1),
            *values,
            *classes,
            Column("cat." * self.has_categories, 1, CENTRE, meaning),
        ]

    @property
    def _narrowest_value(self) -> float:
        if self.are_bits:
            return 11 if len(self.titles) > LONGEST_ROW else 17
        return clamp(max(text_width(title, 11) for title in self.titles[:_MEASURED]) + 8, 48, 96)

    @property
    def _others(self) -> float:
        return self.name_width + self.class_width + _CATEGORY_WIDTH

    @property
    def wanted_width(self) -> float:
        """At which no column is scrolled out of view."""
        return PICTURE_WIDTH * bool(self.grid) + self._others + len(self.titles) * self._narrowest_value

    def widths(self, room: float, zoom: float) -> list[float]:
        """In pixels. The last column takes what is left."""
        share = (room / zoom - self._others) / len(self.titles)
        value = clamp(share, self._narrowest_value, 34 if self.are_bits else 96)
        widths = [self.name_width, *[value] * len(self.titles), *filter(None, [self.class_width])]
        pixels: list[float] = [int(width * zoom) for width in widths]
        return [*pixels, max(room - sum(pixels), _CATEGORY_WIDTH * zoom - 1)]


def _width_for(texts: tuple[str, ...], least: float) -> float:
    return clamp(round(max(text_width(text, 12, True) for text in texts)) + 10, least, 96)
