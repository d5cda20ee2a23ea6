"""Recognise or reject: what was learned, each picture's verdict, and both mistakes against vigilance."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt

from artsim.core.arrays import Floats
from artsim.core.numbers import counted, vigilance_text
from artsim.core.progress import Progress
from artsim.demos.recognising import Gallery, Group, Judgement, Verdicts, judge, target_gallery
from artsim.gui.features.demos.demo import SweepingDemo, paint_titled_chart
from artsim.gui.painting.images import image_of
from artsim.gui.painting.lettering import CENTRE
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset
from artsim.gui.painting.theme import LIGHT, ramp
from artsim.gui.widgets.chart import Axis

_HEADING = 22
_GAP = 5
_BUTTONS = 36


def sweep_from(lowest: float) -> tuple[float, ...]:
    return tuple(np.linspace(lowest, 1, 26).round(2).tolist())


def _cells(area: QRectF, pictures: Floats, below: float) -> Iterator[QRectF]:
    """A wide grid with full rows, if they stay nearly as large. `below` is kept free under each."""
    count, height, width = pictures.shape

    def size_in(columns: int) -> QSizeF:
        room = QSizeF(
            area.width() / columns - _GAP, area.height() / math.ceil(count / columns) - _GAP - below
        )
        return QSizeF(width, height).scaled(room.expandedTo(QSizeF(1, 1)), Qt.AspectRatioMode.KeepAspectRatio)

    widths = {columns: size_in(columns).width() for columns in range(1, count + 1)}
    good = (columns for columns, each in widths.items() if each >= 0.9 * max(widths.values()))
    columns = max(good, key=lambda columns: (count % columns == 0, columns))
    size = size_in(columns)
    for row, column in (divmod(k, columns) for k in range(count)):
        x, y = column * (size.width() + _GAP), row * (size.height() + _GAP + below)
        yield QRectF(area.left() + x, area.top() + y, size.width(), size.height())


def _paint_picture(pen: Pen, rect: QRectF, picture: Floats) -> None:
    """Dark on light in either theme, since a face must not become a negative."""
    pen.smooth_image(rect, image_of(ramp(LIGHT.panel, LIGHT.ink).argb(picture)))


def _paint_tried(pen: Pen, area: QRectF, group: Group, verdicts: Verdicts, are_known: bool) -> None:
    """Each gets a tick or a cross, and a mistake gets a frame too."""
    for rect, picture, answer in zip(
        _cells(area, group.pictures, 0), group.pictures, verdicts.answers, strict=True
    ):
        is_accepted = bool(answer)
        colour = pen.theme.verdict(is_accepted)
        _paint_picture(pen, rect, picture)
        if is_accepted != are_known:
            pen.box(inset(rect, -1.5), None, colour, 4, 3)
        radius = clamp(rect.height() / 4, 4.5, 7)
        x, y = rect.right() - radius / 2, rect.bottom() - radius / 2
        pen.circle(x, y, radius, colour, pen.theme.window, 1.2)
        pen.sign(x, y, radius * 0.8, is_accepted, pen.theme.window)


class Recognition(SweepingDemo[Judgement]):
    """It shows the targets. A subclass gives other pictures and titles."""

    name = "Recognising targets"
    known_title = "Known aircraft, seen anew"
    strangers_title = "An unknown aircraft"
    learned_share = 0.22  # of the height

    @property
    def sweep(self) -> tuple[float, ...]:
        return sweep_from(0.5)

    def gallery(self) -> Callable[[], Gallery]:
        """What makes the pictures, on a worker."""
        return target_gallery

    def job(self, rho: float) -> Callable[[Progress], Judgement]:
        gallery = self.gallery()
        return lambda progress: judge(gallery(), rho, progress)

    def measures(self, found: Judgement) -> tuple[float, float]:
        return (
            found.false_acceptances / len(found.strangers.answers),
            found.false_rejections / len(found.known.answers),
        )

    def describe(self, found: Judgement) -> str:
        return (
            f"At vigilance {vigilance_text(found.rho)}, {found.false_acceptances} of "
            f"{len(found.strangers.answers)} are falsely accepted, and {found.false_rejections} of "
            f"{len(found.known.answers)} falsely rejected."
        )

    def paint_learned(self, pen: Pen, area: QRectF, found: Judgement) -> None:
        learned = found.gallery.learned
        remark = f"{counted(found.network.count, 'category')} at ρ = {vigilance_text(found.rho)}"
        pen.heading(area.left(), area.top() + 8, "Learned", remark, area.right())
        cells = _cells(area.adjusted(0, _HEADING, 0, 0), learned.pictures, 13)
        for rect, picture, name in zip(cells, learned.pictures, learned.names, strict=True):
            _paint_picture(pen, rect, picture)
            x, y = rect.center().x(), rect.bottom() + 8
            pen.text(x, y, name, 11, pen.theme.muted, anchor=CENTRE, room=rect.width() + 4)

    def paint_result(self, pen: Pen, area: QRectF, found: Judgement) -> None:
        gallery = found.gallery
        left = QRectF(
            area.left(), area.top(), area.width() * 0.66, area.height() - _BUTTONS * bool(self.layout())
        )
        top = left.height() * self.learned_share
        self.paint_learned(pen, QRectF(left.topLeft(), QSizeF(left.width(), top)), found)
        height = (left.height() - top) / 2
        misnamed = f", {found.misnamed} taken for another" if found.misnamed else ""
        parts = (
            (self.known_title, gallery.known, found.known, found.false_rejections, f"rejected{misnamed}"),
            (self.strangers_title, gallery.strangers, found.strangers, found.false_acceptances, "accepted"),
        )
        for k, (title, group, verdicts, mistakes, fate) in enumerate(parts):
            rect = QRectF(left.left(), left.top() + top + k * height + 4, left.width(), height - 4)
            pen.heading(
                rect.left(), rect.top() + 8, title, f"{mistakes} of {len(group.names)} {fate}", rect.right()
            )
            _paint_tried(pen, rect.adjusted(0, _HEADING, 0, 0), group, verdicts, are_known=k == 0)
        if self.problem:
            x = area.left() + 150
            pen.text(x, area.bottom() - 14, self.problem, 12, pen.theme.reset, room=area.right() - x)
        right = QRectF(left.topRight(), area.bottomRight())
        self._paint_charts(pen, right.adjusted(16, 0, 0, -24 if self.problem else 0), found)

    def _paint_charts(self, pen: Pen, area: QRectF, found: Judgement) -> None:
        across = Axis.divided("vigilance ρ", self.sweep[0], 1)
        upper = QRectF(area.left(), area.top(), area.width(), area.height() / 2 - 4)
        places = upper, upper.translated(0, upper.height() + 8)
        names = ("False acceptance", "accepted"), ("False rejection", "rejected")
        self.charts = [
            paint_titled_chart(pen, place, across, Axis.divided(fate, 0, 1, ".0%"), f"{title} {share:.0%}")
            for place, (title, fate), share in zip(places, names, self.measures(found), strict=True)
        ]
        self.paint_sweeps(pen, found.rho, found)
