"""The widgets on which scenes are painted."""

import html
import textwrap
from collections.abc import Collection, Iterator
from functools import lru_cache

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QScrollBar, QToolTip, QWidget

from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Focus, Hit, HitArea, Scene
from artsim.gui.state.session import Session
from artsim.gui.state.turns import Turn
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.keys import ARROWS, ENTER
from artsim.sim.steps import Phase

_TOOLTIP_COLUMNS = 64


@lru_cache(maxsize=64)
def tooltip(text: str) -> str:
    """Markup that shows text as typed. Otherwise Qt guesses its format, and wraps it narrowly."""
    lines = (textwrap.fill(line, _TOOLTIP_COLUMNS) for line in text.splitlines())
    return "<p style='white-space: pre'>{}</p>".format(html.escape("\n".join(lines))) if text else ""


def show_value(widget: QWidget, where: QPoint, value: str) -> None:
    QToolTip.showText(where, tooltip(value), widget)


def is_offscreen(widget: QWidget) -> bool:
    """Whether it is painted for an export, which wants the finished picture at once."""
    return widget.window().testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)


def hit_test(hit_areas: list[HitArea], point: QPointF) -> Hit:
    hit_area = next((hit_area for hit_area in reversed(hit_areas) if hit_area.rect.contains(point)), None)
    return hit_area.hit_at(point) if hit_area else Hit()


