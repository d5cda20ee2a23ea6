"""Blocks as a PDF on A4, with real text and drawings that stay sharp."""

from itertools import count

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter, QPen

from artsim.files.solution.blocks import Figure, Heading, PageBreak, Paragraph
from artsim.files.solution.document import Document, title_of
from artsim.gui.features.export.stills import bytes_of, new_buffer
from artsim.gui.features.report.block_strips import strips_of
from artsim.gui.features.report.figures import FULL_WIDTH, figure_spec, recorded
from artsim.gui.features.report.strips import HEIGHT, SMALL, WIDTH, words
from artsim.gui.painting.strips import Strip, paint_at, scaled, space, stacked
from artsim.gui.painting.theme import LIGHT
from artsim.gui.state.steps import part_of_job
from artsim.gui.state.view_state import ViewState
from artsim.gui.state.worker import Job, Pause
from artsim.sim.text import one_line, shortened

_DOTS_PER_INCH = 96
_LEFT, _TOP, _FOOTER = 60, 50, 1076
_LONGEST_FOOTER = 90


class _Pages:
    """Puts strips one below the other, and begins a page where the next does not fit."""

    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self._writer = writer
        self._painter = painter
        self._waiting: list[Strip] = []  # those that lead on to the next
        self._y = 0.0
        self._number = 1
        self.title = ""

    def add(self, strip: Strip) -> None:
        self._waiting.append(strip)
        if not strip.leads:
            self._paint_waiting()

    def _paint_waiting(self) -> None:
        group, self._waiting = self._waiting, []
        if self._y + sum(each.height for each in group) > HEIGHT and self._y:
            self._turn()
        for each in group:
            if self._y + each.height > HEIGHT and self._y:
                self._turn()
            paint_at(self._painter, each, _LEFT, _TOP + self._y)
            self._y += each.height

    def _turn(self) -> None:
        self._paint_footer()
        self._writer.newPage()
        self._y = 0
        self._number += 1

    def start_afresh(self) -> None:
        """On a new page, which has the number 1."""
        self._paint_waiting()
        self._turn()
        self._number = 1

    def finish(self) -> None:
        self._paint_waiting()
        self._paint_footer()

    def _paint_footer(self) -> None:
        title, number = (
            words(text, SMALL - 2, colour=LIGHT.muted)
            for text in (shortened(self.title, _LONGEST_FOOTER), str(self._number))
        )
        paint_at(self._painter, title, _LEFT, _FOOTER)
        paint_at(self._painter, number, _LEFT + WIDTH - number.width, _FOOTER)


def as_pdf(document: Document, view: ViewState) -> Job[bytes]:
    writer = QPdfWriter(buffer := new_buffer())
    writer.setCreator("artsim")
    writer.setTitle(one_line(title_of(document)))
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    numbers = count(1)
    with QPainter(writer) as painter:
        pages = _Pages(writer, painter)
        for k, block in enumerate(document):
            share = k / len(document)
            if isinstance(block, PageBreak):
                pages.start_afresh()
                continue
            if isinstance(block, Heading) and block.level == 1:
                pages.title = block.text
            introduces = isinstance(block, Paragraph) and isinstance(document[k - 1], Heading)
            job = _figure(block, next(numbers), view) if isinstance(block, Figure) else strips_of(block)
            for strip in (yield from part_of_job(job, share, share)):
                pages.add(strip._replace(leads=True) if introduces else strip)
                yield Pause(share)
        pages.finish()
    return bytes_of(buffer)


def _figure(figure: Figure, number: int, view: ViewState) -> Job[list[Strip]]:
    spec = figure_spec(figure, view)
    picture = yield from recorded(figure, spec)

    def paint(painter: QPainter) -> None:
        painter.save()
        painter.scale(picture.logicalDpiX() / _DOTS_PER_INCH, picture.logicalDpiY() / _DOTS_PER_INCH)
        painter.drawPicture(0, 0, picture)
        painter.restore()
        painter.setPen(QPen(LIGHT.hairline, 1))
        painter.drawRect(QRectF(0, 0, *spec.size))

    caption = words(f"Figure {number}. {figure.caption}", SMALL, colour=LIGHT.muted)
    return [
        stacked(
            [space(10), scaled(Strip(*spec.size, paint), WIDTH / FULL_WIDTH), space(5), caption, space(8)]
        )
    ]
