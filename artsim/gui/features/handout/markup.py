"""A step's Markdown, a sentence of the narration and a formula, as HTML that loads nothing from outside."""

import html
from base64 import b64encode
from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from artsim.files.lessons.markdown import parser
from artsim.gui.painting.markdown_lines import formula_svg
from artsim.gui.painting.theme import Theme

_EM = 18  # in a formula's own units, which then looks as large as the text around it


def data_address(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


def formula_html(latex: str, theme: Theme, is_display: bool, is_block: bool = False) -> str:
    """It grows with the text, and stands on its line."""
    if not (svg := formula_svg(latex, is_display)):
        return html.escape(f"${latex}$")
    _, top, width, height = (
        float(each) / _EM for each in ElementTree.fromstring(svg).attrib["viewBox"].split()
    )
    style = f"width:{width:.2f}em;vertical-align:{-top - height:.2f}em"
    address = data_address("svg+xml", svg.replace(b"currentColor", theme.ink.name().encode()))
    kind = "formula block" if is_block else "formula"
    return f'<img class="{kind}" style="{style}" alt="{html.escape(latex)}" src="{address}">'


def sentence_html(sentence: str) -> str:
    """The narration has two tags of its own."""
    for tag in ("reset", "resonance"):
        sentence = sentence.replace(f"<{tag}>", f'<b class="{tag}">').replace(f"</{tag}>", "</b>")
    return sentence


class _Renderer(RendererHTML):
    """Its methods are named after the kinds of token."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme

    def formula(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token = tokens[idx]
        return formula_html(token.content, self._theme, token.block, token.block)

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        """Pictures stand beside the text."""
        return ""


def text_html(text: str, theme: Theme) -> str:
    markdown = parser()
    return _Renderer(theme).render(markdown.parse(text), markdown.options, {}).replace("<p></p>\n", "")
