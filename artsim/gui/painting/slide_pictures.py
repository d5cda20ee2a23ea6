"""A slide's pictures, as large as their room allows. A diagram that uses currentColor follows the theme."""

import re
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter
from PySide6.QtSvg import QSvgRenderer

from artsim.files.lessons import Picture
from artsim.gui.painting.markdown_lines import Type, plain_lines
from artsim.gui.painting.strips import Strip, paint_at, side_by_side, space, stacked
from artsim.gui.painting.theme import FONT, LIGHT, Theme

_LARGEST = QSize(2048, 2048)  # to which a photograph is reduced
_CAPTION = 15
_GAP = 20


def _colours(theme: Theme) -> list[QColor]:
    single = [value for value in vars(theme).values() if isinstance(value, QColor)]
    return [*single, *theme.bottom_up.stops, *theme.categories]


def _follows_theme(picture: Picture) -> bool:
    return picture.kind == "svg" and b"currentColor" in picture.content


@lru_cache(maxsize=32)
def _drawing(picture: Picture, theme: Theme) -> QSvgRenderer:
    svg = picture.content.decode()
    root = svg[: svg.index(">")]
    for name, value in ("font-family", FONT), ("fill", "currentColor"):
        if f' {name}="' not in root:
            svg = svg.replace("<svg", f'<svg {name}="{value}"', 1)
    theme = theme if _follows_theme(picture) else LIGHT
    twins = {light.name(): own.name() for light, own in zip(_colours(LIGHT), _colours(theme), strict=True)}
    svg = re.sub(r"#[0-9a-fA-F]{6}\b", lambda found: twins.get(found[0].lower(), found[0]), svg)
    return QSvgRenderer(QByteArray(svg.replace("currentColor", theme.ink.name()).encode()))


@lru_cache(maxsize=16)
def decoded(picture: Picture) -> QImage:
    """A PNG or a JPEG, the right way up. Any thread may do this ahead."""
    buffer = QBuffer()
    buffer.setData(picture.content)
    reader = QImageReader(buffer, picture.kind.encode())
    reader.setAutoTransform(True)
    size = reader.size()
    reader.setScaledSize(size.scaled(_LARGEST.boundedTo(size), Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()


def fitted_picture(picture: Picture, theme: Theme, width: float, height: float) -> Strip:
    source = _drawing(picture, theme) if picture.kind == "svg" else decoded(picture)
    own = source.viewBoxF().size() if isinstance(source, QSvgRenderer) else QSizeF(source.size())
    if own.isEmpty() or min(width, height) < 1:
        return Strip(0, 0)
    size = own.scaled(width, height, Qt.AspectRatioMode.KeepAspectRatio)
    rect = QRectF(0, 0, size.width(), size.height())

    def paint(painter: QPainter) -> None:
        painter.save()
        painter.setClipRect(rect.adjusted(-2, -2, 2, 2), Qt.ClipOperation.IntersectClip)
        if not _follows_theme(picture) and theme is not LIGHT:  # it was drawn for white paper
            painter.fillRect(rect, LIGHT.window)
        if isinstance(source, QSvgRenderer):
            source.render(painter, rect)
        else:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(rect, source)
        painter.restore()

    return Strip(rect.width(), rect.height(), paint)


def _centred(strip: Strip, width: float) -> Strip:
    return Strip(width, strip.height, lambda painter: paint_at(painter, strip, (width - strip.width) / 2, 0))


def gallery(
    pictures: Sequence[tuple[Picture, str]], theme: Theme, width: float, height: float
) -> tuple[Strip, float]:
    """With their captions, in as many columns as makes them largest. Also gives the area that they cover."""

    def in_columns(columns: int) -> tuple[Strip, float]:
        rows = -(-len(pictures) // columns)
        room = (width + _GAP) / columns - _GAP, (height + _GAP) / rows - _GAP
        cells = []
        area = 0.0
        for picture, words in pictures:
            caption = plain_lines(words, Type(_CAPTION, theme.muted, 0.5), room[0])
            gap = space(8 if words else 0)
            shown = fitted_picture(picture, theme, room[0], room[1] - caption.height - gap.height)
            area += shown.width * shown.height
            cells.append(stacked([_centred(shown, room[0]), gap, caption]))
        bands = [side_by_side(cells[k : k + columns], _GAP, 0.5) for k in range(0, len(cells), columns)]
        return stacked([part for band in bands for part in (space(_GAP), band)][1:]), area

    return max(map(in_columns, range(1, min(len(pictures), 6) + 1)), key=lambda each: each[1])
