"""How a point looks. Its style is a number that stands for a colour and a shape."""

import math
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from PySide6.QtGui import QColor, QImage, QPainter

from artsim.core.arrays import Floats, Ints
from artsim.gui.painting.images import blank_image
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.theme import Theme, mix
from artsim.sim.class_ranks import class_ranks
from artsim.sim.experiment import Experiment
from artsim.sim.run import UNSEEN

_CATEGORY_STYLES = 64  # after so many, colours and shapes repeat together
NOT_PRESENTED = _CATEGORY_STYLES
UNMARKED = NOT_PRESENTED + 1  # no category, or no class
_FIRST_CLASS = UNMARKED + 1
_BROWNS, _GREYS = 3, 5  # styles of the largest classes, and of all the others
STYLES = _FIRST_CLASS + _BROWNS + _GREYS


def _regular(corners: int, radius: float, turn: float = 0, inner: float = 1) -> Floats:
    angles = (np.arange(corners) / corners + turn) * 2 * math.pi
    radii = np.where(np.arange(corners) % 2, inner, 1) * radius
    return np.column_stack([np.sin(angles) * radii, -np.cos(angles) * radii])


# Circle, square, triangle, diamond, triangle down, star, pentagon, hexagon: of about equal area.
_SHAPES = (
    *(_regular(20, 1), _regular(4, 1.25, 1 / 8), _regular(3, 1.4), _regular(4, 1.3)),
    *(_regular(3, 1.4, 1 / 2), _regular(10, 1.5, inner=0.5), _regular(5, 1.15), _regular(6, 1.1)),
)


def category_style(label: int) -> int:
    return label % _CATEGORY_STYLES if label >= 0 else NOT_PRESENTED if label == UNSEEN else UNMARKED


def class_style(rank: int) -> int:
    return _FIRST_CLASS + (rank if rank < _BROWNS else _BROWNS + (rank - _BROWNS) % _GREYS)


class Colouring(NamedTuple):
    """Each input's style. A table is quicker than np.where; negative labels count from its end."""

    labels: Ints
    table: Ints

    @classmethod
    def by_category(cls, labels: Ints) -> Self:
        categories = np.arange(labels.max(initial=0) + 1) % _CATEGORY_STYLES
        return cls(labels, np.append(categories, [category_style(code) for code in range(UNSEEN, 0)]))

    @classmethod
    def by_class(cls, experiment: Experiment) -> Self:
        ranks = class_ranks(experiment.data).tolist()
        return cls(experiment.labels, np.array([*map(class_style, ranks), UNMARKED]))

    def styles(self, inputs: Ints) -> Ints:
        return self.table.take(self.labels.take(inputs))


def colour_of(theme: Theme, style: int) -> QColor:
    if style >= _FIRST_CLASS:
        return theme.class_colour(style - _FIRST_CLASS)
    return {NOT_PRESENTED: theme.idle_wire, UNMARKED: theme.muted}.get(style) or theme.category(style)


def paint_marker(pen: Pen, x: float, y: float, style: int, radius: float) -> None:
    theme = pen.theme
    colour = colour_of(theme, style)
    if style == NOT_PRESENTED:
        pen.circle(x, y, radius * 0.75, theme.window, theme.idle_bar)
    elif style == UNMARKED:
        pen.cross(x, y, radius * 1.7, colour, 1.4)
    elif style >= _FIRST_CLASS:  # the palest brown needs an edge
        shape = _SHAPES[style - _FIRST_CLASS]
        pen.polygon((shape * radius + (x, y)).tolist(), colour, mix(colour, theme.ink, 0.4), 0.6)
    else:
        shape = _SHAPES[(style + style // 8) % 8]  # when the colours repeat, the shapes have shifted
        pen.polygon((shape * (radius + 0.4) + (x, y)).tolist(), colour, theme.window, 0.7)


def sprite_side(radius: float, density: float) -> int:
    return math.ceil(radius * 2.2 * density) * 2


@lru_cache(maxsize=512)
def sprite(theme: Theme, style: int, radius: float, density: float) -> QImage:
    side = sprite_side(radius, density)
    image = blank_image(side, side)
    with QPainter(image) as painter:
        painter.scale(density, density)
        paint_marker(Pen(painter, theme), side / density / 2, side / density / 2, style, radius)
    return image
