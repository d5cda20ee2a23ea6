"""Each kind of block as strips for a PDF."""

from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from artsim.core.arrays import Ints
from artsim.files.solution.blocks import Beside, Block, Equations, Grids, Heading, Paragraph, Table, Together
from artsim.gui.features.export.vector_images import embed_cells
from artsim.gui.features.report.drawings import formula_svg, grid_image, grid_svg, has_gaps, pixel_size
from artsim.gui.features.report.strips import HEIGHT, SMALL, TEXT, WIDTH, narrowed, words
from artsim.gui.features.report.table_strips import table_strips
from artsim.gui.painting.strips import Strip, rule, side_by_side, space, stacked
from artsim.gui.painting.theme import LIGHT
from artsim.gui.state.worker import Job, Pause

_HEADINGS = {1: (23, 0), 2: (18, 18), 3: (14, 13)}  # the size, and the space above
_GAP, _GRID_GAP = 24, 12
_NAME_WIDTH = 58
_LEAST_SHRINKING = 0.85  # by which blocks are reduced to stand side by side


def strips_of(block: Block, may_spread: bool = True) -> Job[list[Strip]]:
    yield Pause()
    match block:
        case Heading():
            return [_heading(block)]
        case Paragraph(text, is_remark):
            size, colour = (SMALL, LIGHT.muted) if is_remark else (TEXT, LIGHT.ink)
            return [stacked([words(text, size, colour=colour), space(5)])]
        case Equations(lines):
            return [stacked(part for name, latex in lines for part in (_equation(name, latex), space(9)))]
        case Table():
            return _captioned(block.caption, (yield from table_strips(block, may_spread)))
        case Grids():
            return _captioned(block.caption, _grids(block))
        case Together(blocks):
            return _together((yield from _each(blocks)))
        case Beside(blocks):
            return _beside((yield from _each(blocks)))
    raise TypeError(f"{type(block).__name__} stands only at the top of a document.")


def _each(blocks: list[Block]) -> Job[list[list[Strip]]]:
    laid_out = []
    for block in blocks:
        laid_out.append((yield from strips_of(block, may_spread=False)))
    return laid_out


def _together(laid_out: list[list[Strip]]) -> list[Strip]:
    """Somewhat reduced, if that lets them share a page."""
    strips = [strip for strips in laid_out for strip in strips]
    whole = stacked(strips)
    if whole.height * 0.7 > HEIGHT:
        return strips
    return [narrowed(whole, whole.width * HEIGHT / max(whole.height + 1, HEIGHT))]


def _beside(laid_out: list[list[Strip]]) -> list[Strip]:
    """Long blocks go on side by side, strip for strip. Without room, they follow each other."""
    widths = [stacked(strips).width for strips in laid_out]
    if (sum(widths) + _GAP * (len(widths) - 1)) * _LEAST_SHRINKING > WIDTH:
        return [strip for strips in laid_out for strip in strips]
    return [
        narrowed(
            side_by_side(
                [strip._replace(width=width) for strip, width in zip(row, widths, strict=True)], _GAP
            )
        )
        for row in zip_longest(*laid_out, fillvalue=space(0))
    ]


def _heading(heading: Heading) -> Strip:
    size, above = _HEADINGS[heading.level]
    parts = [space(above), words(heading.text, size, bold=True), space(3)]
    if heading.level == 2:
        parts += [rule(WIDTH, 1.2, LIGHT.ink), space(6)]
    return stacked(parts)._replace(leads=True)


def _captioned(caption: str, strips: list[Strip]) -> list[Strip]:
    if not caption:
        return strips
    return [stacked([words(caption, SMALL, True, LIGHT.muted), space(2), strips[0]]), *strips[1:]]


def _renderer(svg: bytes) -> QSvgRenderer:
    """In a PDF, Qt would outline every shape that has no stroke of its own."""
    return QSvgRenderer(QByteArray(svg.replace(b"<svg", b'<svg stroke="white" stroke-opacity="0"', 1)))


def _equation(name: str, latex: str) -> Strip:
    renderer = _renderer(formula_svg(latex))
    area = QRectF(renderer.viewBoxF())
    area.moveTo(0, 0)
    formula = Strip(area.width(), area.height(), lambda painter: renderer.render(painter, area))
    label = words(name, SMALL, True, LIGHT.muted)._replace(width=_NAME_WIDTH)
    return narrowed(side_by_side([label, formula], _GRID_GAP, align=0.5))


def _grids(grids: Grids) -> list[Strip]:
    """In as many lines as they need."""
    pictures = [
        stacked([words(label, SMALL, colour=LIGHT.muted), space(1), _grid(shades), space(7)])
        for label, shades in grids.pictures
    ]
    width = max(picture.width for picture in pictures)
    pictures = [picture._replace(width=width) for picture in pictures]
    across = max(1, int((WIDTH + _GRID_GAP) // (width + _GRID_GAP)))
    return [side_by_side(pictures[k : k + across], _GRID_GAP) for k in range(0, len(pictures), across)]


def _grid(shades: Ints) -> Strip:
    height, width = (side * pixel_size(shades) for side in shades.shape)
    return Strip(width, height, partial(_paint_grid, shades, QRectF(0, 0, width, height)))


def _paint_grid(shades: Ints, area: QRectF, painter: QPainter) -> None:
    if has_gaps(shades):
        _renderer(grid_svg(shades).encode()).render(painter, area)
    else:  # as shapes, a page of them takes a fifth of a second
        embed_cells(painter, area, grid_image(shades), sharpness=2)
