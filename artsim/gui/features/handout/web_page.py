"""A lesson as one HTML file. Its script only turns the pages and keeps the score: artsim paints the frames."""

from dataclasses import dataclass, field
from functools import partial
from html import escape
from string import Template

from artsim.core.progress import Progress
from artsim.files.resources import resource
from artsim.gui.features.export.offscreen import Offscreen
from artsim.gui.features.handout.markup import data_address, formula_html, sentence_html, text_html
from artsim.gui.features.handout.pages import Chapter, Page
from artsim.gui.features.handout.pictures import ENLARGED, Album, Picture
from artsim.gui.features.handout.screens import each_screen
from artsim.gui.painting.theme import DARK, LIGHT, Theme
from artsim.gui.state.steps import part_of_job, run_reporting
from artsim.gui.state.view_state import QuizView
from artsim.gui.state.worker import Job
from artsim.narration import narrate
from artsim.narration.formula import formula_of

_COLOURS = "window", "panel", "hairline", "ink", "muted", "resonance", "resonance_tint", "reset", "reset_tint"


@dataclass
class _Painted:
    """The pictures of one page."""

    panels: list[Picture] = field(default_factory=list)
    glimpses: list[list[Picture]] = field(default_factory=list)
    templates: dict[int, Picture] = field(default_factory=dict)  # by the index of their option
    description: str = ""  # of a demo, which has no narration


def as_web_page(title: str, chapters: list[Chapter]) -> Job[bytes]:
    album = Album()
    painted: dict[int, _Painted] = {}  # by the page's identity

    def paint(offscreen: Offscreen, chapter: Chapter, page: Page) -> Job[None]:
        own = painted[id(page)] = _Painted()
        own.panels = yield from album.panels(offscreen)
        for k, option in enumerate(page.quiz.options if page.quiz else ()):
            if option.template is not None:
                own.templates[k] = yield from album.template(offscreen, option.template)
        if chapter.view.demo:
            own.description = offscreen.widget.parts[chapter.view.demo].accessibleDescription()  # type: ignore[attr-defined]
        for frame in page.glimpses:
            yield from offscreen.go(frame)
            own.glimpses.append((yield from album.panels(offscreen)))

    with_panels = [chapter for chapter in chapters if not chapter.words.is_slide]
    yield from part_of_job(each_screen(with_panels, ENLARGED, paint), 0, 0.95)
    return (yield from part_of_job(run_reporting(partial(_file, title, chapters, painted, album)), 0.95, 1))


def _file(
    title: str, chapters: list[Chapter], painted: dict[int, _Painted], album: Album, progress: Progress
) -> bytes:
    theme = DARK if chapters and chapters[0].view.dark else LIGHT
    sections = []
    for done, chapter in enumerate(chapters):
        progress(done / len(chapters))
        text = text_html(chapter.words, theme)
        sections += [
            _section(chapter, text, page, painted.get(id(page), _Painted()), theme) for page in chapter.pages
        ]
    page = Template(_resource("page.html")).substitute(
        title=escape(title),
        scheme="dark" if theme is DARK else "light",
        colours="".join(f"--{name.replace('_', '-')}:{getattr(theme, name).name()};" for name in _COLOURS),
        style=_resource("page.css"),
        pictures="\n".join(
            f".p{k}{{background-image:url({data_address('webp', file)})}}"
            for k, file in enumerate(album.files)
        ),
        contents="".join(
            f"<option>{each.words.number}. {escape(each.words.title)}</option>" for each in chapters
        ),
        sections="\n".join(sections),
        script=_resource("page.js"),
    )
    return page.encode("utf-8", "replace")


def _resource(name: str) -> str:
    return resource(f"handout/{name}").read_text("utf-8")


def _section(chapter: Chapter, text: str, page: Page, painted: _Painted, theme: Theme) -> str:
    words = chapter.words
    quiz = page.quiz if page.quiz and page.quiz.options else None
    kinds = {
        "slide": words.is_slide,
        "asks": quiz and quiz.answer is None,
        "answers": quiz and quiz.answer is not None,
    }
    parts = [f'<header><h2>{escape(words.title)}</h2><div class="text">{text}</div></header>']
    if painted.panels:
        parts.append(_panels(painted))
    if quiz:
        parts.append(_question(quiz, painted.templates))
    elif painted.description:
        parts.append(f'<footer><p class="sentence">{escape(painted.description)}</p></footer>')
    elif painted.panels:
        formula = formula_html(latex, theme) if (latex := formula_of(page.frame)) else ""
        parts.append(
            f'<footer><p class="sentence">{sentence_html(narrate(page.frame))}</p>{formula}</footer>'
        )
    classes = " ".join(name for name, holds in kinds.items() if holds)
    return f'<section class="{classes}" data-step="{words.number}">{"".join(parts)}</section>'


def _panels(painted: _Painted) -> str:
    width = sum(picture.width for picture in painted.panels)
    height = max(picture.height for picture in painted.panels)
    panels = (
        _picture(picture, " ".join(f"p{each[k].number}" for each in painted.glimpses))
        for k, picture in enumerate(painted.panels)
    )
    return f'<div class="stage"><div class="panels" style="--ratio:{width / height:.3f}">{"".join(panels)}</div></div>'


def _picture(picture: Picture, glimpses: str = "") -> str:
    before = f' data-glimpses="{glimpses}"' if glimpses else ""
    sizes = f"--width:{picture.width};--height:{picture.height}"
    return f'<span class="picture p{picture.number}" style="{sizes}" role="img" aria-label="{escape(picture.name)}"{before}></span>'


def _question(quiz: QuizView, templates: dict[int, Picture]) -> str:
    options = []
    for k, option in enumerate(quiz.options):
        state = "" if quiz.answer is None else ' class="right" disabled' if k == quiz.answer else " disabled"
        template = _picture(templates[k]) if k in templates else ""
        options.append(
            f"<button{state}><kbd>{'ABCD'[k]}</kbd>{template}<span>{escape(option.text)}</span></button>"
        )
    words = f'<p class="sentence"><b class="verdict"></b>{escape(quiz.text)}</p>'
    return f'<footer>{words}<div class="options">{"".join(options)}</div></footer>'
