"""One category's card in F2: its number, template, activation and state."""

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.arrays import Array, Floats
from artsim.core.numbers import exact
from artsim.core.search import Verdict
from artsim.gui import glossary
from artsim.gui.drawing.pen import CENTRE, RIGHT, Pen, first_fitting, inset, square, text_width
from artsim.gui.drawing.scene import Scene
from artsim.gui.drawing.theme import faded, mix
from artsim.sim.frame import NodeState
from artsim.sim.naming import prediction_name, quoted
from artsim.sim.steps import Phase

_FULL_WIDTH = 96


def bar_heights(scene: Scene) -> Floats:
    frame = scene.frame
    grown = 1 if scene.frame.step.attempt else scene.during(Phase.CHOOSE, 0.2, 0.75)
    return frame.model.bar_heights(frame.choices) * grown if len(frame.choices) else frame.choices


def activation(scene: Scene, j: int) -> str:
    frame, state = scene.frame, scene.frame.state(j)
    value = f", {frame.model.symbols.choice} = {exact(frame.choices[j])}" if j < len(frame.choices) else ""
    if frame.model.is_supervised() and j < frame.network.count:
        value += f", predicts {quoted(prediction_name(frame, frame.network, j))}"
    return f"Category {j + 1}{value}\n{glossary.NODE_STATES[state]}"


def paint_card(pen: Pen, scene: Scene, card: QRectF, j: int, weights: Floats) -> None:
    frame, theme, state = scene.frame, pen.theme, scene.frame.state(j)
    is_full, is_short = card.width() >= _FULL_WIDTH, card.height() < 100
    committed = j < frame.network.count
    waits = state is NodeState.UNCOMMITTED and not frame.model.competes
    scene.explain(card, activation(scene, j), j)
    _paint_border(pen, scene, card, j, state)

    head, foot = (23, 17) if is_short else (34, 28)
    y, size = card.top() + head / 2 + 2, 18 if is_short else 20
    badge_width = max(size, text_width(str(j + 1), 12, True) + 6)
    x = card.left() + 8 + badge_width / 2 if is_full else card.center().x()
    badge = pen.badge(x, y, j, committed, size)
    body = card.adjusted(9 if is_full else 6, head + 2, -9 if is_full else -6, -foot - 2)
    if j < len(frame.choices):
        with pen.layer(1 if frame.step.attempt else scene.during(Phase.CHOOSE, 0.4, 0.8)):
            if is_full:
                _paint_choice(pen, scene, card.right() - 9, y, card.right() - 13 - badge.right(), j)
            elif not is_short:
                pen.text(
                    x, body.bottom() - 3, f"{frame.choices[j]:.2f}", 11, bold=j == frame.active, anchor=CENTRE
                )
    if not is_full and not is_short:
        body.adjust(0, 0, 0, -14)

    if waits:
        track, slot = None, body
    elif is_full and body.height() > 24 and not (scene.look.shape and scene.look.is_row):
        track, slot = QRectF(body.right() - 16, body.top(), 13, body.height()), body.adjusted(0, 0, -22, 0)
    else:
        track, slot = QRectF(body.left(), body.bottom() - 7, body.width(), 7), body.adjusted(0, 0, 0, -12)
    if slot.height() >= 9:
        _paint_template(pen, scene, slot, j, weights, state)
    if track:
        _paint_bar(pen, scene, track, j, state)
    _paint_state(pen, scene, QRectF(card.left(), card.bottom() - foot, card.width(), foot), j, state)
    if j == scene.focus.category:
        pen.box(inset(card, -3), None, theme.ink, 11, 1.5)


def _paint_border(pen: Pen, scene: Scene, card: QRectF, j: int, state: NodeState) -> None:
    frame, theme = scene.frame, pen.theme
    committed = j < frame.network.count
    pen.box(card, theme.window if committed or state is NodeState.ACTIVE else None, radius=8)
    if state is NodeState.INHIBITED:
        pen.hatch(inset(card, 2), theme.hairline)
    pen.box(card, None, theme.hairline if committed else theme.idle_bar, 8, dash=not committed)
    if state is NodeState.ACTIVE:
        judged = min(scene.during(Phase.RESET), scene.during(Phase.RESONATE))
        with pen.layer(scene.during(Phase.CHOOSE, 0.7, 1)):
            colour = mix(theme.ink, theme.verdict(frame.passed), judged)
            pen.box(card, None, colour, 8, width=2, dash=not committed and not frame.passed)


def _paint_choice(pen: Pen, scene: Scene, right: float, y: float, room: float, j: int) -> None:
    frame, symbol = scene.frame, scene.frame.model.symbols.choice
    texts = [f"{symbol} = {frame.choices[j]:.2f}", f"{frame.choices[j]:.2f}"]
    if (shown := frame.presentation) and (fraction := frame.model.choice_text(shown.a, shown.column(j))):
        texts.insert(0, f"{symbol} = {fraction} = {texts[1]}")
    is_active = j == frame.active
    colour = pen.theme.muted if frame.state(j) is NodeState.INHIBITED else pen.theme.ink
    pen.text(right, y, first_fitting(room, *texts, bold=True), 12, colour, is_active, RIGHT)


