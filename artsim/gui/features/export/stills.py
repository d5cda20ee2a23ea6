"""One step as PNG, SVG or PDF."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from artsim.core.errors import InputError
from artsim.files.atomic import write_atomically
from artsim.files.export_formats import PICTURES
from artsim.gui.features.export.offscreen import Offscreen, open_offscreen
from artsim.gui.features.export.spec import TITLES, ExportSpec
from artsim.gui.panels.registry import Size
from artsim.gui.state.steps import run_on_thread
from artsim.gui.state.worker import Job
from artsim.sim.frame import Frame

_WRITE_ONLY = QBuffer.OpenModeFlag.WriteOnly  # named here, as PySide makes an enum at its first use


def _image(offscreen: Offscreen, spec: ExportSpec) -> Job[QImage]:
    return offscreen.image(from_vectors=spec.scale > 1)  # enlarged, the icons would blur


def new_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(_WRITE_ONLY)
    return buffer


def bytes_of(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())


def _png(image: QImage) -> bytes:
    image.save(buffer := new_buffer(), "PNG")  # type: ignore[call-overload]
    return bytes_of(buffer)


def _svg(offscreen: Offscreen, spec: ExportSpec) -> Job[bytes]:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    generator.setOutputDevice(buffer := new_buffer())
    generator.setTitle("artsim")
    generator.setDescription(TITLES[spec.panel])
    generator.setViewBox(QRect(0, 0, *spec.size))
    yield from offscreen.paint_vectors(generator, outlines_text=True)
    # The generator would give the size in rounded millimetres.
    return bytes_of(buffer).replace(b"<svg", b'<svg width="%d" height="%d"' % spec.size, 1)


def pdf_writer(buffer: QBuffer, size: Size) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setCreator("artsim")
    writer.setResolution(72)  # a pixel is a point
    writer.setPageSize(
        QPageSize(QSizeF(*size), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    return writer


def _pdf(offscreen: Offscreen, spec: ExportSpec) -> Job[bytes]:
    writer = pdf_writer(buffer := new_buffer(), spec.size)
    yield from offscreen.paint_vectors(writer)
    return bytes_of(buffer)


def render_image(frame: Frame, spec: ExportSpec) -> Job[QImage]:
    with open_offscreen(frame, spec) as offscreen:
        yield from offscreen.prepare()
        return (yield from _image(offscreen, spec))


def picture_ending(path: Path) -> str:
    if (ending := path.suffix.lower()) not in PICTURES:
        raise InputError(f"A picture's name must end in one of {', '.join(PICTURES)}.")
    return ending


def picture_bytes(frame: Frame, spec: ExportSpec, ending: str) -> Job[bytes]:
    if ending == ".png":
        image = yield from render_image(frame, spec)
        return (yield from run_on_thread(partial(_png, image)))
    with open_offscreen(frame, spec) as offscreen:
        yield from offscreen.prepare()
        return (yield from (_svg if ending == ".svg" else _pdf)(offscreen, spec))


def write_picture(frame: Frame, spec: ExportSpec, path: Path) -> Job[None]:
    ending = picture_ending(path)
    with write_atomically(path) as file:
        file.write((yield from picture_bytes(frame, spec, ending)))
