"""Hidden panels for an export, built from a frame and a view state. The window stays usable."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPaintDevice, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QGraphicsView,
    QLineEdit,
    QWidget,
)

from artsim.core.errors import InputError
from artsim.gui.features.export.spec import WINDOW, ExportSpec, suits
from artsim.gui.features.export.vector_device import VectorDevice
from artsim.gui.features.lecture.screen import LectureScreen
from artsim.gui.features.main_view.view import MainView
from artsim.gui.features.main_view.workspace import Workspace
from artsim.gui.panels.registry import PANELS
from artsim.gui.state.session import Session
from artsim.gui.state.view_state import STYLE
from artsim.gui.state.worker import Job, Pause, Worker, close_workers
from artsim.gui.widgets.controls import Segments
from artsim.gui.widgets.error_guard import errors_raised
from artsim.gui.widgets.qt_application import application
from artsim.gui.widgets.style import apply_theme
from artsim.sim.frame import Frame

_CONTROLS = QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit, Segments


@contextmanager
def open_offscreen(frame: Frame, spec: ExportSpec) -> Iterator["Offscreen"]:
    if not suits(spec.panel, frame.model):
        raise InputError(f"{frame.model.title} has no {spec.panel} to show.")
    app = application(offscreen=True)
    with ExitStack() as afterwards:
        host = QWidget()
        afterwards.callback(app.sendPostedEvents, host, QEvent.Type.DeferredDelete)
        afterwards.callback(host.deleteLater)
        afterwards.callback(close_workers, host)
        with errors_raised():
            widget, session = _build(host, frame, spec)
        yield Offscreen(host, widget, session, spec)


def _build(host: QWidget, frame: Frame, spec: ExportSpec) -> tuple[QWidget, Session]:
    view = replace(spec.view, zoom=1, is_figure=spec.view.is_figure or spec.panel != WINDOW)
    if spec.panel == WINDOW and not view.lecture:
        main_view = MainView(frame, view)
        return main_view, main_view.session
    workspace = Workspace(host, frame, view)
    if spec.panel == WINDOW:
        return LectureScreen(workspace.context, workspace.guide), workspace.session
    if view.tab and not PANELS[spec.panel].tab:  # the open tab marks rows and runs in the other panels
        PANELS[view.tab].make(workspace.context).setParent(host)
    return PANELS[spec.panel].make(workspace.context), workspace.session


def _pieces(widget: QWidget) -> Iterator[QWidget]:
    """The panels in a widget. They are painted one at a time, so that the window stays responsive."""
    if type(widget) not in (MainView, LectureScreen, QWidget):
        yield widget
        return
    for child in widget.children():
        if isinstance(child, QWidget) and child.isVisible():
            yield from _pieces(child)


def _handle_events() -> None:
    """A panel that fails would be left blank, so its error fails the export."""
    with errors_raised():
        QApplication.sendPostedEvents()


class Offscreen:
    def __init__(self, host: QWidget, widget: QWidget, session: Session, spec: ExportSpec) -> None:
        self.session = session
        self._host = host
        self.widget = widget
        self._spec = spec
        self._room = QSize(*spec.room)
        self._density = max(spec.scale, 1)  # a small picture is painted as on screen, and then reduced
        spare = (self._room - QSize(*spec.layout_size)) / 2
        widget.setParent(host)
        widget.move(spare.width(), spare.height())

    def _restyle(self) -> None:
        apply_theme(self._host, self.session.theme, self.session.zoom)

    def prepare(self) -> Job[None]:
        yield Pause()
        self._restyle()
        self.session.watch(self._host, STYLE, self._restyle)
        self._host.setFixedSize(self._room)
        self.widget.setFixedSize(*self._spec.layout_size)
        yield Pause()
        self._host.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        with errors_raised():
            self._host.show()
        yield from self.settle()
        for plot in self._host.findChildren(QGraphicsView):
            plot.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)  # or its background is a bitmap
        yield from self.image()  # the plot finds the width of its axes by being painted
        yield from self.settle()

    def go(self, frame: Frame, share: float = 0, **view: Any) -> Job[None]:
        """Show another frame of the run, with these fields of the view changed."""
        with errors_raised():
            self.session.go(frame)
            self.session.change_view(**view)
        yield from self.settle(share)

    def settle(self, share: float = 0) -> Job[None]:
        """Wait until the panels have all their results."""
        yield Pause(share)
        _handle_events()
        while any(worker.is_busy for worker in self._host.findChildren(Worker)):
            yield Pause(share, is_waiting=True)
            _handle_events()
        if (notice := self.session.notice) and notice.is_error:
            raise InputError(notice.text)
        if self.session.view.is_figure:
            self._hide_controls()

    def _hide_controls(self) -> None:
        """After every step, since a panel may show them again."""
        for child in self.widget.findChildren(QWidget):
            if isinstance(child, _CONTROLS):
                child.hide()
        _handle_events()

    def _paint(self, device: QPaintDevice, share: float = 0) -> Job[None]:
        with QPainter(device) as painter:
            painter.scale(self._density, self._density)
            painter.fillRect(QRect(QPoint(), self._room), self.session.theme.window)
            for piece in _pieces(self.widget):
                corner = piece.mapTo(self._host, QPoint())
                # A plot has a method of the same name that does something else.
                with errors_raised():
                    QWidget.render(piece, painter, corner, renderFlags=QWidget.RenderFlag.DrawChildren)
                yield Pause(share)

    def paint_vectors(self, device: QPaintDevice, outlines_text: bool = False) -> Job[None]:
        """Paint it so that it stays sharp at any size."""
        with QPainter(device) as painter:
            yield from self.paint_with(painter, outlines_text)

    def paint_with(self, painter: QPainter, outlines_text: bool = False) -> Job[None]:
        """As `paint_vectors`, on a device that is being painted, such as a page of a longer PDF."""
        painter.save()
        try:
            reduction = self._spec.scale / self._density
            painter.scale(reduction, reduction)
            yield from self._paint(VectorDevice(painter, self._host, self._density, outlines_text))
        finally:
            painter.restore()

    def image(self, from_vectors: bool = False, share: float = 0) -> Job[QImage]:
        size = QSize(*self._spec.size)
        image = QImage(size if self._spec.scale >= 1 else self._room, QImage.Format.Format_RGB32)
        if image.isNull():
            raise MemoryError
        yield from self.paint_vectors(image) if from_vectors else self._paint(image, share)
        return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
