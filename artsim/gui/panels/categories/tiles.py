"""A template or a member as a small picture, with its caption."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from artsim.analysis.categories.overview import Overview
from artsim.core.arrays import Floats
from artsim.core.numbers import match_text
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.lettering import text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Focus, Hit, HitArea, Scene
from artsim.gui.painting.theme import Theme, luminance, mix, ramp
from artsim.gui.state.session import Session
from artsim.narration.naming import describe_input
from artsim.sim.frame import Frame

CAPTION = 20
_PALE = 0.3  # the luminance from which a colour needs more of itself to be seen


def light_share(colour: QColor, theme: Theme) -> float:
    """How much of a category's colour a pixel beyond the template has."""
    return 0.38 if abs(luminance(colour) - luminance(theme.window)) < 1 - _PALE else 0.3


def light_colour(colour: QColor, theme: Theme) -> QColor:
    return mix(theme.window, colour, light_share(colour, theme))


def template_levels(frame: Frame, j: int) -> Floats:
    """The template in the data's own layout, from 0 to 1. Its complement half is left out."""
    model = frame.model
    weights = model.top_down(frame.network.weights[:, j : j + 1])[0]
    levels = weights.reshape(1 + model.complement_coded, model.features, -1)[0].mean(axis=1)
    is_direction = model.compares_directions or frame.display.largest_top_down != 1
    return np.asarray(levels / (levels.max() or 1) if is_direction else levels)


def has_light_pixels(frame: Frame) -> bool:
    """Whether the template is the intersection of its members, and grey levels leave room to show that."""
    return frame.display.intersects and frame.data.is_binary


def counts_pixels(frame: Frame) -> bool:
    """Whether a match is the share of a member's pixels that the template has."""
    return has_light_pixels(frame) and frame.model.components == frame.data.features


def template_caption(frame: Frame, levels: Floats) -> str:
    is_bits = frame.display.intersects and bool(((levels == 0) | (levels == 1)).all())
    return f"{int(levels.sum()):,} on" if is_bits else "template"


def member_name(frame: Frame, source: int) -> str:
    experiment = frame.experiment
    return experiment.input_name(source) or f"#{experiment.input_number(source) or '+'}"


def member_match(frame: Frame, source: int, match: float) -> str:
    """Such as "13/18", or "0.72"."""
    if counts_pixels(frame):
        on = int(frame.experiment.inputs[source].sum())
        if abs(match * on - round(match * on)) < 1e-6:
            return f"{round(match * on)}/{on}"
    return match_text(match, frame.rho)


def paint_template(pen: Pen, frame: Frame, j: int, slot: QRectF) -> None:
    levels = template_levels(frame, j)
    off = mix(pen.theme.window, pen.theme.off, 0.6)
    CellLayout.of(frame.data).fit(pen, slot).paint(pen, levels, ramp(off, pen.category(j)))


def paint_member(pen: Pen, frame: Frame, j: int, source: int, slot: QRectF) -> None:
    colour = pen.category(j)
    levels = frame.data.scale.apply(frame.experiment.inputs[source]).astype(float)
    if has_light_pixels(frame):
        shared = np.minimum(levels, template_levels(frame, j))
        levels = shared + (levels - shared) * light_share(colour, pen.theme)
    layout = CellLayout.of(frame.data)
    off = mix(pen.theme.window, pen.theme.off, 0.6 * layout.is_wide)
    layout.fit(pen, slot, gaps=layout.is_wide).paint(pen, levels, ramp(off, colour))


def paint_caption(pen: Pen, line: QRectF, name: str, match: str, anchor: float) -> None:
    """The name gives way to the match."""
    match_width = text_width(match, 11) + 3
    name_width = min(text_width(name, 11, True), line.width() - match_width)
    if name_width < min(40, text_width(name, 11, True)):
        name, name_width = "", -3
    x = line.left() + anchor * (line.width() - name_width - match_width)
    y = line.center().y()
    pen.text(x, y, name, 11, bold=True, room=name_width + 0.5)
    pen.text(x + name_width + 3, y, match, 11, pen.theme.muted)


def add_member_link(session: Session, scene: Scene, rect: QRectF, overview: Overview, source: int) -> None:
    """A click selects the member's category, and shows the member in the editor."""
    frame = overview.frame
    j = int(frame.labels[source])
    row = source if source < frame.data.rows else session.view.selected_row
    select = partial(session.change_view, pinned=j, selected_row=row, sketch=None)
    hit = Hit(Focus(j), explanation=describe_input(frame, source), action=select)
    scene.hit_areas.append(HitArea(rect, lambda _: hit))
