"""One weight matrix, as tiles or flat. It scrolls to the category that matters."""

import math
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent

from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.weights.direction import Direction
from artsim.gui.panels.weights.matrix import SHORTEST_ROW, TALLEST_ROW, paint_matrix, usual_row_height
from artsim.gui.panels.weights.tiles import paint_tiles
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import ScrollingPanel
from artsim.sim.steps import Phase


class WeightsView(ScrollingPanel):
    animated_phases = (Phase.CHOOSE, Phase.LEARN)

    def __init__(self, session: Session, direction: type[Direction]) -> None:
        super().__init__(session, f"{direction.title} weights")
        self._direction = direction
        self._as_tiles = True
        self._row_height = 1.0

    def show_tiles(self, as_tiles: bool) -> None:
        self._as_tiles = as_tiles
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._as_tiles or not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        y = self.place(event).y()
        whole = (self.area.height() - 4) / self.session.frame.nodes
        zoomed = clamp(
            self._row_height * 1.5 ** (event.angleDelta().y() / 120), min(whole, SHORTEST_ROW), TALLEST_ROW
        )
        offset = round((self.bar.value() + y) * zoomed / self._row_height - y)
        self.bar.setMaximum(max(offset, 0))
        self.bar.setValue(offset)
        self._row_height = zoomed
        self.session.change_view(row_heights={**self.session.view.row_heights, self._direction.title: zoomed})

    def paint(self, pen: Pen, scene: Scene) -> None:
        area = self.area.adjusted(0, 0, -self.GUTTER + 2, 0)
        direction = self._direction.of(scene, pen.theme, self.session.view)
        scroll = partial(self._rows_in_view, scene)
        if self._as_tiles:
            paint_tiles(pen, direction, area, scroll)
        else:
            zoomed = self.session.view.row_heights.get(self._direction.title)
            self._row_height = zoomed or usual_row_height(scene, area)
            paint_matrix(pen, direction, area, self._row_height, scroll)

    def _rows_in_view(self, scene: Scene, per_row: int, pitch: float, top: float) -> tuple[range, float]:
        rows = math.ceil(scene.frame.nodes / per_row)
        height = self.area.height()
        j = scene.frame.active if scene.focus.category is None else scene.focus.category
        # With the room under the last whole row counted in, following a category cuts no row at the top.
        slack = (height - top - 2) % pitch + 2 if height - top > pitch else 2
        wanted = None
        if j is not None and not self.underMouse():  # rows must not move from under the pointer
            start = j // per_row * pitch
            wanted = start, top + start + pitch + slack
        offset = self.scroll_offset(top + rows * pitch + slack, wanted, (j, self._as_tiles))
        last = math.ceil((offset + height - top) / pitch)
        return range(int(offset / pitch), min(rows, last)), top - offset
