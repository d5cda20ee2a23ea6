"""A stage of its own for each export, which nobody sees. The window stays free to be used."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QGraphicsView, QWidget

from artsim.core.errors import InputError
from artsim.gui.app.main_view import Stage
from artsim.gui.features.export.camera import Camera
from artsim.gui.features.export.shots import VIEWS, Shot
from artsim.gui.state.worker import Job, Pause, Worker
from artsim.gui.widgets.style import dress
from artsim.sim.frame import Frame

_USUAL_WINDOW = 1280, 720


@contextmanager
def open_studio(frame: Frame, shot: Shot) -> Iterator["Studio"]:
    from artsim.gui.app.application import application  # which imports the window, and so this

    if not VIEWS[shot.view].suits(frame.model):
        raise InputError(f"{frame.model.title} has no {shot.view} to show.")
    app = application(offscreen=True)
    with ExitStack() as afterwards:
        stage = Stage(frame)
        afterwards.callback(app.sendPostedEvents, stage, QEvent.Type.DeferredDelete)
        afterwards.callback(stage.deleteLater)
        afterwards.callback(stage.shut_down)
        yield Studio(stage, shot)


def _show_unseen(widget: QWidget) -> None:
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.show()
    QApplication.sendPostedEvents()


class Studio(Camera):
    def __init__(self, stage: Stage, shot: Shot) -> None:
        super().__init__(stage, shot)
        self.session, self._stage = stage.session, stage

    @property
    def _ground(self) -> QColor:
        return self.session.theme.window  # `arrange` may have changed it

    def _lay_out(self) -> Job[None]:
        stage, shot = self._stage, self._shot
        self.session.restyled.connect(lambda: dress(stage, self.session.theme, self.session.zoom))
        self.session.restyle(shot.theme, 1)
        self.session.navigated.emit()
        stage.setFixedSize(*(shot.room if shot.view == "window" else _USUAL_WINDOW))
        yield Pause()
        _show_unseen(stage)
        if shot.arrange:
            shot.arrange(stage)
        if shot.view != "window":
            self._widget = self._take_out()
        for plot in stage.findChildren(QGraphicsView):
            plot.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)  # or its background is a bitmap

    def _take_out(self) -> QWidget:
        stage, view = self._stage, VIEWS[self._shot.view]
        if view.tab:
            stage.drawer.open(view.tab)
        stage.toolbar.map.setChecked(self._shot.view == "map")
        stage.map.chart.groove = stage.map.chart.own_groove
        QApplication.sendPostedEvents()
        if layout := stage.layout():
            layout.setEnabled(False)  # sharing out the gap would resize the panel
        widget = view.widget(stage)
        widget.setFixedSize(*self._shot.room)
        widget.setParent(stage, Qt.WindowType.Window)
        _show_unseen(widget)
        return widget

    def settle(self, share: float = 0) -> Job[None]:
        """Until the panels have all their results."""
        yield Pause(share)
        QApplication.sendPostedEvents()
        while any(worker.is_busy for worker in self._stage.findChildren(Worker)):
            yield Pause(share, is_waiting=True)
            QApplication.sendPostedEvents()
        if (notice := self.session.notice) and notice.is_error:
            raise InputError(notice.text)

    def get_ready(self) -> Job[None]:
        yield Pause()
        yield from self._lay_out()
        yield from self.settle()
        yield from self.image()  # the plot finds the width of its axes by being painted
        yield from self.settle()
