"""Which columns the table has, and how wide they are."""

from typing import NamedTuple

from artsim.analysis.categories.listing import CLASS, NUMBER, ROWS
from artsim.analysis.categories.overview import Overview
from artsim.analysis.categories.ranges import Shape
from artsim.analysis.categories.summary import Categories
from artsim.gui.painting.lettering import text_width
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.categories.texts import class_title

GAP = 7  # between the texts of two columns
_CLASS_WIDTH = 96
_NARROWEST = 52
_WIDEST_FOR_A_NAME = 104


class Heading(NamedTuple):
    key: str | int  # by which it sorts: a feature, or one of the other columns
    name: str
    width: float
    unit: str = ""


class Columns(NamedTuple):
    headings: tuple[Heading, ...]
    features: int  # that are shown
    last_start: int  # the largest place at which the shown features can start


def _feature_width(categories: Categories, i: int) -> float:
    """That of its longest text, which is near to that of the widest range, and of its name's longest word."""
    units = categories.units
    low, high = float(units.low[i]), float(units.high[i])
    if categories.ranges.shape is Shape.BELL:
        values = units.bell_text(i, max(low, high, key=abs), float(units.span[i]) / 4)
    else:
        values = units.range_text(i, low, high)
        nearer = units.range_text(i, high - units.span[i] / 50 if high > -low else low, high)
        values = max(values, nearer, key=len)
    word = max(units.names[i].name.split() or [""], key=len)
    widest = max(
        text_width(values.replace("1", "7")), min(text_width(word, 12, True) + 6, _WIDEST_FOR_A_NAME)
    )
    return max(widest + GAP, _NARROWEST)


def columns_for(overview: Overview, room: float, is_tall: bool, start: int) -> Columns:
    """Features that all fit keep the data's order. Otherwise those that separate best come first."""
    categories = overview.categories
    data = overview.frame.data
    rows = Heading(ROWS, "rows", max(text_width(f"{len(overview.frame.labels):,}", 12, True), 30) + 14)
    number = Heading(NUMBER, "no.", max(text_width(str(categories.count), 11, True), 12) + 22)
    before = [rows] if is_tall else [number, rows]
    after = [Heading(CLASS, class_title(data), _CLASS_WIDTH)] if data.class_names else []
    free = room - sum(heading.width for heading in before + after)

    def fitting(features: list[int]) -> dict[int, float]:
        widths: dict[int, float] = {}
        for i in features:
            width = _feature_width(categories, i)
            if widths and sum(widths.values()) + width > free:
                break
            widths[i] = width
        return widths

    order = overview.feature_order.tolist()
    last_start = len(order) - len(fitting(order[::-1]))
    widths = fitting(order[int(clamp(start, 0, last_start)) :] if last_start else sorted(order))
    spare = (free - sum(widths.values())) / (len(widths) + len(after))
    names = categories.units.names
    features = [Heading(i, names[i].name, width + spare, names[i].unit) for i, width in widths.items()]
    after = [heading._replace(width=heading.width + spare) for heading in after]
    return Columns((*before, *features, *after), len(features), last_start)
