"""F1: input AND expectation with what is left unmatched, or the angle or distance between the two."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.arrays import Floats
from artsim.core.display import display_of
from artsim.core.numbers import short, subscript
from artsim.core.separation import Compared
from artsim.gui.painting.bars import Bars
from artsim.gui.painting.grid import mark_cell
from artsim.gui.painting.lettering import CENTRE, RIGHT, first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.picture import Picture
from artsim.gui.painting.rects import clamp, square
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import legible_on
from artsim.gui.panels import glossary
from artsim.gui.panels.circuit.layout import SHORT_FIELD
from artsim.gui.panels.circuit.loupe import paint_loupe
from artsim.gui.panels.circuit.separation import paint_separation
from artsim.narration.phrases import match_words
from artsim.narration.wording import Caption, wording_of
from artsim.sim.steps import Phase

_TRAVEL = 28  # how far a vector slides on its way into F1

Wiring = Callable[[tuple[float, float]], None]


class Term(NamedTuple):
    """One of the vectors in "input AND expectation = F1"."""

    titles: tuple[str, ...]  # longest first
    values: Floats | None
    caption: str = ""
    opacity: float = 1
    offset: float = 0  # how far below its place it still is
    category: int | None = None
    unmatched: Floats | None = None
    top: float = 1  # the value that fills a cell
    brief_caption: str = ""


def _operator(scene: Scene) -> str:
    return "AND" if scene.frame.display.intersects else "vs"


def _input_term(scene: Scene) -> Term:
    shown = scene.frame.presentation
    model = scene.frame.model
    titles = f"input {display_of(model).symbols.input}", "input"
    if not shown:
        return Term(titles, None)
    risen = scene.during(Phase.PRESENT, 0.3, 1)
    return Term(
        titles,
        shown.I,
        wording_of(model).size_text(shown.I),
        risen,
        (1 - risen) * _TRAVEL,
        top=scene.input_top,
    )


def _expectation_term(scene: Scene) -> Term:
    frame = scene.frame
    weights = frame.expectation
    j = frame.active
    if weights is None or j is None:
        return Term(("expectation", "expects"), None, "none yet" if frame.presentation else "")
    name = frame.display.symbols.template + subscript(j + 1)
    arrived = scene.during(Phase.EXPECT)
    titles = (f"expectation {name}", "expectation", name)
    caption = wording_of(frame.model).size_text(weights)
    return Term(titles, weights, caption, arrived, (arrived - 1) * _TRAVEL, j, top=scene.template_top)


def _result_term(scene: Scene) -> Term:
    frame = scene.frame
    top = scene.input_top
    if scene.is_asking and frame.phase is Phase.RESONATE:  # F1 is what the template is about to become
        return Term(("F1 = ?",), None)
    if (compared := frame.comparison) and (words := match_words(frame)):
        full, brief = words.matched
        return Term(("F1",), compared.f1, full, unmatched=compared.unmatched, top=top, brief_caption=brief)
    I = frame.presentation.I if frame.presentation else None
    if frame.expects:  # in full, the copy would read as the result of the AND
        return Term(("F1",), I, "not yet", 1 - 0.75 * scene.during(Phase.EXPECT), top=top)
    caption = "copies input" if frame.gain_on else ""
    return Term(("F1",), I, caption, scene.during(Phase.PRESENT, 0.6, 1), top=top)


def paint_f1(pen: Pen, scene: Scene, area: QRectF, wire_to: Wiring) -> None:
    pen.box(area, pen.theme.panel, radius=10)
    scene.explain(area, glossary.F1)
    terms = [_input_term(scene), _expectation_term(scene)]
    compared = scene.frame.display.compares
    if compared is Compared.COMPONENTS:
        terms.append(_result_term(scene))
    elif compared is not Compared.UNKNOWN:
        side = min(area.width() * 0.34, area.height() * 1.1)
        paint_separation(pen, scene, area.adjusted(area.width() - side - 8, 8, -8, -4))
        area = area.adjusted(0, 0, -side - 6, 0)
    is_stacked = scene.cell_layout.is_wide and (area.height() >= SHORT_FIELD or scene.cell_layout.shape)
    if area.height() < SHORT_FIELD:
        pen.text(area.left() + 10, area.top() + 16 if is_stacked else area.center().y(), "F1", 14, bold=True)
    (_paint_stacked if is_stacked else _paint_side_by_side)(pen, scene, area, terms, wire_to)


def _paint_term(pen: Pen, scene: Scene, picture: Picture, term: Term, with_numbers: bool = False) -> None:
    with pen.layer(0.55):
        picture.paint(pen, np.zeros(scene.cell_layout.components))
    if term.values is None:
        return
    with pen.layer(term.opacity):
        pen.painter.translate(0, pen.snap(term.offset))
        marked = scene.during(Phase.MATCH, 0, 0.4)
        levels = term.values if term.unmatched is None else term.values + term.unmatched * (1 - marked)
        picture.paint(pen, levels / term.top)
        if with_numbers:
            _paint_numbers(pen, scene, picture, term, term.values)
        if term.unmatched is not None:
            with pen.layer(marked):
                picture.mark_unmatched(pen, term.values, term.unmatched)
    scene.add_cell_values(pen, picture, term.titles[0].capitalize(), term.values, term.category)


def _under_bar(value: float, width: float) -> str:
    if width >= 28:
        return f"{value:.3f}" if width >= 36 else f"{value:.2f}"
    return f"{value:.2f}".removeprefix("0") if value < 0.995 else f"{value:.1f}"


def _paint_numbers(pen: Pen, scene: Scene, picture: Picture, term: Term, values: Floats) -> None:
    if isinstance(picture, Bars):
        for i, value in enumerate(values.tolist()):
            cell = picture.cell(i)
            text = _under_bar(value, picture.cell_size)
            pen.text(cell.center().x(), cell.bottom() + 8, text, 11, pen.theme.muted, anchor=CENTRE)
    elif scene.cell_layout.is_row and picture.cell_size >= 14:
        size = int(clamp(picture.cell_size * 0.5, 11, 16))
        for i, value in enumerate(values.tolist()):
            text = short(value, 1).replace("0.", ".")
            centre = picture.cell(i).center()
            colour = legible_on(pen.theme.shades().colour(value / term.top)) if value else pen.theme.muted
            pen.text(centre.x(), centre.y(), text, size, colour, bold=value > 0, anchor=CENTRE)


def _missed(scene: Scene) -> Caption | None:
    words = match_words(scene.frame)
    return words.missed if words and scene.frame.display.compares is Compared.COMPONENTS else None


def _paint_missed(pen: Pen, scene: Scene, right: float, y: float, room: float) -> None:
    if missed := _missed(scene):
        text = first_fitting(room - 18, *missed, bold=True)
        with pen.layer(scene.during(Phase.MATCH, 0, 0.4)):
            pen.text(right, y, text, 12, pen.theme.reset, bold=True, anchor=RIGHT)
            mark_cell(pen, square(right - text_width(text, 12, True) - 11, y, 12))


def _paint_side_by_side(pen: Pen, scene: Scene, area: QRectF, terms: list[Term], wire_to: Wiring) -> None:
    theme = pen.theme
    operator = _operator(scene)
    roomy = area.height() > 180
    is_short = area.height() < SHORT_FIELD
    body = area.adjusted(34, 9, -6, -22) if is_short else area.adjusted(10, 34, -10, -62 if roomy else -42)
    gap = text_width(operator, 12, True) + 10
    width = (body.width() + gap) / len(terms) - gap
    slots = [
        QRectF(body.left() + k * (width + gap), body.top(), width, body.height()) for k in range(len(terms))
    ]
    pictures = [scene.cell_layout.fit(pen, slot) for slot in slots]

    if not is_short:
        pen.heading(area.left() + 12, area.top() + 18, "F1", "Comparison", slots[1].center().x() - 8)
        y = pictures[-1].bounds.bottom() + 49 if roomy else area.top() + 18
        _paint_missed(pen, scene, area.right() - 12, y, area.width() / 2 - 24)
    wire_to((slots[1].center().x(), pictures[1].bounds.top() - 3))
    for term, slot, picture in zip(terms, slots, pictures, strict=True):
        _paint_term(pen, scene, picture, term)
        x, y = slot.center().x(), picture.bounds.bottom()
        title = first_fitting(width + gap - 4, *term.titles, bold=True)
        pen.text(x, y + (11 if is_short else 14), title, bold=True, anchor=CENTRE)
        if not is_short:
            pen.text(x, y + 31, term.caption, colour=theme.muted, anchor=CENTRE, room=width + 18)
    signs = (operator, 12), ("=" if scene.frame.display.intersects else "→", 17)
    for slot, (sign, size) in zip(slots[:-1], signs, strict=False):
        with pen.layer(1 if scene.frame.expects else 0.4):
            pen.text(slot.right() + gap / 2, body.center().y(), sign, size, theme.muted, size < 15, CENTRE)
    if pictures[0].cell_size < 8:
        for term, slot in zip(terms, slots, strict=True):
            if term.values is not None:
                paint_loupe(pen, scene, slot, term.values / term.top, term.unmatched)


def _paint_stacked(pen: Pen, scene: Scene, area: QRectF, terms: list[Term], wire_to: Wiring) -> None:
    """The vectors one above another, so that each component has a column."""
    theme = pen.theme
    cell_layout = scene.cell_layout
    operator = _operator(scene)
    is_short = area.height() < SHORT_FIELD
    as_bars = cell_layout.shape is None
    titles_width = 128 if area.width() > 320 and cell_layout.components <= 24 else 68
    body = area.adjusted(titles_width, 5, -10, -5) if is_short else area.adjusted(titles_width, 34, -10, -10)
    height = body.height() / len(terms)
    if not as_bars:
        height = min(height, max(cell_layout.fit(pen, body, 48).bounds.height() + 12, 34), 54)
    top = body.center().y() - len(terms) / 2 * height
    slots = [QRectF(body.left(), top + y, body.width(), height - 4) for y in (0, height, 2 * height + 4)]
    slots = slots[: len(terms)]
    has_figures = as_bars and cell_layout.fit(pen, body, 48).cell_size >= 20 and height >= 34
    pictures = [cell_layout.fit(pen, slot.adjusted(0, 0, 0, -14 if has_figures else 0), 48) for slot in slots]
    wire_to((area.left() + max(min(110, area.width() - 20), area.width() * 0.45), area.top() - 1))
    if not is_short:
        missed = words.full if (words := _missed(scene)) else ""
        heading_end = area.right() - 40 - text_width(missed, 12, True)
        pen.heading(area.left() + 12, area.top() + 18, "F1", "Comparison", heading_end)
        _paint_missed(pen, scene, area.right() - 12, area.top() + 18, area.width() - 60)
    for result, slot in zip(pictures[2:], slots[2:], strict=True):
        pen.box(QRectF(result.bounds.left(), slot.top() - 5, result.bounds.width() - 2, 1.5), theme.idle_bar)
    signs = "", f"{operator} ", "= " if scene.frame.display.intersects and scene.frame.comparison else ""
    for term, picture, sign in zip(terms, pictures, signs, strict=False):
        _paint_term(pen, scene, picture, term, with_numbers=has_figures or not as_bars)
        x, y = picture.bounds.left() - 8, picture.bounds.center().y()
        room = x - area.left() - (30 if is_short and not sign else 6)
        title = first_fitting(room, *(sign + title for title in term.titles), sign, bold=True)
        caption = first_fitting(room, term.caption, term.brief_caption, size=11)
        if caption and height >= 30:
            pen.text(x, y + 8, caption, 11, theme.muted, anchor=RIGHT)
            y -= 7
        pen.text(x, y, title.strip(), bold=True, anchor=RIGHT)
