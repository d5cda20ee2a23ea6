"""The large grid that is painted with the mouse or the keys."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.picture import Picture
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.scene import Focus, Scene
from artsim.gui.panels.patterns.selection import Selection
from artsim.gui.state.session import Session
from artsim.gui.widgets.keys import ARROWS, ENTER, claims_keys
from artsim.gui.widgets.panel import Panel


class GridEditor(Panel):
    stroke_started = Signal()

    def __init__(self, session: Session, selection: Selection) -> None:
        super().__init__(session, "Pattern editor")
        self._selection = selection
        self.picture: Picture | None = None
        self._cursor = 0
        self._stroke: object = None
        self._ink = True
        self._last = QPointF()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setCursor(Qt.CursorShape.CrossCursor)
        selection.changed.connect(self.follow_in_turn)

    def paint(self, pen: Pen, scene: Scene) -> None:
        data = self._selection.data
        self.picture = CellLayout.of(data).fit(pen, self.area.adjusted(2, 2, 0, 0), 44, align=0)
        self.picture.paint(pen, data.scale.apply(self._selection.values))
        lit = self._cursor if self.hasFocus() else scene.focus.component
        if lit is not None:
            pen.highlight_cell(self.picture.cell(lit % data.features))

    def _is_on(self, pixel: int) -> bool:
        return bool(self._selection.data.scale.apply(self._selection.values)[pixel] >= 0.5)

    def _set(self, pixels: list[int], ink: bool) -> None:
        scale = self._selection.data.scale
        values = self._selection.values.copy()
        values[pixels] = (scale.high if ink else scale.low)[pixels]
        self._selection.paint(values, self._stroke)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A drag paints the value that its first cell took. The right button erases."""
        if self.picture and (pixel := self.picture.at(self.place(event))) is not None:
            self._ink = event.button() == Qt.MouseButton.LeftButton and not self._is_on(pixel)
            self._stroke = object()
            self._last = self.place(event)
            self.stroke_started.emit()
            self._set([pixel], self._ink)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.picture:
            return
        path = QLineF(self._last, self.place(event))
        self._last = self.place(event)
        self.session.hover(Focus(component=self.picture.at(self._last)))
        if self._stroke:  # a quick drag skips cells, so follow the line between its events
            shares = np.linspace(0, 1, int(2 * path.length() / self.picture.cell_size) + 2).tolist()
            crossed = {self.picture.at(path.pointAt(share)) for share in shares}
            self._set([pixel for pixel in crossed if pixel is not None], self._ink)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._stroke = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        features = self._selection.data.features
        shape = CellLayout.of(self._selection.data).shape
        self._cursor = min(self._cursor, features - 1)
        if event.key() in ARROWS and shape:
            row, column = divmod(self._cursor, shape[1])
            right, down = ARROWS[event.key()]
            moved = clamp(row + down, 0, shape[0] - 1) * shape[1] + clamp(column + right, 0, shape[1] - 1)
            self._cursor = min(int(moved), features - 1)
            self.update()
        elif event.key() in ENTER:
            self._set([self._cursor], not self._is_on(self._cursor))
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        return claims_keys(event, *ARROWS) or super().event(event)
