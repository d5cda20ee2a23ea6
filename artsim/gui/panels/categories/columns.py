"""Which columns the table has, and how wide they are."""

import math
from typing import NamedTuple

from artsim.analysis.categories.listing import CLASS, NUMBER, ROWS
from artsim.analysis.categories.overview import Overview
from artsim.analysis.categories.ranges import Shape
from artsim.analysis.categories.summary import Categories
from artsim.gui.painting.lettering import text_width
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.categories.texts import class_title

GAP = 6  # between the texts of two columns
_LEAST_CLASS_WIDTH, _CLASS_WIDTH = 66, 98  # it has the second unless a wanted feature needs the room
_AIR = 3  # more between the features, where there is room
_WANTED_FEATURES = 4
_NARROWEST = 52
_WIDEST_FOR_A_NAME = 104


class Heading(NamedTuple):
    key: str | int  # by which it sorts: a feature, or one of the other columns
    name: str
    width: float
    unit: str = ""
    values_width: float = 0  # of its longest text


class Columns(NamedTuple):
    headings: tuple[Heading, ...]
    features: int  # that are shown
    last_start: int  # the largest place at which the shown features can start


def _values_width(categories: Categories, i: int) -> float:
    """About that of the feature's longest text."""
    units = categories.units
    low, high = float(units.low[i]), float(units.high[i])
    farthest = max(low, high, key=abs)
    if categories.ranges.shape is Shape.BELL:
        texts = [units.bell_text(i, farthest, float(units.span[i]) / 4)]
    else:
        near_it = sorted([farthest, farthest - math.copysign(units.span[i] / 50, farthest)])
        texts = [units.range_text(i, low, high), *[units.range_text(i, *near_it)] * (not units.is_flag[i])]
    return max(text_width(text.replace("1", "7")) for text in texts)


def _feature_heading(categories: Categories, i: int) -> Heading:
    name, unit = categories.units.names[i]
    *words, last = name.split() or [""]
    name_widths = [text_width(word, 12, True) for word in words]
    name_widths.append(text_width(last, 12, True) + (text_width(f" {unit}", 11) if words else 0))
    values = _values_width(categories, i)
    width = max(values, min(max(name_widths), _WIDEST_FOR_A_NAME)) + GAP
    return Heading(i, name, max(width, _NARROWEST), unit, values)


def _class_headings(categories: Categories) -> list[Heading]:
    data = categories.frame.data
    if categories.class_mix:
        return [Heading(CLASS, class_title(data), _LEAST_CLASS_WIDTH, values_width=_CLASS_WIDTH - GAP)]
    return [Heading(CLASS, "predicts", _LEAST_CLASS_WIDTH)] if categories.frame.model.teacher else []


def columns_for(overview: Overview, room: float, is_tall: bool, start: int) -> Columns:
    """Features that all fit keep the data's order. Otherwise those that separate best come first."""
    categories = overview.categories
    rows = Heading(ROWS, "rows", max(text_width(f"{len(overview.frame.labels):,}", 12, True), 30) + 9)
    number = Heading(NUMBER, "no.", max(text_width(str(categories.count), 11, True), 12) + 17)
    before = [rows] if is_tall else [number, rows]
    after = _class_headings(categories)
    free = room - sum(heading.width for heading in before + after)

    def fitting(features: list[int]) -> list[Heading]:
        found: list[Heading] = []
        for i in features:
            heading = _feature_heading(categories, i)
            for_class = (_CLASS_WIDTH - _LEAST_CLASS_WIDTH) * len(after) * (len(found) >= _WANTED_FEATURES)
            if found and sum(each.width for each in (*found, heading)) > free - for_class:
                break
            found.append(heading)
        return found

    order = overview.feature_order.tolist()
    last_start = len(order) - len(fitting(order[::-1]))
    features = fitting(order[int(clamp(start, 0, last_start)) :] if last_start else sorted(order))
    left_over = free - sum(heading.width for heading in features)
    for_class = clamp(left_over - _AIR * len(features), 0, _CLASS_WIDTH - _LEAST_CLASS_WIDTH) * len(after)
    after = [heading._replace(width=heading.width + for_class) for heading in after]
    spare = (left_over - for_class) / (len(features) + len(after))
    widened = [heading._replace(width=heading.width + spare) for heading in features + after]
    return Columns((*before, *widened), len(features), last_start)
