"""A slide: its title, its text and its pictures, as large as the room allows."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from PySide6.QtCore import QRectF

from artsim.files.lessons import Picture
from artsim.gui.painting.markdown import BOLD, Layout, accent, captions
from artsim.gui.painting.markdown_lines import Type, plain_lines, typeset_formulas
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.slide_pictures import decoded, gallery
from artsim.gui.painting.strips import Strip, paint_at, rule, side_by_side, space, stacked
from artsim.gui.painting.theme import Theme

# In the slide's own units, of which one has 1.33 pixels on a screen of 1280×720
_WIDTH, _LEAST_HEIGHT = 960, 430
_SIDE, _TOP, _BOTTOM = 56, 30, 30
_TITLE, _COVER_TITLE, _LEAST_TITLE = 34, 54, 22
_TEXT, _TEXT_WITH_PICTURES, _LEAST_TEXT = 26, 22, 14
_GAP = 32
_LONGEST_COVER = 240  # characters

Pictures = tuple[tuple[str, Picture], ...]


def prepare_slide(text: str, pictures: Mapping[str, Picture]) -> None:
    """The slow part of painting it, which any thread may do ahead."""
    typeset_formulas(text)
    for picture in pictures.values():
        if picture.kind != "svg":
            decoded(picture)


def paint_slide(
    pen: Pen, rect: QRectF, title: str, text: str, pictures: Mapping[str, Picture], is_first: bool = False
) -> None:
    """One with no text, or the first if it has little, is set as a cover."""
    scale = min(rect.width() / _WIDTH, rect.height() / _LEAST_HEIGHT)
    if scale <= 0:
        return
    width = _WIDTH - 2 * _SIDE
    height = round(rect.height() / scale) - _TOP - _BOTTOM
    if not text.strip() or (is_first and not pictures and len(text) < _LONGEST_COVER):
        strip = _cover(title, text, pen.theme, width, height)
    else:
        strip = _slide(title, text, tuple(pictures.items()), pen.theme, width, height)
    with pen.layer(clip=rect):
        pen.painter.translate(rect.center().x(), rect.top())
        pen.painter.scale(scale, scale)
        paint_at(pen.painter, strip, -width / 2, _TOP)


def _title(title: str, theme: Theme, width: float, largest: int, lines: int) -> Strip:
    for size in range(largest, _LEAST_TITLE - 1, -2):
        strip = plain_lines(title[:200], Type(size, theme.ink, marks=BOLD), width)
        if strip.height < size * 1.4 * lines:
            break
    return strip


@lru_cache(maxsize=8)
def _cover(title: str, text: str, theme: Theme, width: float, height: float) -> Strip:
    head = stacked([_title(title, theme, width, _COVER_TITLE, 2), space(14), rule(88, 6, accent(theme))])
    room = max(height - head.height - 26, 1)
    body, _ = Layout(theme).fitted(text, Type(_TEXT, theme.muted), width, room, _LEAST_TEXT)
    return stacked([space((room - body.height) * 0.45), head, space(26), body])


@lru_cache(maxsize=8)
def _slide(title: str, text: str, pictures: Pictures, theme: Theme, width: float, height: float) -> Strip:
    head = stacked([_title(title, theme, width, _TITLE, 1), space(6), rule(56, 4, accent(theme)), space(20)])
    room = height - head.height
    if pictures:
        body = max(_arrangements(text, dict(pictures), theme, width, room), key=lambda each: each[1])[0]
    else:
        body = Layout(theme).fitted(text, Type(_TEXT, theme.ink), width, room, _LEAST_TEXT)[0]
    return stacked([head, space((room - body.height) * 0.3), body])


def _arrangements(
    text: str, pictures: dict[str, Picture], theme: Theme, width: float, height: float
) -> Iterator[tuple[Strip, float]]:
    """Pictures and text side by side and stacked, each rated by the pictures' area and the type's size."""
    layout = Layout(theme, pictures)
    type_ = Type(_TEXT_WITH_PICTURES, theme.ink)
    named = captions(text)
    order = -1 if text.lstrip().startswith("![") else 1  # the pictures come first if they do in the text
    shown = [(picture, named.get(name, "")) for name, picture in pictures.items()]
    if not layout.text(text, type_, width).height:
        yield gallery(shown, theme, width, height)
        return
    for share in (0.36, 0.46, 0.58):
        words, size = layout.fitted(text, type_, width * share, height, _LEAST_TEXT)
        beside, area = gallery(shown, theme, width * (1 - share) - _GAP, height)
        yield side_by_side([words._replace(width=width * share), beside][::order], _GAP, 0.5), area * size**3
        words, size = layout.fitted(text, type_, width, height * (share - 0.14), _LEAST_TEXT)
        under, area = gallery(shown, theme, width, height - words.height - _GAP / 2)
        yield stacked([words, space(_GAP / 2), under][::order]), area * size**3
