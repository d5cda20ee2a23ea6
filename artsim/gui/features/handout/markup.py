"""A step's Markdown, a sentence of the narration and a formula, as HTML that loads nothing from outside."""

import html
from base64 import b64encode
from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from artsim.files.lessons.markdown import parser
from artsim.gui.painting.theme import Theme
from artsim.gui.painting.typesetting import typeset
from artsim.gui.state.view_state import LessonView

_FORMULA_SIZE = 18  # which stands for one em of the text around it
_KINDS = {"svg": "svg+xml", "png": "png", "jpeg": "jpeg", "webp": "webp"}


def data_address(kind: str, content: bytes) -> str:
    return f"data:image/{_KINDS[kind]};base64,{b64encode(content).decode()}"


def formula_html(latex: str, theme: Theme, is_block: bool = False) -> str:
    """It grows with the text, and stands on its line."""
    try:
        svg = typeset(latex, theme.ink.name(), _FORMULA_SIZE)
    except Exception:  # the library has no one error for LaTeX that it cannot read
        return f"<code>{html.escape(latex)}</code>"
    _, top, width, height = (
        float(each) / _FORMULA_SIZE for each in ElementTree.fromstring(svg).attrib["viewBox"].split()
    )
    style = f"width:{width:.2f}em;vertical-align:{-top - height:.2f}em"
    kind = "formula block" if is_block else "formula"
    return f'<img class="{kind}" style="{style}" alt="{html.escape(latex)}" src="{data_address("svg", svg)}">'


def sentence_html(sentence: str) -> str:
    """The narration has two tags of its own."""
    for tag in ("reset", "resonance"):
        sentence = sentence.replace(f"<{tag}>", f'<b class="{tag}">').replace(f"</{tag}>", "</b>")
    return sentence


class _Renderer(RendererHTML):
    """Its methods are named after the kinds of token."""

    def __init__(self, words: LessonView, theme: Theme) -> None:
        super().__init__()
        self._words = words
        self._theme = theme

    def formula(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return formula_html(tokens[idx].content, self._theme, tokens[idx].block)

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        caption = html.escape(tokens[idx].content)
        picture = self._words.pictures.get(str(tokens[idx].attrs["src"]))
        if not (picture and self._words.is_slide):
            return caption
        return f'<img class="drawing" alt="{caption}" src="{data_address(picture.kind, picture.content)}">'


def text_html(words: LessonView, theme: Theme) -> str:
    markdown = parser()
    return _Renderer(words, theme).render(markdown.parse(words.text), markdown.options, {})
