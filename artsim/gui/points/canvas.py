"""The plot with its tools: add, spray, erase, present and probe, by mouse or by keys."""

from enum import StrEnum

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from artsim.core.arrays import Floats
from artsim.gui.controls.keys import ARROWS, ENTER, claims_keys
from artsim.gui.drawing.panel import pointed_at, show_value
from artsim.gui.drawing.pen import Pen
from artsim.gui.drawing.scene import Focus
from artsim.gui.player import Player
from artsim.gui.points.plot import Plot
from artsim.gui.session import Session
from artsim.sim import edits
from artsim.sim.naming import describe_input

_GRIP, _BRUSH, _KEY_STEP = 7, 18, 10


class Tool(StrEnum):
    ADD = "Add"
    SPRAY = "Spray"
    ERASE = "Erase"
    PRESENT = "Present"
    PROBE = "Probe"


class Canvas(Plot):
    def __init__(self, session: Session, player: Player) -> None:
        self.tool = Tool.ADD
        self._pointer: QPointF | None = None
        super().__init__(session)
        self._player, self._rng = player, np.random.default_rng()
        self._gesture: object = None
        self._held: int | None = None  # the row that is being dragged
        self._is_panning = False
        self._before_click = 0  # the history's index
        self._sprayer = QTimer(self, interval=50)
        self._sprayer.timeout.connect(self._use_brush)
        self.setAccessibleName("Point canvas")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAcceptDrops(False)  # a file dropped here is the window's
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    def _rows_at(self, places: Floats) -> Floats:
        """New points. In the features that are not plotted they take the data's medians."""
        data, plane = self.session.experiment.data, self.plane()
        sample = data.values[:: max(1, data.rows // 10_000)]
        typical = (
            np.median(sample, axis=0)
            if data.rows and data.features > 2
            else data.scale.low + data.scale.span / 2
        )
        rows = np.tile(typical, (len(places), 1))
        rows[:, list(plane.axes)] = plane.to_data(places)
        return rows

    def _use_tool(self, at: QPointF) -> None:
        session, experiment = self.session, self.session.experiment
        self._gesture, self._before_click, self._pointer = object(), session.history.index(), at
        near, values = self.layer().nearest(at, _GRIP), self._rows_at(np.array([at.toTuple()]))
        if self.tool in (Tool.PRESENT, Tool.PROBE):
            chosen, name = (
                (values[0], "") if near is None else (experiment.inputs[near], experiment.input_name(near))
            )
            (self._player.present_now if self.tool is Tool.PRESENT else self._player.probe)(chosen, name)
        elif self.tool is not Tool.ADD:
            self._use_brush()
        elif near is not None and near < experiment.data.rows:
            self._held = near
        else:
            session.edit("Add Point", lambda old: edits.add_rows(old, values), self._gesture)
            self._held = experiment.data.rows if session.experiment is not experiment else None

    def _use_brush(self) -> None:
        if self._pointer is None:
            return
        if self.tool is Tool.SPRAY:
            values = self._rows_at(self._rng.normal(self._pointer.toTuple(), _BRUSH / 2, (2, 2)))
            self.session.edit("Spray Points", lambda old: edits.add_rows(old, values), self._gesture)
        elif self.tool is Tool.ERASE and len(hit := self.layer().within(self._pointer, _BRUSH)):
            self.session.edit("Erase Points", lambda old: edits.delete(old, hit), self._gesture)

    def _drag(self, row: int, to: QPointF) -> None:
        plane, inputs = self.plane(), self.session.experiment.data.values
        if row < len(inputs):
            values = inputs[row].copy()
            values[list(plane.axes)] = plane.to_data(np.array([to.toTuple()]))[0]
            self.session.edit("Move Point", lambda old: edits.set_row(old, row, values), self._gesture)

    def _hover(self, at: QPointF, event: QMouseEvent) -> None:
        frame, source = self.session.frame, self.layer().nearest(at, _GRIP)
        focus, words = pointed_at(self.spots, at).focus if self.plane().rect.contains(at) else Focus(), ""
        if source is not None:
            label = int(frame.labels[source])
            focus, words = Focus(label if label >= 0 else None), describe_input(frame, source)
        self.session.hover(focus)
        show_value(self, event.globalPosition().toPoint(), words)

    def paint_tool(self, pen: Pen) -> None:
        if self._pointer is not None and self.tool in (Tool.SPRAY, Tool.ERASE):
            pen.circle(self._pointer.x(), self._pointer.y(), _BRUSH, None, pen.theme.muted, dash=True)
        if self._pointer is not None and self.hasFocus():
            pen.plus(self._pointer.x(), self._pointer.y(), 16, pen.theme.ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = at = event.position() / self.session.zoom
        self._is_panning = event.button() != Qt.MouseButton.LeftButton
        if not self._is_panning and self.plane().rect.contains(at):
            self._use_tool(at)
            if self.tool is Tool.SPRAY:
                self._sprayer.start()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        previous, at = self._pointer, event.position() / self.session.zoom
        self._pointer = at
        if self._is_panning and previous is not None:
            self.pan_by(at - previous)
        elif self._held is not None:
            self._drag(self._held, at)
        elif self._gesture and self.tool is Tool.ERASE:
            self._use_brush()
        elif not self._gesture:
            self._hover(at, event)
        if self.tool in (Tool.SPRAY, Tool.ERASE):
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent | None = None) -> None:
        self._gesture, self._held, self._is_panning = None, None, False
        self._sprayer.stop()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Fit. The first of the two clicks was not meant for the tool."""
        history = self.session.history
        if event.button() == Qt.MouseButton.LeftButton and history.index() == self._before_click + 1:
            history.undo()
        self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.25 ** (event.angleDelta().y() / 120), event.position() / self.session.zoom)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.session.hover(Focus())
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows move a cross, and with Shift the view. Enter uses the tool."""
        self._pointer = self._pointer or self.plane().rect.center()
        if event.key() in ARROWS:
            step = QPointF(*ARROWS[event.key()]) * _KEY_STEP
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier or not self.plane().rect.contains(
                self._pointer + step
            ):
                self.pan_by(-step)
            else:
                self._pointer += step
        elif event.key() in ENTER:
            self._use_tool(self._pointer)
            self.mouseReleaseEvent()
        else:
            event.ignore()
        self.viewport().update()

    def event(self, event: QEvent) -> bool:
        return claims_keys(event, *ARROWS) or bool(super().event(event))
