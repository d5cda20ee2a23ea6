"""What the functions that paint a diagram's elements share: the pen, the places, colours and words."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Self, TypeVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from artsim.core.diagram.diagram import Moving
from artsim.core.diagram.figures import Tone, Words
from artsim.core.diagram.grid import Grid
from artsim.core.diagram.parts import Layer, Node, Part, Region, Unit, Wire
from artsim.gui.painting.lettering import LEFT, first_fitting, fitting_size
from artsim.gui.painting.pen import Pen, Point
from artsim.gui.painting.rects import inset, square
from artsim.gui.painting.scene import HitArea, Scene

SMALL = 11  # the size of the smallest text
LAMP_LINE = 0.68  # how far down its place a unit stands, and a layer has its lamps for gain
_LARGEST_UNIT = 68

Kind = TypeVar("Kind", bound=Part)


def choices(words: Words) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else words


def _route(a: QRectF, b: QRectF, wire: Wire) -> list[Point]:
    left, right = max(a.left(), b.left()), min(a.right(), b.right())
    top, bottom = max(a.top(), b.top()), min(a.bottom(), b.bottom())
    leaves_y, enters_y = (a.top(), b.bottom()) if b.center().y() < a.center().y() else (a.bottom(), b.top())
    leaves_x, enters_x = (a.left(), b.right()) if b.center().x() < a.center().x() else (a.right(), b.left())
    if left < right:
        x = left + (right - left) * wire.at
        return [(x, leaves_y), (x, enters_y)]
    if top < bottom - 20:
        y = top + (bottom - top) * wire.at
        return [(leaves_x, y), (enters_x, y)]
    if wire.starts_upright:
        return [(a.center().x(), leaves_y), (a.center().x(), b.center().y()), (enters_x, b.center().y())]
    return [(leaves_x, a.center().y()), (b.center().x(), a.center().y()), (b.center().x(), enters_y)]


class Drawing:
    def __init__(
        self, pen: Pen, scene: Scene, room: QRectF, grid: Grid, moving: Mapping[str, Moving]
    ) -> None:
        self.pen = pen
        self.theme = pen.theme
        self.scene = scene
        self.room = room
        self.elements = {name: element for name, (element, _) in moving.items()}
        self.pulses = {name: pulse for name, (_, pulse) in moving.items()}
        self.places = {
            name: QRectF(*place) for name, place in grid.places(room.width(), room.height()).items()
        }
        self.rects = {name: self._outline(name) for name in self.places}
        wires = (wire for wire in self.elements.values() if isinstance(wire, Wire))
        self.routes = {wire: _route(self.rects[wire.start], self.rects[wire.end], wire) for wire in wires}

    def with_pen(self, pen: Pen, hit_areas: list[HitArea]) -> Self:
        """The same drawing on another surface."""
        other = copy(self)
        other.pen = pen
        other.scene = replace(self.scene, hit_areas=hit_areas)
        return other

    def part(self, name: str, kind: type[Kind]) -> Kind:
        part = self.elements[name]
        assert isinstance(part, kind)
        return part

    def _outline(self, name: str) -> QRectF:
        """Where a part's wires end."""
        place = self.places[name]
        part = self.elements[name]
        if isinstance(part, Unit):
            side = min(place.width(), _LARGEST_UNIT)
            return square(place.center().x(), place.top() + place.height() * LAMP_LINE, side)
        if isinstance(part, Region):
            for covered in part.covers:
                place = place.united(inset(self.places[covered], -6))
        return place

    def colour(self, tone: Tone, category: int | None = None) -> QColor:
        """Of a line."""
        theme = self.theme
        if category is not None:
            return self.pen.category(category)
        verdicts = {Tone.LIVE: theme.ink, Tone.RESET: theme.reset, Tone.RESONANCE: theme.resonance}
        return verdicts.get(tone, theme.idle_wire)

    def node_colour(self, node: Node) -> QColor:
        """Its category's, or grey if it has none yet."""
        return self.theme.idle_bar if node.colour is None else self.theme.category(node.colour)

    def firing_colour(self, layer: Layer) -> QColor:
        return self.theme.resonance if layer.tone is Tone.RESONANCE else self.theme.ink

    def text_colour(self, tone: Tone) -> QColor:
        return self.theme.muted if tone.is_at_rest else self.colour(tone)

    def tint(self, tone: Tone) -> QColor:
        """Of a field."""
        return self.theme.tint({Tone.RESET: False, Tone.RESONANCE: True}.get(tone))

    def write(
        self,
        x: float,
        y: float,
        words: Words,
        room: float,
        size: int = 12,
        colour: QColor | None = None,
        bold: bool = False,
        anchor: float = LEFT,
    ) -> float:
        """The first of the words that fits, if any does. Returns where it ends."""
        text = first_fitting(room, *choices(words), size=size, bold=bold)
        return self.pen.text(x, y, text, size, colour or self.theme.muted, bold, anchor)

    def heading(self, part: Part, x: float, y: float, right: float) -> float:
        """A part's title and remark on one line. Returns where it ends."""
        size = fitting_size(right - x, part.title, 14, 12)
        end = self.pen.text(x, y, part.title, size, bold=True) + 7
        return self.write(end, y, part.remark, right - end)
