"""A lesson as a PDF: the lecture's screen on each page, with real text."""

from PySide6.QtGui import QPainter

from artsim.gui.features.export.offscreen import Offscreen
from artsim.gui.features.export.stills import bytes_of, new_buffer, pdf_writer
from artsim.gui.features.handout.pages import Chapter, Page
from artsim.gui.features.handout.screens import SCREEN, each_screen
from artsim.gui.state.worker import Job
from artsim.sim.text import one_line


def as_deck(title: str, chapters: list[Chapter]) -> Job[bytes]:
    writer = pdf_writer(buffer := new_buffer(), SCREEN)
    writer.setTitle(one_line(title))
    with QPainter(writer) as painter:

        def paint(offscreen: Offscreen, _chapter: Chapter, page: Page) -> Job[None]:
            if page is not chapters[0].pages[0]:
                writer.newPage()
            yield from offscreen.paint_with(painter)

        yield from each_screen(chapters, SCREEN, paint)
    return bytes_of(buffer)
