"""A step's Markdown: CommonMark with tables and $formulas$. HTML and links stay text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# As in Pandoc, so that "$5 and $6" is no formula
FORMULA = re.compile(r"\$\$(?P<display>[^$]+)\$\$|\$(?P<inline>[^\s$](?:[^$\n]*[^\s$\\])?)\$(?!\d)")
_MARKUP = re.compile(r"[\\`*_$\[~|]|&(?=#?\w+;)|^[#>+=-]|(?<=\d)[.)](?=\s|$)", re.MULTILINE)


def _formula(state: "StateInline", silent: bool) -> bool:
    if not (found := FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("formula", "", 0)
        token.content = found["display"] or found["inline"]
        token.block = bool(found["display"])
    state.pos = found.end()
    return True


@cache
def parser() -> "MarkdownIt":
    """A formula is a token of the type "formula", which is a `block` if it stands between $$."""
    from markdown_it import MarkdownIt  # it would slow every start of the window

    markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    markdown.disable(["link", "autolink", "reference", "code"])
    markdown.normalizeLink = str  # type: ignore[assignment]  # a picture's name is no address
    markdown.inline.ruler.before("escape", "formula", _formula)
    return markdown


def _spans(text: str) -> Iterator[list["Token"]]:
    """The tokens of each paragraph, heading, cell and block of code."""
    return (block.children or [block] for block in parser().parse(text) if block.content)


def picture_names(text: str) -> list[str]:
    return [str(token.attrs["src"]) for span in _spans(text) for token in span if token.type == "image"]


def plain_text(text: str) -> str:
    """For a screen reader or a list: a line for each paragraph, with formulas as LaTeX."""
    return "\n".join(
        "".join(" " if token.type.endswith("break") else token.content for token in span)
        for span in _spans(text)
    )


def escaped(plain: str) -> str:
    """Markdown that reads as this plain text."""

    def escape(found: re.Match[str]) -> str:
        is_in_a_sentence = found[0] in ".)" and not plain[: found.start()].rpartition("\n")[2].isdigit()
        return found[0] if is_in_a_sentence else f"\\{found[0]}"

    plain = re.sub(r"(?m)^[ \t]+", "", plain)
    return _MARKUP.sub(escape, plain)
