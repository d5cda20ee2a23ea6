"""The sum over each neuron of F2, written as fully as there is room for."""

import math

from PySide6.QtCore import QRectF

from artsim.core.diagram.parts import Competition, Node, Sum
from artsim.gui.painting.lettering import CENTRE, first_fitting, text_width
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.neurons import placing
from artsim.gui.panels.neurons.drawing import SMALL, Drawing, choices

_COMPLETE = 0.9  # the share of the terms from which the total is written
_WINNERS_SIZE = 13


def paint_sums(d: Drawing, field: Competition, rect: QRectF, row: placing.Row) -> list[str]:
    """The winner's takes what room it needs, and the others what it leaves.

    If only the winner's total fits, this returns its longer forms, for the heading.
    """
    y = row.y - row.radius - 17
    xs = row.xs.tolist()
    unwritten: list[str] = []
    box = None
    if (k := field.winner) is not None:
        node, total = field.nodes[k], field.sums[k]
        forms = _forms(total, node) or list(choices(node.note))
        room = min(2 * row.pitch - 56, 2 * _to_edge(xs[k], rect) + 40)
        text = first_fitting(max(room, row.pitch - 12), *forms, size=_WINNERS_SIZE, bold=True) or forms[-1]
        if text == total.total:
            unwritten = [f"{choices(field.remark)[-1]}: {form}" for form in forms[:-1]]
        half = text_width(text, _WINNERS_SIZE, True) / 2 + (7 if row.pitch > 50 else 3)
        x = clamp(xs[k], rect.left() + half + 4, rect.right() - half - 4)
        box = QRectF(x - half, y - 11, 2 * half, 22)
        d.pen.box(box, d.theme.window, d.colour(node.tone), 6, 1.5)
        d.pen.text(x, y, text, _WINNERS_SIZE, d.colour(node.tone), True, CENTRE)
    for node, total, x in zip(field.nodes, field.sums, xs, strict=True):
        if not node.is_active:
            reach = min(row.pitch / 2 - (6 if row.pitch > 70 else 2), _to_edge(x, rect) - 4)
            reach = min(reach, -_to_edge(x, box) - (7 if row.pitch > 70 else 2)) if box else reach
            _paint_rival(d, node, total, x, y, 2 * reach, 12 if row.pitch > 50 else SMALL)
    return unwritten


def _to_edge(x: float, rect: QRectF) -> float:
    """It is negative outside."""
    return min(x - rect.left(), rect.right() - x)


def _paint_rival(d: Drawing, node: Node, total: Sum, x: float, y: float, room: float, size: int) -> None:
    """With its note, such as why it is out of the search."""
    if node.colour is not None and node.note:
        notes = choices(node.note)
        forms = f"{total.total} {notes[0]}".strip(), *notes, total.total
        d.write(x, y, forms, room, size, d.theme.reset if node.is_out else d.theme.ink, anchor=CENTRE)
    else:
        d.write(x, y, tuple(_forms(total, node)), room, size, anchor=CENTRE)


def _forms(total: Sum, node: Node) -> list[str]:
    """Ways to write what a neuron has added up so far, longest first."""
    if not total.total or not total.added:
        return list(choices(node.note)) if node.colour is None else []
    if total.added < _COMPLETE:
        arrived = total.terms[: math.ceil(total.added * (len(total.terms) - 1))]
        return [" + ".join([*arrived, "…"]), "…"]
    terms = " + ".join(total.terms)
    if terms and total.divisor:
        terms = f"({terms}) / {total.divisor}"
    return [f"{form} = {total.total}" for form in (terms, *choices(total.brief)) if form] + [total.total]
