"""One category's card in F2: its number, template, activation and state."""

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.arrays import Array, Floats
from artsim.core.numbers import exact
from artsim.gui.painting.lettering import CENTRE, RIGHT, first_fitting, text_width
from artsim.gui.painting.outlines import outlines_of
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset, square
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import faded, mix
from artsim.gui.panels import glossary
from artsim.gui.panels.circuit.card_layout import FULL_HEIGHT, FULL_WIDTH, arrange
from artsim.gui.panels.circuit.verdicts import is_join, is_wrong_class
from artsim.narration.naming import prediction_name, quoted
from artsim.narration.wording import wording_of
from artsim.sim.frame import Frame, NodeState
from artsim.sim.steps import Phase


def bar_heights(scene: Scene) -> Floats:
    frame = scene.frame
    grown = 1 if frame.step.attempt else scene.during(Phase.CHOOSE, 0.2, 0.75)
    return frame.display.bar_heights(frame.choices) * grown if len(frame.choices) else frame.choices


def activation(scene: Scene, j: int) -> str:
    frame = scene.frame
    state = frame.state(j)
    value = f", {frame.display.symbols.choice} = {exact(frame.choices[j])}" if j < len(frame.choices) else ""
    if frame.model.teacher and j < frame.network.count:
        value += f", predicts {quoted(prediction_name(frame, frame.network, j))}"
    return f"Category {j + 1}{value}\n{glossary.NODE_STATES[state]}"


def paint_card(pen: Pen, scene: Scene, card: QRectF, usual_width: float, j: int, weights: Floats) -> None:
    frame = scene.frame
    state = frame.state(j)
    size = 18 if card.height() < FULL_HEIGHT else 20
    badge_width = max(size, text_width(str(j + 1), 12, True) + 6)
    parts = arrange(
        card, usual_width, badge_width, scene.cell_layout.shape is not None and scene.cell_layout.is_wide
    )
    scene.explain_later(card, lambda: activation(scene, j), j)
    _paint_border(pen, scene, card, j, state)
    pen.badge(parts.badge.x(), parts.badge.y(), j, j < frame.network.count, size)
    if j < len(frame.choices):
        with pen.layer(1 if frame.step.attempt else scene.during(Phase.CHOOSE, 0.4, 0.8)):
            _paint_choice(pen, scene, parts.choice, j)
    if parts.template.height() >= 9:
        _paint_template(pen, scene, parts.template, j, weights, state)
    if not parts.bar.isEmpty() and (state is not NodeState.UNCOMMITTED or frame.model.competes):
        _paint_bar(pen, scene, parts.bar, j, state)
    if card.height() >= 40:
        _paint_state(pen, scene, parts.state, j, state)
    if j == scene.focus.category:
        pen.box(inset(card, -3), None, pen.theme.ink, 11, 1.5)


def _paint_border(pen: Pen, scene: Scene, card: QRectF, j: int, state: NodeState) -> None:
    frame = scene.frame
    theme = pen.theme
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


def _paint_choice(pen: Pen, scene: Scene, area: QRectF, j: int) -> None:
    frame = scene.frame
    symbol = frame.display.symbols.choice
    value = f"{scene.frame.choices[j]:.2f}"
    texts = [f"{symbol} = {value}", value, f"{frame.choices[j]:.1f}", f"{frame.choices[j]:.0f}"]
    shown = frame.presentation
    fraction = shown and wording_of(frame.model).choice_text(shown.a, shown.column(j))
    texts.insert(0, f"{symbol} = {fraction} = {value}" if fraction else f"{symbol} = {frame.choices[j]:.3f}")
    colour = pen.theme.muted if frame.state(j) is NodeState.INHIBITED else pen.theme.ink
    size = 12 if area.width() > 40 else 11
    text = first_fitting(area.width(), *texts, size=size, bold=True)
    pen.text(area.right(), area.center().y(), text, size, colour, j == frame.active, RIGHT)


def _paint_template(pen: Pen, scene: Scene, slot: QRectF, j: int, weights: Floats, state: NodeState) -> None:
    frame = scene.frame
    theme = pen.theme
    if not paint_outline(pen, scene, slot, j, frame.network.weights[:, j : j + 1]):
        colour = theme.idle_bar if state is NodeState.INHIBITED else theme.ink
        colour = colour if j < frame.network.count else mix(theme.off, theme.idle_wire, 0.5)
        picture = scene.cell_layout.fit(pen, slot, 22)
        picture.paint(pen, weights / scene.template_top, theme.shades(colour))
        scene.add_cell_values(pen, picture, f"Category {j + 1}", weights, j)


def paint_outline(pen: Pen, scene: Scene, slot: QRectF, j: int, column: Array) -> bool:
    """Paint a category on a small plane. Returns False for patterns, or a model without outlines."""
    outlines = None if scene.frame.data.is_patterns else outlines_of(scene.frame.model, column, scene.axes)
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
    theme = pen.theme
    heights = bar_heights(scene)
    empty = 1 - (heights[j] if j < len(heights) else 0)
    upright = track.height() > track.width()
    bar = (
        track.adjusted(0, track.height() * empty, 0, 0)
        if upright
        else track.adjusted(0, 0, -track.width() * empty, 0)
    )
    if state is NodeState.INHIBITED:
        if min(bar.width(), bar.height()) >= 4:  # less would be a stray dash
            pen.box(bar, theme.window, theme.idle_bar, 3, dash=True)
        return
    pen.box(track, theme.off, radius=3)
    won = scene.during(Phase.CHOOSE, 0.7, 1) if state is NodeState.ACTIVE else 0
    pen.box(bar, mix(theme.idle_bar, theme.ink, won), radius=3)


def _outcomes(frame: Frame) -> tuple[str, str]:
    """What became of the active category, at length and in short."""
    if not frame.passed:
        return "wrong class" if is_wrong_class(frame) else "active → reset", "reset"
    if is_join(frame):
        return "cluster joined", "joined"
    if frame.presentation and frame.presentation.search.is_new:
        return "new category", "new"
    return "resonates", "active"


def _paint_state(pen: Pen, scene: Scene, foot: QRectF, j: int, state: NodeState) -> None:
    frame = scene.frame
    theme = pen.theme
    x = foot.center().x()
    y = foot.center().y()
    size = 12 if foot.width() >= FULL_WIDTH else 11
    if state is NodeState.ACTIVE and frame.passed is not None:
        with pen.layer(min(scene.during(Phase.RESET), scene.during(Phase.RESONATE)), clip=foot):
            pen.box(foot.adjusted(0, -10, 0, 0), theme.verdict(frame.passed), radius=8)
            text = first_fitting(foot.width() - 20, *_outcomes(frame), size=size, bold=True)
            pen.verdict(x, y, text, frame.passed, size, theme.window, CENTRE)
    elif state is NodeState.ACTIVE and scene.during(Phase.CHOOSE, 0.7, 1):
        pen.text(x, y, state, size, bold=True, anchor=CENTRE)
    elif state is NodeState.INHIBITED and foot.width() >= 76:
        pen.verdict(x, y, state, False, size, anchor=CENTRE)
    elif state is NodeState.AVAILABLE and frame.model.teacher:
        prediction = f"→ {prediction_name(frame, frame.network, j)}"
        pen.text(x, y, prediction, size, theme.muted, anchor=CENTRE, room=foot.width() - 6)
    else:
        colour = theme.reset if state is NodeState.INHIBITED else theme.muted
        word = NodeState.AVAILABLE if state is NodeState.ACTIVE else state  # it has not won quite yet
        pen.text(x, y, word, size, colour, anchor=CENTRE)
