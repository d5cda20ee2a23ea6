"""A lesson as one HTML file. artsim paints the frames, and the script turns the pages and keeps the score."""

from functools import partial
from html import escape
from string import Template

from artsim.core.progress import Progress
from artsim.files.resources import resource
from artsim.gui.features.export.offscreen import Offscreen
from artsim.gui.features.handout.markup import data_address, text_html
from artsim.gui.features.handout.pages import Chapter, Page
from artsim.gui.features.handout.pictures import ENLARGED, Album
from artsim.gui.features.handout.screens import each_screen, lecture_of
from artsim.gui.features.handout.sections import Painted, section
from artsim.gui.painting.markdown import accent, captions
from artsim.gui.painting.theme import DARK, LIGHT, Theme
from artsim.gui.state.steps import part_of_job, run_reporting
from artsim.gui.state.worker import Job

_COLOURS = "window", "panel", "hairline", "ink", "muted", "resonance", "resonance_tint", "reset", "reset_tint"


def as_web_page(title: str, chapters: list[Chapter]) -> Job[bytes]:
    theme = DARK if chapters[0].view.dark else LIGHT
    album = Album()
    painted: dict[int, list[Painted]] = {chapter.words.number: [] for chapter in chapters}

    def paint(offscreen: Offscreen, chapter: Chapter, page: Page) -> Job[None]:
        painted[chapter.words.number].append((yield from _paint_page(offscreen, page, album)))

    yield from part_of_job(
        each_screen([each for each in chapters if not each.words.is_slide], ENLARGED, paint), 0, 0.9
    )
    for words, _, pages in (each for each in chapters if each.words.is_slide):
        slide = Painted()
        for name, caption in captions(words.text).items():
            if name in words.pictures:
                drawing = album.drawing(words.pictures[name], caption, theme)
                slide.drawings.append((yield from part_of_job(drawing, 0.9, 0.9)))
        painted[words.number] = [slide] * len(pages)
    sections = yield from part_of_job(run_reporting(partial(_sections, chapters, painted, theme)), 0.9, 1)
    return (
        yield from part_of_job(run_reporting(lambda _: _file(title, chapters, sections, album, theme)), 1, 1)
    )


def _paint_page(offscreen: Offscreen, page: Page, album: Album) -> Job[Painted]:
    painted = Painted(panels=(yield from album.panels(offscreen)))
    for k, option in enumerate(page.quiz.options if page.quiz else ()):
        if option.template is not None:
            painted.templates[k] = yield from album.template(offscreen, option.template)
    if demo := offscreen.session.view.demo:
        painted.description = lecture_of(offscreen).parts[demo].accessibleDescription()
    for frame in page.glimpses:
        yield from offscreen.go(frame)
        painted.glimpses.append((yield from album.panels(offscreen)))
    return painted


def _sections(
    chapters: list[Chapter], painted: dict[int, list[Painted]], theme: Theme, progress: Progress
) -> list[str]:
    sections = []
    for done, (words, _, pages) in enumerate(chapters):
        progress(done / len(chapters))
        text = text_html(words.text, theme)
        sections += [
            section(words, text, *each, theme) for each in zip(pages, painted[words.number], strict=True)
        ]
    return sections


def _file(title: str, chapters: list[Chapter], sections: list[str], album: Album, theme: Theme) -> bytes:
    colours = {name.replace("_", "-"): getattr(theme, name) for name in _COLOURS} | {"accent": accent(theme)}
    addresses = (data_address("webp", file) for file in album.files)
    page = Template(_resource("page.html")).substitute(
        title=escape(title),
        scheme="dark" if theme is DARK else "light",
        colours="".join(f"--{name}:{colour.name()};" for name, colour in colours.items()),
        style=_resource("page.css"),
        pictures="\n".join(
            f".p{k}{{background-image:url({address})}}" for k, address in enumerate(addresses)
        ),
        contents="".join(
            f"<option>{words.number}. {escape(words.title)}</option>" for words, _, _ in chapters
        ),
        sections="\n".join(sections),
        script=_resource("page.js"),
    )
    return page.encode("utf-8", "replace")


def _resource(name: str) -> str:
    return resource(f"handout/{name}").read_text("utf-8")
