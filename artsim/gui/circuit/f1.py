"""F1: input AND expectation, with what is left unmatched."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.arrays import Floats
from artsim.core.numbers import short, subscript
from artsim.gui import glossary
from artsim.gui.circuit.layout import SHORT_FIELD
from artsim.gui.drawing.pen import CENTRE, RIGHT, Pen, clamp, first_fitting, inset, square, text_width
from artsim.gui.drawing.pictures import Bars, Look, Picture, mark_cell
from artsim.gui.drawing.scene import Scene
from artsim.gui.drawing.theme import legible_on
from artsim.sim.steps import Phase

_LOUPE_CELLS = 9

Wiring = Callable[[tuple[float, float]], None]


class Term(NamedTuple):
    """One of the three vectors in "input AND expectation = F1"."""

    titles: tuple[str, ...]  # longest first
    values: Floats | None
    caption: str = ""
    opacity: float = 1
    offset: float = 0  # how far below its place it still is
    category: int | None = None
    unmatched: Floats | None = None
    top: float = 1  # the value that fills a cell


def _terms(scene: Scene) -> tuple[Term, Term, Term]:
    frame, symbols = scene.frame, scene.frame.model.symbols
    I = frame.presentation.I if frame.presentation else None
    risen, arrived = scene.during(Phase.PRESENT, 0.3, 1), scene.during(Phase.EXPECT)
    size = "" if I is None else frame.model.size_text(I)
    given = Term((f"input {symbols.input}", "input"), I, size, risen, (1 - risen) * 28)

    expected = Term(("expectation", "expects"), None, "" if I is None else "none yet")
    if frame.expectation is not None and frame.active is not None:
        name = f"{symbols.template}{subscript(frame.active + 1)}"
        titles, size = (f"expectation {name}", "expectation", name), frame.model.size_text(frame.expectation)
        expected = Term(
            titles,
            frame.expectation,
            size,
            arrived,
            (arrived - 1) * 28,
            frame.active,
            top=frame.model.largest_top_down,
        )

    result = Term(("F1",), I, "copies input" if frame.gain_on else "", scene.during(Phase.PRESENT, 0.6, 1))
    if frame.comparison:
        result = Term(
            ("F1",), frame.comparison.f1, frame.comparison.matched, unmatched=frame.comparison.unmatched
        )
    if scene.is_asking and frame.phase is Phase.RESONATE:  # F1 is what the template is about to become
        result = Term(("F1 = ?",), None)
    return given, expected, result


def paint_f1(pen: Pen, scene: Scene, area: QRectF, wire_to: Wiring) -> None:
    pen.box(area, pen.theme.panel, radius=10)
    scene.explain(area, glossary.F1)
    terms = _terms(scene)
    is_stacked = scene.look.is_row and (area.height() >= SHORT_FIELD or scene.look.shape)
    if area.height() < SHORT_FIELD:
        pen.text(area.left() + 10, area.top() + 16 if is_stacked else area.center().y(), "F1", 14, bold=True)
    (_paint_stacked if is_stacked else _paint_abreast)(pen, scene, area, terms, wire_to)


def _paint_term(pen: Pen, scene: Scene, picture: Picture, term: Term, with_numbers: bool = False) -> None:
    with pen.layer(0.55):
        picture.paint(pen, np.zeros(scene.look.components))
    if term.values is None:
        return
    with pen.layer(term.opacity):
        pen.painter.translate(0, pen.snap(term.offset))
        marked = scene.during(Phase.MATCH, 0, 0.4)
        levels = term.values if term.unmatched is None else term.values + term.unmatched * (1 - marked)
        picture.paint(pen, levels / term.top)
        if with_numbers:
            _paint_numbers(pen, scene, picture, term.values)
        if term.unmatched is not None:
            with pen.layer(marked):
                picture.mark_unmatched(pen, term.values, term.unmatched)
    scene.offer(pen, picture, term.titles[0].capitalize(), term.values, term.category)


def _paint_numbers(pen: Pen, scene: Scene, picture: Picture, values: Floats) -> None:
    if isinstance(picture, Bars):
        places = 3 if picture.cell_size >= 36 else 2
        for i, value in enumerate(values.tolist() if picture.cell_size >= 20 else ()):
            text = f"{value:.{places}f}"
            cell, text = (
                picture.cell(i),
                text
                if picture.cell_size >= 28
                else text.removeprefix("0")
                if value < 0.995
                else f"{value:.1f}",
            )
            pen.text(cell.center().x(), cell.bottom() + 8, text, 11, pen.theme.muted, anchor=CENTRE)
    elif scene.look.is_row and picture.cell_size >= 14:
        for i, value in enumerate(values.tolist()):
            text, centre = short(value, 1).replace("0.", "."), picture.cell(i).center()
            colour = legible_on(pen.theme.shades().colour(value)) if value else pen.theme.muted
            size = int(clamp(picture.cell_size * 0.5, 11, 16))
            pen.text(centre.x(), centre.y(), text, size, colour, bold=value > 0, anchor=CENTRE)


def _paint_missed(pen: Pen, scene: Scene, right: float, y: float, room: float) -> None:
    if (comparison := scene.frame.comparison) and comparison.missed:
        text = first_fitting(room - 18, comparison.missed, comparison.missed.split()[0], bold=True)
        with pen.layer(scene.during(Phase.MATCH, 0, 0.4)):
            pen.text(right, y, text, 12, pen.theme.reset, bold=True, anchor=RIGHT)
            mark_cell(pen, square(right - text_width(text, 12, True) - 11, y, 12))


def _paint_abreast(pen: Pen, scene: Scene, area: QRectF, terms: tuple[Term, ...], wire_to: Wiring) -> None:
    theme, operator = pen.theme, scene.frame.model.symbols.operator
    roomy, is_short = area.height() > 180, area.height() < SHORT_FIELD
    body = area.adjusted(34, 9, -6, -22) if is_short else area.adjusted(10, 34, -10, -62 if roomy else -42)
    gap = text_width(operator, 12, True) + 8
    width = (body.width() - 2 * gap) / 3
    slots = [QRectF(body.left() + k * (width + gap), body.top(), width, body.height()) for k in range(3)]
    pictures = [scene.look.fit(pen, slot) for slot in slots]

    if not is_short:
        pen.heading(area.left() + 12, area.top() + 18, "F1", "Comparison", slots[1].center().x() - 8)
        y = pictures[2].bounds.bottom() + 49 if roomy else area.top() + 18
        _paint_missed(pen, scene, area.right() - 12, y, area.width() / 2 - 24)
    wire_to((slots[1].center().x(), pictures[1].bounds.top() - 3))
    for term, slot, picture in zip(terms, slots, pictures, strict=True):
        _paint_term(pen, scene, picture, term)
        x, y = slot.center().x(), picture.bounds.bottom()
        pen.text(
            x,
            y + 14 - 3 * is_short,
            first_fitting(width + gap - 4, *term.titles, bold=True),
            bold=True,
            anchor=CENTRE,
        )
        pen.text(x, y + 31, term.caption * (not is_short), colour=theme.muted, anchor=CENTRE, room=width + 18)
    for slot, sign, size in ((slots[0], operator, 12), (slots[1], "=" if operator == "AND" else "→", 17)):
        with pen.layer(1 if scene.frame.expects else 0.4):
            pen.text(slot.right() + gap / 2, body.center().y(), sign, size, theme.muted, size < 15, CENTRE)
    if scene.focus.component is not None and pictures[0].cell_size < 8:
        for term, slot in zip(terms, slots, strict=True):
            _paint_loupe(pen, scene, term, slot, scene.focus.component)


def _paint_loupe(pen: Pen, scene: Scene, term: Term, slot: QRectF, component: int) -> None:
    """The pixels around the one that is pointed at, enlarged above the picture."""
    look = scene.look
    if term.values is None or look.shape is None or component >= look.components:
        return
    half, pixel = divmod(component, look.features)
    rows, columns = (
        np.arange(min(size, _LOUPE_CELLS))
        + int(clamp(centre - _LOUPE_CELLS // 2, 0, max(0, size - _LOUPE_CELLS)))
        for centre, size in zip(divmod(pixel, look.shape[1]), look.shape, strict=True)
    )
    picked = (
        half * look.features + np.minimum(rows[:, None] * look.shape[1] + columns, look.features - 1).ravel()
    )
    side = min(slot.width() + 20, 120)
    frame = square(slot.center().x(), slot.top() - side / 2 - 4, side)
    pen.box(frame, pen.theme.window, pen.theme.idle_wire, 8)
    picture = Look(len(picked), (len(rows), len(columns))).fit(pen, inset(frame, 6))
    picture.paint(pen, term.values[picked])
    if term.unmatched is not None:
        picture.mark_unmatched(pen, term.values[picked], term.unmatched[picked])
    pen.point_out(picture.cell(int(np.argmax(picked == component))))


def _paint_stacked(pen: Pen, scene: Scene, area: QRectF, terms: tuple[Term, ...], wire_to: Wiring) -> None:
    """Like a sum on paper, so that each component stands in a column."""
    theme, look, operator = pen.theme, scene.look, scene.frame.model.symbols.operator
    wide = area.width() > 320
    is_short = area.height() < SHORT_FIELD
    body = area.adjusted(128 if wide else 68, 5 if is_short else 34, -10, -5 if is_short else -10)
    as_bars = look.shape is None
    height = (
        body.height() / 3
        if as_bars
        else min(body.height() / 3, body.width() / look.components * look.halves + 12, 54)
    )
    top = body.center().y() - 1.5 * height
    slots = [QRectF(body.left(), top + k * height + 4 * (k == 2), body.width(), height - 4) for k in range(3)]
    numbers = 14 * (as_bars and look.fit(pen, body, 48).cell_size >= 20 and height >= 38)
    pictures = [look.fit(pen, slot.adjusted(0, 0, 0, -numbers), 48) for slot in slots]

    wire_to((area.left() + max(110, area.width() * 0.45), area.top() - 1))
    if not is_short:
        missed = scene.frame.comparison.missed if scene.frame.comparison else ""
        pen.heading(
            area.left() + 12,
            area.top() + 18,
            "F1",
            "Comparison",
            area.right() - 40 - text_width(missed, 12, True),
        )
        _paint_missed(pen, scene, area.right() - 12, area.top() + 18, area.width() - 60)
    bounds = pictures[2].bounds
    pen.box(QRectF(bounds.left(), slots[2].top() - 5, bounds.width() - 2, 1.5), theme.idle_bar)
    for term, picture, sign in zip(
        terms, pictures, ("", f"{operator} ", "= " if operator == "AND" else ""), strict=True
    ):
        _paint_term(pen, scene, picture, term, with_numbers=bool(numbers) or not as_bars)
        x, y = picture.bounds.left() - 8, picture.bounds.center().y()
        room = x - area.left() - (30 if is_short and not sign else 6)
        caption = first_fitting(room, term.caption, term.caption.split(" matched")[0], size=11) * (
            height >= 30
        )
        title = first_fitting(room, *(sign + title for title in term.titles), sign, bold=True)
        pen.text(x, y - 7 * bool(caption), title.strip(), bold=True, anchor=RIGHT)
        pen.text(x, y + 8, caption, 11, theme.muted, anchor=RIGHT)
