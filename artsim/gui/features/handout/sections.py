"""One page of a lesson as HTML. The style and the script in resources/handout go by its classes."""

from dataclasses import dataclass, field
from html import escape

from artsim.gui.features.handout.markup import formula_html, sentence_html
from artsim.gui.features.handout.pages import Page
from artsim.gui.features.handout.pictures import Picture
from artsim.gui.painting.theme import Theme
from artsim.gui.state.view_state import LessonView, QuizView
from artsim.narration import narrate
from artsim.narration.formula import formula_of

_WIDE = 880  # a picture so wide has small letters on a phone that is held upright
_WIDEST_BESIDE_TEXT = 1.7  # times its height
_HINT = '<p class="hint">Turn the phone, or pinch, to enlarge the picture.</p>'
_STILL = '<p class="still">To try this demo yourself, open the lesson in artsim.</p>'


@dataclass
class Painted:
    """The pictures of one page."""

    panels: list[Picture] = field(default_factory=list)
    glimpses: list[list[Picture]] = field(default_factory=list)
    templates: dict[int, Picture] = field(default_factory=dict)  # by the index of their option
    drawings: list[Picture] = field(default_factory=list)  # of a slide
    description: str = ""  # of a demo, which has no narration


def section(words: LessonView, text: str, page: Page, painted: Painted, theme: Theme) -> str:
    """`text` is the step's, as HTML."""
    quiz = page.quiz if page.quiz and page.quiz.options else None
    is_narrow = [each.width < _WIDEST_BESIDE_TEXT * each.height for each in painted.drawings] == [True]
    kinds = {
        "slide": words.is_slide,
        "beside": text and is_narrow,
        "has-questions": page.quiz,
        "asks": quiz and quiz.answer is None,
        "answers": quiz and quiz.answer is not None,
    }
    parts = [
        f"<h2>{escape(words.title)}</h2>",
        f'<div class="text">{text}</div>',
        _stage(painted) if painted.panels else "",
        _drawings(painted.drawings) if painted.drawings else "",
        _HINT if any(each.width >= _WIDE for each in (*painted.panels, *painted.drawings)) else "",
        _question(quiz, painted.templates) if quiz else _commentary(page, painted, theme),
    ]
    classes = " ".join(name for name, holds in kinds.items() if holds)
    return f'<section class="{classes}" data-step="{words.number}">{"".join(parts)}</section>'


def _picture(picture: Picture, glimpses: str = "") -> str:
    attributes = {
        "class": f"picture p{picture.number}",
        "style": f"--width:{picture.width};--height:{picture.height}",
        "role": "img",
        "aria-label": picture.name or "Picture",
        "data-glimpses": glimpses,
    }
    written = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items() if value)
    return f"<span {written}></span>"


def _stage(painted: Painted) -> str:
    ratio = sum(each.width for each in painted.panels) / max(each.height for each in painted.panels)
    panels = "".join(
        _picture(picture, " ".join(f"p{each[k].number}" for each in painted.glimpses))
        for k, picture in enumerate(painted.panels)
    )
    return f'<div class="stage"><div class="panels" style="--ratio:{ratio:.3f}">{panels}</div></div>'


def _drawings(drawings: list[Picture]) -> str:
    figures = (
        f"<figure>{_picture(each)}<figcaption>{escape(each.name)}</figcaption></figure>" for each in drawings
    )
    return f'<div class="drawings">{"".join(figures)}</div>'


def _commentary(page: Page, painted: Painted, theme: Theme) -> str:
    if not painted.panels:
        return ""
    if painted.description:
        return f'<footer><p class="sentence">{escape(painted.description)}</p>{_STILL}</footer>'
    formula = formula_html(latex, theme, is_display=True) if (latex := formula_of(page.frame)) else ""
    return f'<footer><p class="sentence">{sentence_html(narrate(page.frame))}</p>{formula}</footer>'


def _question(quiz: QuizView, templates: dict[int, Picture]) -> str:
    options = []
    for k, option in enumerate(quiz.options):
        state = "" if quiz.answer is None else ' class="right" disabled' if k == quiz.answer else " disabled"
        template = _picture(templates[k]) if k in templates else ""
        letter = f"<kbd>{'ABCD'[k]}</kbd>"
        options.append(f"<button{state}>{letter}{template}<span>{escape(option.text)}</span></button>")
    words = f'<p class="sentence"><b class="verdict"></b>{escape(quiz.text)}</p>'
    return f'<footer>{words}<div class="options">{"".join(options)}</div></footer>'
