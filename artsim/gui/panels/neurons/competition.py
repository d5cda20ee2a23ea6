"""F2 as neurons: each with its sum, and the winner inhibiting the rest."""

import math
from dataclasses import replace

from PySide6.QtCore import QRectF

from artsim.core.diagram.figures import Tone
from artsim.core.diagram.parts import Competition, Node, Sum
from artsim.gui.painting.lettering import CENTRE, first_fitting, text_width
from artsim.gui.painting.rects import clamp, square
from artsim.gui.painting.theme import legible_on, mix
from artsim.gui.panels.neurons import placing
from artsim.gui.panels.neurons.crowd import paint_crowd
from artsim.gui.panels.neurons.drawing import SMALL, Drawing, choices

_LATERAL = "Lateral inhibition: the most active neuron silences all the others."


def paint_competition(d: Drawing, name: str, field: Competition) -> None:
    rect = d.rects[name]
    row = placing.competition_row(d, name)
    right = rect.right() - 10
    if field.crowd:
        strip = QRectF(rect.left() + rect.width() * 0.45, rect.top() + 5, rect.width() * 0.55 - 10, 18)
        right = paint_crowd(d, strip, field.crowd) - 8
    _paint_inhibition(d, field, row)
    working = _paint_sums(d, field, rect, row)
    d.heading(
        replace(field, remark=(*working, *choices(field.remark))), rect.left() + 10, rect.top() + 14, right
    )
    for node, x in zip(field.nodes, row.xs.tolist(), strict=True):
        _paint_neuron(d, node, x, row.y, row.radius)
        d.scene.explain(square(x, row.y, 2 * row.radius + 8), node.explanation, node.number)


def _paint_neuron(d: Drawing, node: Node, x: float, y: float, radius: float) -> None:
    pen = d.pen
    theme = d.theme
    assert node.number is not None
    is_active = node.tone is not Tone.IDLE
    own = theme.idle_bar if node.colour is None else theme.category(node.colour)
    if is_active:
        ring = d.colour(node.tone)
        pen.circle(x, y, radius + 3.5, theme.window, ring, 2.5 if node.tone is Tone.RESONANCE else 2)
    if node.is_barred:
        fill = theme.reset_tint if is_active else theme.window
    elif is_active:
        fill = (
            theme.resonance
            if node.tone is Tone.RESONANCE
            else mix(theme.window, own, 0.35 if node.colour is None else 1)
        )
    else:
        fill = mix(theme.window, own, 0.08 + 0.3 * node.activity * (node.colour is not None))
    pen.circle(x, y, radius, fill, own, 1.5, dash=node.colour is None and node.tone is not Tone.RESONANCE)
    if node.is_barred:
        _hatch(d, x, y, radius - 1)
    label = str(node.number + 1)
    size = 16 if text_width(label, 16, True) < 1.7 * radius > 24 else 12 if len(label) < 4 else SMALL
    colour = theme.muted if node.colour is None and not is_active else legible_on(fill)
    pen.text(x, y, label, size, colour, True, CENTRE)
    if node.number == d.scene.focus.category:
        pen.circle(x, y, radius + (7 if is_active else 3.5), None, theme.idle_bar, 1.5)


