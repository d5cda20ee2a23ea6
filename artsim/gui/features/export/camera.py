"""Painting a widget as a picture of a shot's size."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter
from PySide6.QtWidgets import QWidget

from artsim.gui.app.main_view import Stage
from artsim.gui.features.export.relay import Relay
from artsim.gui.features.export.shots import Shot
from artsim.gui.state.worker import Job, Pause


def _pieces(widget: QWidget) -> Iterator[QWidget]:
    """The panels in it. Painted in one go, they would hold up the window."""
    if type(widget) not in (Stage, QWidget):
        yield widget
        return
    for child in widget.children():
        if isinstance(child, QWidget) and child.isVisible():
            yield from _pieces(child)


class Camera:
    def __init__(self, widget: QWidget, shot: Shot) -> None:
        self._widget, self._shot, self._room = widget, shot, QSize(*shot.room)
        self._density = max(shot.scale, 1)  # a small picture is painted as on screen, and then reduced

    @property
    def _ground(self) -> QColor:
        return self._shot.theme.window

    def get_ready(self) -> Job[None]:
        yield Pause()

    def _paint(self, device: QPaintDevice, share: float = 0) -> Job[None]:
        spare = (self._room - self._widget.size()) / 2  # around a widget that keeps its own proportions
        pieces = [self._widget] if self._shot.live else _pieces(self._widget)  # that could change in between
        with QPainter(device) as painter:
            painter.scale(self._density, self._density)
            painter.fillRect(QRect(QPoint(), self._room), self._ground)
            for piece in pieces:
                corner = piece.mapTo(self._widget, QPoint(spare.width(), spare.height()))
                piece.render(painter, corner, renderFlags=QWidget.RenderFlag.DrawChildren)
                yield Pause(share)

    def trace(self, device: QPaintDevice, outlines_text: bool = False) -> Job[None]:
        """Paint it so that it stays sharp at any size."""
        with QPainter(device) as painter:
            painter.scale(self._shot.scale / self._density, self._shot.scale / self._density)
            yield from self._paint(Relay(painter, self._room * self._density, outlines_text))

    def image(self, is_traced: bool = False, share: float = 0) -> Job[QImage]:
        size = QSize(*self._shot.size)
        image = QImage(size if self._shot.scale >= 1 else self._room, QImage.Format.Format_RGB32)
        if image.isNull():
            raise MemoryError
        yield from self.trace(image) if is_traced else self._paint(image, share)
        return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
