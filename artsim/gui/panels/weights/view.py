"""One weight matrix, as tiles or flat. It scrolls to the category that matters."""

import math
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent

from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.weights.direction import Direction
from artsim.gui.panels.weights.editing import WeightEditor
from artsim.gui.panels.weights.matrix import SHORTEST_ROW, TALLEST_ROW, paint_matrix, usual_row_height
from artsim.gui.panels.weights.matrix_layout import MatrixLayout
from artsim.gui.panels.weights.tiles import paint_tiles
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import ScrollingPanel, hit_test
from artsim.sim.steps import Phase


class WeightsView(ScrollingPanel):
    animated_phases = (Phase.CHOOSE, Phase.LEARN)

    def __init__(self, session: Session, direction: type[Direction]) -> None:
        super().__init__(session, f"{direction.title} weights")
        self._direction = direction
        self._as_tiles = True
        self._row_height = 1.0
        self.matrix: MatrixLayout | None = None  # as it was last painted
        self.editor = WeightEditor(self, direction.is_bottom_up)
        self.is_editable = False

    def reveal(self, j: int, i: int) -> QRectF | None:
        """Scroll to a cell of the matrix, and say where it then is."""
        self.repaint()
        if self.matrix:
            cell = self.matrix.cell(j, i)
            top = self.matrix.top + self.bar.value()
            below = max(cell.bottom() - self.area.height(), 0)
            above = max(top - cell.top(), 0)
            self.bar.setValue(self.bar.value() + round(below - above))
            self.repaint()
        return self.matrix and self.matrix.cell(j, i)

    def _cell_at(self, event: QMouseEvent) -> tuple[int, int] | None:
        """The cell under the pointer, if it can be typed in."""
        j, i = hit_test(self.hit_areas, self.place(event)).focus
        return (j, i) if self.is_editable and j is not None and i is not None else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cell := self._cell_at(event):
            self.editor.open(*cell)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._cell_at(event):
            self.setCursor(Qt.CursorShape.IBeamCursor)

    def show_tiles(self, as_tiles: bool) -> None:
        if as_tiles != self._as_tiles:
            self._as_tiles = as_tiles
            self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.editor.field.clearFocus()  # it would stay behind as the rows move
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
        area = self.beside_bar
        direction = self._direction.of(scene, pen.theme, self.session.view)
        scroll = partial(self._rows_in_view, scene)
        if self._as_tiles:
            self.matrix = None
            paint_tiles(pen, direction, area, scroll)
        else:
            zoomed = self.session.view.row_heights.get(self._direction.title)
            self._row_height = zoomed or usual_row_height(scene, area)
            self.matrix = paint_matrix(pen, direction, area, self._row_height, scroll)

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