def _hatch(d: Drawing, x: float, y: float, radius: float) -> None:
    """With chords, since Qt's clipping to a circle is ragged."""
    colour = mix(d.theme.window, d.theme.reset, 0.5)
    slant = math.sqrt(0.5)
    for offset in range(-int(radius // 5) * 5, int(radius), 5):
        half = math.sqrt(max(0, radius**2 - offset**2))
        ends = [(x + (offset + along) * slant, y + (offset - along) * slant) for along in (-half, half)]
        d.pen.stroke(ends, colour, 1)


def _paint_inhibition(d: Drawing, field: Competition, row: placing.Row) -> None:
    """Each neuron inhibits the others. Only the winner's inhibition lasts."""
    theme = d.theme
    winner = field.winner
    xs = row.xs.tolist()
    reach = row.radius + 4.5
    if row.pitch - 2 * reach < 9:
        return
    for k in range(len(xs) - 1):
        left, right = xs[k] + reach, xs[k + 1] - reach
        for rightwards, y in ((True, row.y - 5), (False, row.y + 5)):
            route = [(left, y), (right, y)][:: 1 if rightwards else -1]
            if winner is not None and field.inhibition and (k >= winner) == rightwards:
                d.pen.wire(
                    route,
                    mix(theme.idle_wire, theme.ink, field.inhibition),
                    2,
                    True,
                    pulse=field.inhibition if field.nodes[winner].tone is Tone.LIVE else 1,
                )
            elif right - left > 30:
                d.pen.wire(route, theme.idle_wire, 1, inhibits=True, silent=True)
        d.scene.explain(QRectF(left, row.y - 10, right - left, 20), _LATERAL)
        if k == 0:
            d.write(
                (left + right) / 2,
                row.y - 15,
                ("lateral inhibition", "inhibition"),
                right - left - 6,
                SMALL,
                anchor=CENTRE,
            )


def _forms(total: Sum, node: Node) -> list[str]:
    """Ways to write what a neuron has added up so far, longest first."""
    if not total.total or not total.added:
        return list(choices(node.note)) if node.colour is None else []
    if total.added < 0.9:
        return [
            " + ".join(total.terms[: math.ceil(total.added * len(total.terms))]) + " + …" * bool(total.terms),
            "…",
        ]
    terms = " + ".join(total.terms)
    written = [f"({terms}) / {total.divisor}" if total.divisor else terms] if terms else []
    return [f"{form} = {total.total}" for form in (*written, *choices(total.brief)) if form] + [total.total]


def _paint_sums(d: Drawing, field: Competition, rect: QRectF, row: placing.Row) -> list[str]:
    """The winner's takes what room it needs, and the others what it leaves.

    If only the winner's total fits, this returns the longer forms, for the heading.
    """
    working = []
    theme = d.theme
    y = row.y - row.radius - 17
    xs = row.xs.tolist()
    winner = field.winner
    taken = QRectF()
    if winner is not None:
        node = field.nodes[winner]
        room = min(2 * row.pitch - 56, 2 * min(xs[winner] - rect.left(), rect.right() - xs[winner]) + 40)
        forms = _forms(field.sums[winner], node) or list(choices(node.note))
        text = first_fitting(max(room, row.pitch - 12), *forms, size=13, bold=True) or forms[-1]
        if text == field.sums[winner].total:
            working = [f"{choices(field.remark)[-1]}: {form}" for form in forms[:-1]]
        width = text_width(text, 13, True) + (14 if row.pitch > 50 else 6)
        x = clamp(xs[winner], rect.left() + width / 2 + 4, rect.right() - width / 2 - 4)
        taken = QRectF(x - width / 2, y - 11, width, 22)
        d.pen.box(taken, theme.window, d.colour(node.tone), 6, 1.5)
        d.pen.text(x, y, text, 13, d.colour(node.tone), True, CENTRE)
    for k, (node, total, x) in enumerate(zip(field.nodes, field.sums, xs, strict=True)):
        if k == winner:
            continue
        room = min(row.pitch - 4, 2 * (x - rect.left()) - 8, 2 * (rect.right() - x) - 8)
        if not taken.isEmpty():
            room = min(room, 2 * (abs(x - taken.center().x()) - taken.width() / 2 - 3))
        forms = _forms(total, node)
        is_out = node.colour is not None and bool(node.note)
        if is_out:
            forms = [f"{total.total} {choices(node.note)[0]}", *choices(node.note), total.total]
        size = 12 if row.pitch > 50 else SMALL
        d.write(x, y, tuple(forms), room, size, theme.reset if is_out else None, anchor=CENTRE)
    return working
