"""Paints any diagram: it sizes the grid to the room, and hands each element to the function for its kind."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from artsim.core.diagram import parts
from artsim.core.diagram.diagram import Moving
from artsim.core.diagram.grid import Grid
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.scene import Hit, HitArea, Scene
from artsim.gui.panels.neurons import cards, competition, layer, nodes, synapses, vessels, wires
from artsim.gui.panels.neurons.drawing import Drawing

PaintElement = Callable[[Drawing, str, Any], None]  # takes an element's name, and the element

_MOST_SLACK = 1.45  # times its least size, beyond which a diagram is magnified
_MOST_SQUEEZE = 0.78  # of its least height
_SMALLEST_SCALE = 0.15
_SPILL = 8  # how far a part may paint beyond its place

# From the back to the front.
_BACKGROUNDS: dict[type, PaintElement] = {
    parts.Region: cards.paint_region,
    parts.Layer: cards.paint_background,
    parts.Competition: cards.paint_background,
}
_CACHED: dict[type, PaintElement] = {
    parts.Synapses: synapses.paint_synapses,
    parts.Layer: layer.paint_layer,
    parts.Competition: competition.paint_competition,
    parts.Vessels: vessels.paint_vessels,
    parts.Card: cards.paint_card,
    parts.Nodes: nodes.paint_nodes,
}
_IN_FRONT: dict[type, PaintElement] = {
    parts.Unit: cards.paint_unit,
    parts.Relay: wires.paint_relay,
    parts.Links: wires.paint_links,
    parts.Wire: wires.paint_wire,
}


@dataclass
class _Painted:
    """An element as it was last painted."""

    key: object  # all that its picture depends on
    image_key: object = field(default_factory=object)
    hit_areas: list[HitArea] = field(default_factory=list)


class Painter:
    """`drawing` is the last that it made, and `to_panel` takes that drawing's units to the panel's."""

    def __init__(self) -> None:
        self.drawing: Drawing | None = None
        self.to_panel = QTransform()
        self._painted: dict[str, _Painted] = {}

    def paint(
        self, pen: Pen, scene: Scene, area: QRectF, grids: tuple[Grid, ...], moving: Mapping[str, Moving]
    ) -> None:
        grid = max(grids, key=partial(_suitability, area))
        scale = _scale(grid, area)
        if scale < _SMALLEST_SCALE:
            return
        room = QRectF(0, 0, area.width() / scale, area.height() / scale)
        self.to_panel = QTransform(scale, 0, 0, scale, pen.snap(area.left()), pen.snap(area.top()))
        with pen.layer():
            pen.painter.setTransform(self.to_panel, combine=True)
            scaled = Pen(pen.painter, pen.theme, pen.colour_index)
            d = Drawing(scaled, replace(scene, hit_areas=[]), room, grid, moving)
            self.drawing = d
            self._paint_elements(d)
        to_drawing, _ = self.to_panel.inverted()
        for rect, hit_at, _ in d.scene.hit_areas:
            scene.hit_areas.append(HitArea(self.to_panel.mapRect(rect), partial(_hit, hit_at, to_drawing)))

    def _paint_elements(self, d: Drawing) -> None:
        for name, paint in _in_order(d, _BACKGROUNDS):
            paint(d, name, d.elements[name])
        for name, paint in _in_order(d, _CACHED):
            self._paint_cached(d, name, paint)
        for name, paint in _in_order(d, _IN_FRONT):
            paint(d, name, d.elements[name])

    def _paint_cached(self, d: Drawing, name: str, paint: PaintElement) -> None:
        """An element that has not changed since the last painting is drawn from a cached image."""
        element = d.elements[name]
        if isinstance(element, parts.Synapses) and not element.opacity:
            return
        names = _shown_with(d, name)
        key = [d.elements[each] for each in names], d.pulses[name], d.scene.focus, d.room
        if name not in self._painted or self._painted[name].key != key:
            self._painted[name] = _Painted(key)
            paint(d, name, element)
            return
        painted = self._painted[name]

        def paint_image(pen: Pen) -> None:
            painted.hit_areas = []
            paint(d.with_pen(pen, painted.hit_areas), name, element)

        bounds = QRectF()
        for each in d.rects.keys() & names:
            bounds |= inset(d.rects[each], -_SPILL)
        d.pen.cached_image(bounds, painted.image_key, paint_image)
        d.scene.hit_areas.extend(painted.hit_areas)


def _scale(grid: Grid, area: QRectF) -> float:
    """In a low panel the rows are squeezed first, so that the text keeps its size."""
    fit = grid.fit(area.width(), area.height())
    if fit >= 1:
        return max(1, fit / _MOST_SLACK)
    return min(1, grid.fit(area.width(), area.height() / _MOST_SQUEEZE))


def _suitability(area: QRectF, grid: Grid) -> tuple[float, float]:
    """The best grid keeps the text's size, and then is squeezed least."""
    return min(1, _scale(grid, area)), min(1, grid.fit(area.width(), area.height()))


def _in_order(d: Drawing, painters: Mapping[type, PaintElement]) -> list[tuple[str, PaintElement]]:
    """The names of the elements of these kinds, kind by kind, each with its function."""
    return [
        (name, paint)
        for kind, paint in painters.items()
        for name, element in d.elements.items()
        if type(element) is kind
    ]


def _shown_with(d: Drawing, name: str) -> list[str]:
    """An element's name, and those of the parts that it draws on."""
    element = d.elements[name]
    if isinstance(element, parts.Synapses):
        return [name, element.start, *_shown_with(d, element.end)]
    return [name, element.field] if isinstance(element, parts.Vessels) else [name]


def _hit(hit_at: Callable[[QPointF], Hit], to_drawing: QTransform, point: QPointF) -> Hit:
    return hit_at(to_drawing.map(point))
