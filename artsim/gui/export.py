"""A frame as a picture file, painted by the same panels as the window."""

import math
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from artsim.core.errors import InputError
from artsim.files.atomic import write_atomically
from artsim.gui.application import application
from artsim.gui.drawing.style import dress
from artsim.gui.stage import SMALLEST, Stage
from artsim.sim.frame import Frame

LARGEST_SIDE = 8192
# Each view's attribute of the window, and the least size at which it is laid out.
VIEWS = {
    "window": ("", SMALLEST),
    "data": ("data", (440, 480)),
    "circuit": ("circuit", (560, 440)),
    "weights": ("weights", (372, 440)),
    "timeline": ("strip", (SMALLEST[0], 124)),
}


def render(frame: Frame, size: tuple[int, int], view: str = "window") -> QImage:
    """The view is laid out in the picture's proportions, and scaled to its size."""
    if view not in VIEWS:
        raise InputError(f"There is no view “{view}”. The views are {', '.join(VIEWS)}.")
    if not all(16 <= side <= LARGEST_SIDE for side in size):
        raise InputError(f"A picture's sides must be from 16 to {LARGEST_SIDE:,} pixels.")
    app, (attribute, least) = application(offscreen=True), VIEWS[view]
    stage = Stage(frame)
    stage.session.restyled.connect(lambda: dress(stage, stage.session.theme, stage.session.zoom))
    stage.session.restyled.emit()
    stage.session.navigated.emit()
    widget: QWidget = getattr(stage, attribute, stage)
    scale = min(size[0] / least[0], size[1] / least[1])
    if widget is stage:
        scale = min(scale, 1)
    else:
        widget.setParent(stage, Qt.WindowType.Window)
        widget.setAutoFillBackground(True)
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.setFixedSize(QSize(*(min(math.ceil(side / scale), 4 * LARGEST_SIDE) for side in size)))
    widget.show()
    app.sendPostedEvents()

    image = QImage(*size, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    for _ in range(2):  # the plot finds the width of its axes by being painted
        image.fill(stage.session.theme.window)
        with QPainter(image) as painter:
            widget.render(painter, QPoint())
        app.sendPostedEvents()
    stage.shut_down()
    stage.deleteLater()
    image.setDevicePixelRatio(1)
    return image


def export_picture(frame: Frame, path: Path, size: tuple[int, int], view: str) -> None:
    image, buffer = render(frame, size, view), QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    with write_atomically(path) as file:
        file.write(buffer.data().data())