def _paint_template(pen: Pen, scene: Scene, slot: QRectF, j: int, weights: Floats, state: NodeState) -> None:
    frame, theme = scene.frame, pen.theme
    if not paint_outline(pen, scene, slot, j, frame.network.weights[:, j : j + 1]):
        colours = {NodeState.INHIBITED: theme.idle_bar, NodeState.UNCOMMITTED: theme.hairline}
        colour = colours.get(state, theme.ink if j < frame.network.count else theme.hairline)
        picture = scene.look.fit(pen, slot, 22)
        picture.paint(pen, weights / frame.model.largest_top_down, theme.shades(colour))
        scene.offer(pen, picture, f"Category {j + 1}", weights, j)


def paint_outline(pen: Pen, scene: Scene, slot: QRectF, j: int, column: Array) -> bool:
    """A category in a small copy of the plane, if the data are points and the model has a shape for it."""
    outlines = None if scene.frame.data.is_patterns else scene.frame.model.outlines(column, scene.axes)
    if outlines is None:
        return False
    side = min(slot.width(), slot.height())
    plane = square(slot.center().x(), slot.center().y(), side)
    pen.box(plane, pen.theme.window if column.size else pen.theme.off, pen.theme.hairline, 2)
    for polygon in outlines.polygons:
        corners = (plane.left() + 2, plane.bottom() - 2) + polygon * (side - 4, 4 - side)
        with pen.layer(clip=plane):
            if np.ptp(corners, axis=0).max() < 4:
                x, y = corners.mean(axis=0).tolist()
                pen.circle(x, y, 2.5, pen.category(j))
            else:
                pen.polygon(corners.tolist(), faded(pen.category(j), 0.6), pen.category(j), 1.5)
    return True


def _paint_bar(pen: Pen, scene: Scene, track: QRectF, j: int, state: NodeState) -> None:
    theme, heights = pen.theme, bar_heights(scene)
    empty = 1 - (heights[j] if j < len(heights) else 0)
    upright = track.height() > track.width()
    bar = (
        track.adjusted(0, track.height() * empty, 0, 0)
        if upright
        else track.adjusted(0, 0, -track.width() * empty, 0)
    )
    if state is NodeState.INHIBITED:
        pen.box(bar, theme.window, theme.idle_bar, 3, dash=True)
        return
    pen.box(track, theme.off, radius=3)
    won = scene.during(Phase.CHOOSE, 0.7, 1) * (state is NodeState.ACTIVE)
    pen.box(bar, mix(theme.idle_bar, theme.ink, won), radius=3)


def _paint_state(pen: Pen, scene: Scene, foot: QRectF, j: int, state: NodeState) -> None:
    frame, theme = scene.frame, pen.theme
    x, y, size = foot.center().x(), foot.center().y(), 12 if foot.width() >= _FULL_WIDTH else 11
    if state is NodeState.ACTIVE and frame.passed is not None:
        is_wrong = frame.attempt and frame.attempt.verdict is Verdict.WRONG_CLASS
        was_new = frame.presentation and frame.presentation.search.is_new
        texts = (
            ("wrong class" if is_wrong else "active → reset", "reset")
            if not frame.passed
            else ("new category", "new")
            if was_new
            else ("resonates", "active")
        )
        with pen.layer(min(scene.during(Phase.RESET), scene.during(Phase.RESONATE)), clip=foot):
            pen.box(foot.adjusted(0, -10, 0, 0), theme.verdict(frame.passed), radius=8)
            text = first_fitting(foot.width() - 20, *texts, size=size, bold=True)
            pen.verdict(x, y, text, frame.passed, size, theme.window, CENTRE)
    elif state is NodeState.ACTIVE and scene.during(Phase.CHOOSE, 0.7, 1):
        pen.text(x, y, state, size, bold=True, anchor=CENTRE)
    elif state is NodeState.INHIBITED and foot.width() >= 76:
        pen.verdict(x, y, state, False, size, anchor=CENTRE)
    elif state is NodeState.AVAILABLE and frame.model.is_supervised():
        pen.text(
            x,
            y,
            f"→ {prediction_name(frame, frame.network, j)}",
            size,
            theme.muted,
            anchor=CENTRE,
            room=foot.width() - 6,
        )
    else:
        colour = theme.reset if state is NodeState.INHIBITED else theme.muted
        pen.text(
            x, y, NodeState.AVAILABLE if state is NodeState.ACTIVE else state, size, colour, anchor=CENTRE
        )
