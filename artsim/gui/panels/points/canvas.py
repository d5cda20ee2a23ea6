"""The plot with its tools: select, add, spray, erase, tag, present and probe, by mouse or by keys."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent, QWheelEvent

from artsim.core.arrays import Array, Floats
from artsim.core.numbers import counted, exact
from artsim.gui.painting.lettering import text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Focus
from artsim.gui.painting.theme import faded
from artsim.gui.panels.class_chooser import chosen_class
from artsim.gui.panels.points.plane import point_in_slice
from artsim.gui.panels.points.plot import Plot
from artsim.gui.panels.points.projection import plots_target
from artsim.gui.panels.points.selection import select
from artsim.gui.panels.points.tools import Tool, chosen_tool
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.keys import ARROWS, ENTER, claims_keys
from artsim.gui.widgets.panel import hit_test, show_value
from artsim.narration import naming
from artsim.sim import edits
from artsim.sim.experiment import Experiment

_PICK_RADIUS = 7
_LEAST_DRAG = 4
_BRUSH_RADIUS = 18
_KEY_STEP = 10


_BRUSHES = Tool.SPRAY, Tool.ERASE, Tool.TAG


def _paint_band(pen: Pen, band: QRectF, rows: int) -> None:
    theme = pen.theme
    pen.box(band, faded(theme.ink, 0.06), theme.ink, dash=True)
    words = counted(rows, "row")
    tag = QRectF(band.left(), band.top(), text_width(words, 11, True) + 10, 17)
    pen.box(tag, theme.ink, radius=3)
    pen.text(tag.left() + 5, tag.center().y(), words, 11, theme.window, bold=True)


class Canvas(Plot):
    def __init__(self, session: Session, player: Player) -> None:
        self._pointer: QPointF | None = None
        super().__init__(session)
        self._player = player
        self._rng = np.random.default_rng()
        self._gesture: object = None
        self._dragged_row: int | None = None
        self._clicked: tuple[int, QPointF] | None = None  # a point that has been pressed, and not moved
        self._band: QRectF | None = None  # being dragged with Select, from its top left corner
        self._is_panning = False
        self._before_click: int | None = None  # the history's index, if the last click used a tool
        self._sprayer = QTimer(self, interval=50)
        self._sprayer.timeout.connect(self._use_brush)
        self.setAccessibleName("Point canvas")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAcceptDrops(False)  # a file dropped here is the window's
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    @property
    def tool(self) -> Tool:
        return chosen_tool(self.session)

    def _rows_at(self, places: Floats, like: Array) -> tuple[Floats, list[str]]:
        """New points and their classes. They are `like` that point in the features that are not plotted."""
        experiment = self.session.experiment
        plane = self.plane()
        rows = np.tile(like.astype(float), (len(places), 1))
        plotted = plane.to_data(experiment, places)
        rows[:, list(plane.axes)] = plotted[:, : len(plane.axes)]
        if plots_target(experiment):
            return rows, [exact(target) for target in plotted[:, 1]]
        class_name = chosen_class(self.session) if experiment.model.teacher else ""
        return rows, [class_name] * len(rows)

    def _add(self, title: str, places: Floats) -> None:
        def added(experiment: Experiment) -> Experiment:
            for values, class_name in zip(*self._rows_at(places, experiment.data.typical), strict=True):
                experiment = edits.add_rows(experiment, values[None], class_name)
            return experiment

        before = self.session.experiment
        self.session.edit(title, added, self._gesture)
        if self.session.experiment is not before and before.data.features > 2:
            words = "A point was added to the data, with typical values in the features that are not plotted."
            self.session.tell(words, {"Undo": self.session.history.undo})

    def _use_tool(self, at: QPointF) -> None:
        session = self.session
        rows = session.experiment.data.rows
        self._gesture = object()
        self._before_click = session.history.index()
        self._pointer = at
        near = self.layer().nearest(at, _PICK_RADIUS)
        place = np.array([at.toTuple()])
        if self.tool in (Tool.PRESENT, Tool.PROBE):
            self._present_or_probe(near, place)
        elif self.tool in _BRUSHES:
            self._use_brush()
        elif self.tool is Tool.SELECT:
            self._clicked = None if near is None else (near, at)
            self._band = QRectF(at, at)
        elif near is not None:
            self._clicked = (near, at)
            self._dragged_row = near if near < rows else None
        else:
            self._add("Add Point", place)
            self._dragged_row = rows if session.experiment.data.rows > rows else None

    def _present_or_probe(self, near: int | None, place: Floats) -> None:
        experiment = self.session.experiment
        if near is None and not self.plane().shows_features:
            self.session.tell(
                "A place on principal components is no row. Click a point, or plot two features."
            )
            return
        if near is None:
            (values,), (class_name,) = self._rows_at(place, point_in_slice(self.session.frame))
            name = ""
        else:
            values = experiment.inputs[near]
            name = experiment.input_name(near)
            class_name = naming.class_name(self.session.frame, int(experiment.labels[near]))
        if self.tool is Tool.PRESENT:
            self._player.present_now(values, name, class_name)
        else:
            self._player.probe(values, name)

    def _use_brush(self) -> None:
        if self._pointer is None:
            return
        if self.tool is Tool.SPRAY:
            self._add(
                "Spray Points",
                self._rng.normal((self._pointer.x(), self._pointer.y()), _BRUSH_RADIUS / 2, (2, 2)),
            )
            return
        hit = self.layer().within(self._pointer, _BRUSH_RADIUS)
        if self.tool is Tool.ERASE and len(hit):
            self.session.edit("Erase Points", lambda old: edits.delete(old, hit), self._gesture)
        elif self.tool is Tool.TAG and len(rows := hit[hit < self.session.experiment.data.rows]):
            self.session.edit(
                "Tag Points", lambda old: edits.tag(old, rows, chosen_class(self.session)), self._gesture
            )

    def _drag(self, row: int, to: QPointF) -> None:
        if self._clicked and (to - self._clicked[1]).manhattanLength() < _LEAST_DRAG:
            return
        self._clicked = None
        experiment = self.session.experiment
        plane = self.plane()
        (plotted,), (class_name,) = self._rows_at(np.array([to.toTuple()]), experiment.data.typical)

        def moved(old: Experiment) -> Experiment:
            values = old.data.values[row].copy()
            values[list(plane.axes)] = plotted[list(plane.axes)]
            new = edits.set_row(old, row, values)
            return edits.tag(new, np.array([row]), class_name) if plots_target(old) else new

        if row < experiment.data.rows:
            self.session.edit("Move Point", moved, self._gesture)

    def _stretch_band(self, band: QRectF, to: QPointF) -> None:
        if not band.isNull() or (to - band.topLeft()).manhattanLength() >= _LEAST_DRAG:
            self._clicked = None
            self.session.hover(Focus())
            band.setBottomRight(to)
            self.viewport().update()

    def _end_band(self, band: QRectF) -> None:
        """With Shift the rows are added. A click clears the selection or, without one, pins a category."""
        session = self.session
        adds = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        if not band.isNull():
            inside = self.layer().inside(band)
            before = self.selected()
            select(session, inside | before if adds and before is not None else inside)
        elif not session.view.selected_points:
            session.pin(hit_test(self.hit_areas, band.topLeft()).focus.category)
        elif not adds:
            session.change_view(selected_points=())
        self.viewport().update()

    def _hover(self, at: QPointF, event: QMouseEvent) -> None:
        frame = self.session.frame
        source = self.layer().nearest(at, _PICK_RADIUS)
        focus = hit_test(self.hit_areas, at).focus if self.plane().rect.contains(at) else Focus()
        words = ""
        if source is not None:
            label = int(frame.labels[source])
            focus = Focus(label if label >= 0 else None)
            words = naming.describe_input(frame, source)
        self.session.hover(focus)
        show_value(self, event.globalPosition().toPoint(), words)

    def paint_tool(self, pen: Pen) -> None:
        if self._band is not None and not self._band.isNull():
            rows = int(np.count_nonzero(self.layer().inside(self._band)[: self.session.frame.data.rows]))
            _paint_band(pen, self._band.normalized() & self.plane().rect, rows)
        if self._pointer is not None and self.tool in _BRUSHES:
            pen.circle(self._pointer.x(), self._pointer.y(), _BRUSH_RADIUS, None, pen.theme.muted, dash=True)
        if self._pointer is not None and self.hasFocus():
            pen.plus(self._pointer.x(), self._pointer.y(), 16, pen.theme.ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position() / self.session.zoom
        self._pointer = at
        self._is_panning = event.button() != Qt.MouseButton.LeftButton
        self._before_click = None
        if not self._is_panning and self.plane().rect.contains(at):
            self._use_tool(at)
            if self.tool is Tool.SPRAY:
                self._sprayer.start()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        previous = self._pointer
        at = event.position() / self.session.zoom
        self._pointer = at
        if self._is_panning and previous is not None:
            self.pan_by(at - previous)
        elif self._band is not None:
            self._stretch_band(self._band, at)
        elif self._dragged_row is not None:
            self._drag(self._dragged_row, at)
        elif self._gesture and self.tool in (Tool.ERASE, Tool.TAG):
            self._use_brush()
        elif not self._gesture:
            self._hover(at, event)
        if self.tool in _BRUSHES:
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent | None = None) -> None:
        if self._clicked:
            self._player.show_search(self._clicked[0])
        elif self._band is not None:
            self._end_band(self._band)
        self._band = None
        self._gesture = None
        self._dragged_row = None
        self._clicked = None
        self._is_panning = False
        self._sprayer.stop()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Fit the view to the data, and undo what the first click did."""
        history = self.session.history
        if self._before_click == history.index() - 1:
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
            stays_in_view = self.plane().rect.contains(self._pointer + step)
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier or not stays_in_view:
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


class LectureCanvas(Canvas):
    @property
    def tool(self) -> Tool:
        """Probe if a click would need a class, or would add to loaded data. Otherwise present."""
        experiment = self.session.experiment
        return Tool.PROBE if experiment.model.teacher or experiment.data.is_loaded else Tool.PRESENT
