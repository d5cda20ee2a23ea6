"""The widgets on which scenes are painted."""

import html
import textwrap
from collections.abc import Collection, Iterator

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFocusEvent,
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
from artsim.gui.painting.scene import Focus, Pointed, Scene, Spot
from artsim.gui.state.session import Session
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.keys import ARROWS, ENTER
from artsim.sim.steps import Phase

_TOOLTIP_COLUMNS = 64


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, and wraps it narrowly. This shows it as typed."""
    lines = (textwrap.fill(line, _TOOLTIP_COLUMNS) for line in text.splitlines())
    return "<p style='white-space: pre'>{}</p>".format(html.escape("\n".join(lines))) if text else ""


def show_value(widget: QWidget, where: QPoint, value: str) -> None:
    QToolTip.showText(where, tooltip(value), widget)


def is_offscreen(widget: QWidget) -> bool:
    """Whether it is painted for an export, which wants the finished picture at once."""
    return widget.window().testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)


def pointed_at(spots: list[Spot], point: QPointF) -> Pointed:
    spot = next((spot for spot in reversed(spots) if spot.rect.contains(point)), None)
    return spot.pointed(point) if spot else Pointed()


class Panel(ErrorGuarded, QWidget):
    """Paints the session's scene in units that grow with the window, and reports what is pointed at."""

    moving_in: Collection[Phase] = ()  # the phases during which it is repainted for every tick

    def __init__(
        self, session: Session, name: str, height: float | None = None, has_links: bool = False
    ) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_links else Qt.FocusPolicy.NoFocus)
        if height:
            self.setFixedHeight(round(height * session.zoom))
            session.watch(self, ("zoom",), lambda: self.setFixedHeight(round(height * session.zoom)))
        self.session = session
        self.spots: list[Spot] = []
        self._link: int | None = None  # the one that the keys have chosen
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        session.moved.connect(self.update)
        session.view_changed.connect(self.update)
        session.ticked.connect(self._tick)

    def paint(self, pen: Pen, scene: Scene) -> None:
        raise NotImplementedError

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, self.width() / self.session.zoom, self.height() / self.session.zoom)

    def place(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return event.position() / self.session.zoom

    def _tick(self) -> None:
        if self.session.frame.phase in self.moving_in:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self.session.scene()
        with QPainter(self) as painter:
            painter.scale(self.session.zoom, self.session.zoom)
            pen = Pen(painter, self.session.theme, scene.frame.colour_index)
            self.paint(pen, scene)
            self.spots = scene.spots
            if self.hasFocus() and (link := self._chosen_link()):
                pen.box(link.rect, None, pen.theme.ink, 4, 2)

    def _chosen_link(self) -> Spot | None:
        links = [spot for spot in self.spots if spot.is_link]
        return links[self._link % len(links)] if links and self._link is not None else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down go through the links, and Enter follows one."""
        if event.key() in ARROWS:
            self._link = 0 if self._link is None else self._link + ARROWS[event.key()][1]
            self.update()
        elif (
            event.key() in ENTER
            and (link := self._chosen_link())
            and (act := link.pointed(link.rect.center()).action)
        ):
            act()
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointed = pointed_at(self.spots, self.place(event))
        self.session.hover(pointed.focus)
        self.setCursor(Qt.CursorShape.PointingHandCursor if pointed.action else Qt.CursorShape.ArrowCursor)
        show_value(self, event.globalPosition().toPoint(), pointed.value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pointed = pointed_at(self.spots, self.place(event))
        if pointed.action:
            pointed.action()
        else:
            self.session.pin(pointed.focus.category)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._link = None if event.reason() == Qt.FocusReason.OtherFocusReason else 0
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.session.hover(Focus())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            pointed = pointed_at(self.spots, QPointF(event.pos()) / self.session.zoom)
            show_value(self, event.globalPos(), pointed.value or pointed.explanation)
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
        self.bar.valueChanged.connect(lambda: self.update())
        self._followed: object = None

    def _record_offset(self) -> None:
        scroll = self.session.view.scroll
        if scroll.get(self.accessibleName()) != self.bar.value():
            self.session.record_view(scroll={**scroll, self.accessibleName(): self.bar.value()})

    def scrolled(self, content: float, wanted: tuple[float, float] | None, reason: object) -> float:
        """The offset to paint at. It brings the wanted stretch into view whenever the reason changes."""
        height = self.area.height()
        given = self.session.view.scroll.get(self.accessibleName())
        is_news = self._followed is None or given != self.bar.value()
        self.bar.setRange(0, max(0, round(content - height)))
        self.bar.setPageStep(int(height))
        self.bar.setSingleStep(16)
        self.bar.setEnabled(self.bar.maximum() > 0)
        if given is not None and is_news:
            self.bar.setValue(given)
        elif wanted and (reason, height) != self._followed:
            self.bar.setValue(round(min(max(self.bar.value(), wanted[1] - height), wanted[0])))
        self._followed = reason, height
        self._record_offset()
        return self.bar.value()

    def rows_in_view(
        self, rows: int, pitch: float, top: float = 0, follow: int | None = None, reason: object = None
    ) -> Iterator[tuple[int, QRectF]]:
        """For a plain list under a header of height `top`."""
        wanted = None if follow is None else (follow * pitch, top + (follow + 1) * pitch)
        offset = self.scrolled(top + rows * pitch, wanted, (follow, reason))
        area = self.area
        for k in range(int(offset // pitch), min(rows, int((offset + area.height() - top) // pitch) + 1)):
            yield k, QRectF(0, top + k * pitch - offset, area.width() - self.GUTTER, pitch)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.bar.setGeometry(self.width() - 10, 0, 10, self.height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.bar.setValue(self.bar.value() - round(event.angleDelta().y() / 3))