class Panel(ErrorGuarded, QWidget):
    """Paints the session's scene in units that grow with the window, and reports what is pointed at."""

    animated_phases: Collection[Phase] = ()  # it is repainted on every tick of these
    shows_frame = True  # False if moving to another frame does not change it

    def __init__(
        self, session: Session, name: str, height: float | None = None, has_links: bool = False
    ) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_links else Qt.FocusPolicy.NoFocus)
        if height:
            self.setFixedHeight(round(height * session.zoom))
            session.watch(self, ("zoom",), lambda: self.setFixedHeight(round(height * session.zoom)))
        self.session = session
        self.hit_areas: list[HitArea] = []
        self._link: int | None = None  # the index of the link chosen by keyboard
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self._turn = Turn(session.turns, self, self.follow_session)
        if self.shows_frame:
            session.moved.connect(self.follow_in_turn)
        session.view_changed.connect(self.follow_in_turn)
        session.ticked.connect(self._tick)

    def paint(self, pen: Pen, scene: Scene) -> None:
        raise NotImplementedError

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, self.width() / self.session.zoom, self.height() / self.session.zoom)

    def place(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return event.position() / self.session.zoom

    def follow_session(self) -> None:
        """Called when the frame or the view has changed, in the panel's turn."""
        self.update()

    def follow_in_turn(self) -> None:
        """A panel that is being dragged on never waits, and a hidden one has nothing to paint."""
        if (self.underMouse() and QGuiApplication.mouseButtons()) or not self.isVisible():
            self.follow_session()
        else:
            self._turn.ask()

    def _tick(self) -> None:
        if self.session.frame.phase in self.animated_phases:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self.session.scene()
        with self._turn.timed(), QPainter(self) as painter:
            painter.scale(self.session.zoom, self.session.zoom)
            pen = Pen(painter, self.session.theme, scene.frame.colour_index)
            self.paint(pen, scene)
            self.hit_areas = scene.hit_areas
            if self.hasFocus() and (link := self._chosen_link()):
                pen.box(link.rect, None, pen.theme.ink, 4, 2)

    def _chosen_link(self) -> HitArea | None:
        links = [hit_area for hit_area in self.hit_areas if hit_area.is_link]
        return links[self._link % len(links)] if links and self._link is not None else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down go through the links, and Enter follows one."""
        if event.key() in ARROWS:
            self._link = 0 if self._link is None else self._link + ARROWS[event.key()][1]
            self.update()
        elif (
            event.key() in ENTER
            and (link := self._chosen_link())
            and (act := link.hit_at(link.rect.center()).action)
        ):
            act()
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        hit = hit_test(self.hit_areas, self.place(event))
        self.session.hover(hit.focus)
        self.setCursor(Qt.CursorShape.PointingHandCursor if hit.action else Qt.CursorShape.ArrowCursor)
        show_value(self, event.globalPosition().toPoint(), hit.value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit = hit_test(self.hit_areas, self.place(event))
        if hit.action:
            hit.action()
        else:
            self.session.pin(hit.focus.category)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._link = None if event.reason() == Qt.FocusReason.OtherFocusReason else 0
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.session.hover(Focus())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            hit = hit_test(self.hit_areas, QPointF(event.pos()) / self.session.zoom)
            show_value(self, event.globalPos(), hit.value or hit.explanation)
            return True
        return super().event(event)


class ScrollingPanel(Panel):
    """Paints only the rows in view, however many there are."""

    GUTTER = 12  # kept free on the right for the scroll bar

    def __init__(self, session: Session, name: str, has_links: bool = False) -> None:
        super().__init__(session, name, has_links=has_links)
        self.bar = QScrollBar(Qt.Orientation.Vertical, self)
        self.bar.setAccessibleName(f"Scroll {name}")
        self.bar.valueChanged.connect(self._record_offset)
        self.bar.valueChanged.connect(self._follow_bar)
        self._followed: object = None
        self._asked: tuple[int, object, int] | None = None  # an offset from outside, the reason, the result

    @property
    def beside_bar(self) -> QRectF:
        """The area that the scroll bar does not cover. It is opaque, even with nothing to scroll."""
        return self.area.adjusted(0, 0, -self.GUTTER + 2, 0)

    def _follow_bar(self) -> None:
        if not self.paintingActive():  # what is being painted has moved the bar, and already follows it
            self.update()

    def _record_offset(self) -> None:
        scroll = self.session.view.scroll
        if scroll.get(self.accessibleName()) != self.bar.value():
            self.session.record_view(scroll={**scroll, self.accessibleName(): self.bar.value()})

    def scroll_offset(self, content: float, wanted: tuple[float, float] | None, reason: object) -> float:
        """The scroll offset to paint at. When `reason` changes, it scrolls to show `wanted`."""
        height = self.area.height()
        given = self.session.view.scroll.get(self.accessibleName())
        was_set_outside = self._followed is None or given != self.bar.value()
        if not was_set_outside and self._asked and self._asked[1:] == (reason, self.bar.value()):
            given, was_set_outside = self._asked[0], True  # the height may only now be final
        self._asked = None
        self.bar.setRange(0, max(0, round(content - height)))
        self.bar.setPageStep(int(height))
        self.bar.setSingleStep(16)
        self.bar.setEnabled(self.bar.maximum() > 0)
        if given is not None and was_set_outside:
            self.bar.setValue(given)
            self._asked = given, reason, self.bar.value()
        elif wanted and (reason, height) != self._followed:
            self.bar.setValue(round(min(max(self.bar.value(), wanted[1] - height), wanted[0])))
        self._followed = reason, height
        self._record_offset()
        return self.bar.value()

    def rows_in_view(
        self, rows: int, pitch: float, top: float = 0, follow: int | None = None, reason: object = None
    ) -> Iterator[tuple[int, QRectF]]:
        """The visible rows of a list and their rectangles, under a header of height `top`."""
        wanted = None if follow is None else (follow * pitch, top + (follow + 1) * pitch)
        offset = self.scroll_offset(top + rows * pitch, wanted, (follow, reason))
        area = self.area
        for k in range(int(offset // pitch), min(rows, int((offset + area.height() - top) // pitch) + 1)):
            yield k, QRectF(0, top + k * pitch - offset, area.width() - self.GUTTER, pitch)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt also asks for what lies under the bar whenever that moves, and nothing does."""
        if not self.bar.geometry().contains(event.rect()):
            super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.bar.setGeometry(self.width() - 10, 0, 10, self.height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.bar.setValue(self.bar.value() - round(event.angleDelta().y() / 3))
