"""The lecture's screen for each page of a lesson, off the screen."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from artsim.gui.features.export.offscreen import Offscreen, open_offscreen
from artsim.gui.features.export.spec import WINDOW, ExportSpec
from artsim.gui.features.handout.pages import Chapter, Page
from artsim.gui.features.lecture.screen import LectureScreen
from artsim.gui.panels.registry import Size
from artsim.gui.state.steps import part_of_job
from artsim.gui.state.worker import Job

SCREEN = 1280, 720


def lecture_of(offscreen: Offscreen) -> LectureScreen:
    assert isinstance(offscreen.widget, LectureScreen)
    return offscreen.widget


def each_screen(
    chapters: list[Chapter], size: Size, paint: Callable[[Offscreen, Chapter, Page], Job[None]]
) -> Job[None]:
    """Call `paint` for each page, once the screen shows it. `size` is that to which SCREEN is enlarged."""
    total = sum(len(chapter.pages) for chapter in chapters)
    done = 0
    for _, group in groupby(chapters, _sharing_key):
        first, *later = group
        spec = ExportSpec(size, WINDOW, replace(first.view, quiz=first.pages[0].quiz), SCREEN)
        with open_offscreen(first.pages[0].frame, spec) as offscreen:
            yield from part_of_job(offscreen.prepare(), done / total, done / total)
            for chapter in (first, *later):
                for page in chapter.pages:
                    yield from offscreen.go(page.frame, done / total, lesson=chapter.words, quiz=page.quiz)
                    yield from part_of_job(paint(offscreen, chapter, page), done / total, done / total)
                    done += 1


def _sharing_key(chapter: Chapter) -> object:
    """Steps that differ only in their words and their position share a screen, so a demo computes once."""
    return chapter.pages[0].frame.run, replace(chapter.view, lesson=None)
