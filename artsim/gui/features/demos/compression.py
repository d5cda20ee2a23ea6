"""A picture beside what its code book gives back, with size and error against vigilance."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from artsim.core.arrays import Array
from artsim.core.numbers import counted, vigilance_text
from artsim.core.progress import Progress
from artsim.demos.compression import SAMPLE_CREDIT, Compressed, compress, sample_picture
from artsim.files.reading import PICTURE_SUFFIXES
from artsim.gui.features.demos.demo import VIGILANCE, SweepingDemo, paint_titled_chart
from artsim.gui.features.demos.own_data import OwnData
from artsim.gui.features.demos.photos import read_photo
from artsim.gui.painting.lettering import RIGHT
from artsim.gui.painting.pen import Pen
from artsim.gui.state.session import Session
from artsim.gui.widgets.asking import ask_to_open
from artsim.gui.widgets.chart import Axis
from artsim.gui.widgets.controls import button

_GAP = 14


class Compression(SweepingDemo[Compressed]):
    name = "Compressing a picture"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.own = OwnData(self, "photo", lambda path, _: read_photo(path))
        self.add_buttons(button("Your Own Picture…", "Compress a picture from a file", self._ask))

    def _ask(self) -> None:
        ask_to_open(self, "Open Picture", tuple(f"*{suffix}" for suffix in PICTURE_SUFFIXES), self.own.open)

    def job(self, rho: float) -> Callable[[Progress], Compressed]:
        own = self.own.content
        return lambda progress: compress(sample_picture() if own is None else own, rho, progress)

    def measures(self, found: Compressed) -> tuple[float, float]:
        return found.share, found.error

    def describe(self, found: Compressed) -> str:
        return (
            f"At vigilance {vigilance_text(found.rho)}, {counted(found.categories, 'category')} give "
            f"{found.share:.0%} of the size, with an error of {found.error:.1f} levels."
        )

    def paint_result(self, pen: Pen, area: QRectF, found: Compressed) -> None:
        width = (area.width() * 0.74 - _GAP) / 2
        theme = pen.theme
        room = QSizeF(width, area.height() - 84)
        size = QSizeF(*found.picture.shape[1::-1]).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        top = area.top() + (room.height() - size.height()) / 2
        pictures = (
            (found.original, "Original", "", f"{found.original.size / 1000:,.0f} kB"),
            (
                found.picture,
                counted(found.categories, "category"),
                f"at ρ = {vigilance_text(found.rho)}",
                f"{found.size / 1000:,.1f} kB",
            ),
        )
        for k, (picture, title, remark, weight) in enumerate(pictures):
            rect = QRectF(area.left() + k * (width + _GAP), top + 24, size.width(), size.height())
            pen.heading(rect.left(), top + 8, title, remark, rect.left() + width)
            _paint_photo(pen, rect, picture)
            pen.text(rect.left(), rect.bottom() + 13, weight, 14, bold=True)
        y = top + size.height() + 37
        credit = Path(self.own.path).name or SAMPLE_CREDIT
        pen.text(area.left() + width, y, credit, 11, theme.muted, anchor=RIGHT, room=width - 60)
        if self.problem:
            x = area.left() + 160
            pen.text(x, area.bottom() - 14, self.problem, 12, theme.reset, room=2 * width - 150)

        left = area.left() + 2 * (width + _GAP) + 6
        height = area.height() / 2 - 4
        most = 20 * np.ceil(max(1, found.error, *(error for _, error in self.curves)) / 20)
        upper = QRectF(left, area.top(), area.right() - left, height)
        lower = upper.translated(0, height + 8)
        sizes = Axis.divided("size", 0, 1, ".0%")
        errors = Axis.divided("error", 0, most)
        self.charts = [
            paint_titled_chart(pen, upper, VIGILANCE, sizes, f"Size {found.share:.0%}", "of the original"),
            paint_titled_chart(pen, lower, VIGILANCE, errors, f"Error {found.error:.1f}", "RMS, of 255"),
        ]
        self.paint_sweeps(pen, found.rho, found)


def _paint_photo(pen: Pen, rect: QRectF, picture: Array) -> None:
    height, width, _ = picture.shape
    image = QImage(picture.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()
    pen.smooth_image(rect, image)
    pen.box(rect, None, pen.theme.hairline)
