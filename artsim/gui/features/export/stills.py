"""One step as PNG, SVG or PDF."""

from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from artsim.core.errors import InputError
from artsim.files.atomic import write_atomically
from artsim.files.export_formats import PICTURES
from artsim.gui.features.export.camera import Camera
from artsim.gui.features.export.shots import VIEWS, Shot
from artsim.gui.features.export.studio import open_studio
from artsim.gui.state.steps import aside
from artsim.gui.state.worker import Job
from artsim.sim.frame import Frame


def _open_camera(frame: Frame, shot: Shot) -> AbstractContextManager[Camera]:
    return nullcontext(Camera(shot.live, shot)) if shot.live else open_studio(frame, shot)


def _image(camera: Camera, shot: Shot) -> Job[QImage]:
    return camera.image(is_traced=shot.scale > 1)  # enlarged, the icons would blur


def _new_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _bytes(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())


def _png(image: QImage) -> bytes:
    image.save(buffer := _new_buffer(), "PNG")  # type: ignore[call-overload]
    return _bytes(buffer)


def _svg(camera: Camera, shot: Shot) -> Job[bytes]:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    generator.setOutputDevice(buffer := _new_buffer())
    generator.setTitle("artsim")
    generator.setDescription(VIEWS[shot.view].title)
    generator.setViewBox(QRect(0, 0, *shot.size))
    yield from camera.trace(generator, outlines_text=True)
    # The generator would give the size in rounded millimetres.
    return _bytes(buffer).replace(b"<svg", b'<svg width="%d" height="%d"' % shot.size, 1)


def _pdf(camera: Camera, shot: Shot) -> Job[bytes]:
    writer = QPdfWriter(buffer := _new_buffer())
    writer.setCreator("artsim")
    writer.setResolution(72)  # a pixel is a point
    writer.setPageSize(
        QPageSize(QSizeF(*shot.size), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    yield from camera.trace(writer)
    return _bytes(buffer)


def photograph(frame: Frame, shot: Shot) -> Job[QImage]:
    with _open_camera(frame, shot) as camera:
        yield from camera.get_ready()
        return (yield from _image(camera, shot))


def write_picture(frame: Frame, shot: Shot, path: Path) -> Job[None]:
    if (kind := path.suffix.lower()) not in PICTURES:
        raise InputError(f"A picture's name must end in one of {', '.join(PICTURES)}.")
    with write_atomically(path) as file, _open_camera(frame, shot) as camera:
        yield from camera.get_ready()
        if kind == ".png":
            image = yield from _image(camera, shot)
            file.write((yield from aside(partial(_png, image))))
        else:
            file.write((yield from (_svg if kind == ".svg" else _pdf)(camera, shot)))
