"""Paints any diagram: it sizes the grid to the room, and hands each element to the function for its kind."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from artsim.core.diagram import parts
from artsim.core.diagram.diagram import Moving
from artsim.core.diagram.grid import Grid
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Hit, HitArea, Scene
from artsim.gui.panels.neurons import cards, competition, layer, nodes, synapses, vessels, wires
from artsim.gui.panels.neurons.drawing import Drawing

_MOST_SLACK = 1.45  # times its least size, beyond which a diagram is magnified

# From the back to the front. The functions take a drawing, an element's name, and the element.
_BACKGROUNDS: dict[type, Callable[[Drawing, str, Any], None]] = {
    parts.Region: cards.paint_region,
    parts.Layer: cards.paint_background,
    parts.Competition: cards.paint_background,
}
_FOREGROUNDS: dict[type, Callable[[Drawing, str, Any], None]] = {
    parts.Synapses: synapses.paint_synapses,
    parts.Layer: layer.paint_layer,
    parts.Competition: competition.paint_competition,
    parts.Vessels: vessels.paint_vessels,
    parts.Card: cards.paint_card,
    parts.Nodes: nodes.paint_nodes,
    parts.Unit: cards.paint_unit,
    parts.Relay: wires.paint_relay,
    parts.Links: wires.paint_links,
    parts.Wire: wires.paint_wire,
}


class Painter:
    """`drawing` is the last that it made, and `to_panel` takes its units to the panel's."""

    def __init__(self) -> None:
        self.drawing: Drawing | None = None
        self.to_panel = QTransform()

    def paint(
        self, pen: Pen, scene: Scene, area: QRectF, grids: tuple[Grid, ...], moving: Mapping[str, Moving]
    ) -> None:
        grid = max(grids, key=lambda grid: min(1, grid.fit(area.width(), area.height())))
        fit = grid.fit(area.width(), area.height())
        if fit <= 0:
            return
        scale = max(min(fit, 1), fit / _MOST_SLACK)
        room = QRectF(0, 0, area.width() / scale, area.height() / scale)
        self.to_panel = QTransform(scale, 0, 0, scale, pen.snap(area.left()), pen.snap(area.top()))
        own_scene = replace(scene, hit_areas=[])
        with pen.layer():
            pen.painter.setTransform(self.to_panel, combine=True)
            own_pen = Pen(pen.painter, pen.theme, pen.colour_index)
            self.drawing = drawing = Drawing(own_pen, own_scene, room, grid, moving)
            for painters in (_BACKGROUNDS, _FOREGROUNDS):
                for kind, paint in painters.items():
                    for name, (element, _) in moving.items():
                        if type(element) is kind:
                            paint(drawing, name, element)
        to_drawing, _ = self.to_panel.inverted()
        for rect, hit_at, is_link in own_scene.hit_areas:
            scene.hit_areas.append(
                HitArea(self.to_panel.mapRect(rect), partial(_hit, hit_at, to_drawing), is_link)
            )


def _hit(hit_at: Callable[[QPointF], Hit], to_drawing: QTransform, point: QPointF) -> Hit:
    return hit_at(to_drawing.map(point))
