"""The angle or the distance between input and template, drawn to scale against what vigilance allows."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.numbers import format_distinct, subscript
from artsim.core.separation import Compared, Separation
from artsim.gui.painting.lettering import CENTRE, first_fitting
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import faded
from artsim.sim.steps import Phase

_CAPTION = 17  # its height
_NOUNS = {Compared.DIRECTIONS: "angle", Compared.DISTANCE: "distance"}


def paint_separation(pen: Pen, scene: Scene, area: QRectF) -> None:
    frame = scene.frame
    theme = pen.theme
    compared = frame.display.compares
    figure = area.adjusted(0, 0, 0, -_CAPTION)
    x, y = area.center().x(), area.bottom() - _CAPTION / 2 + 1
    pen.box(figure, theme.window, theme.hairline, 6)
    shown = frame.presentation
    j = frame.active
    if not (shown and frame.comparison and j is not None and shown.column(j).size):
        pen.text(x, y, _NOUNS[compared], colour=theme.muted, anchor=CENTRE)
        return
    found = frame.display.separation(shown.a, shown.column(j), frame.gauge.rho)
    is_angle = compared is Compared.DIRECTIONS
    with pen.layer(scene.during(Phase.MATCH, 0, 0.4), clip=figure):
        (_paint_angle if is_angle else _paint_distance)(pen, scene, figure.adjusted(5, 5, -5, -5), found, j)
    apart, allowed = format_distinct(found.apart, found.allowed or 0, 1 if is_angle else 2)
    apart += found.unit
    texts = f"{apart} apart", apart
    if is_angle and round(found.size, 2) != 1:  # the lengths count too
        texts = f"{apart}, length × {found.size:.2f}", f"{apart}, × {found.size:.2f}"
    text = first_fitting(area.width() + 4, *texts, bold=True)
    pen.text(x, y, text, 12, theme.verdict(frame.passed), True, CENTRE)
    limit = "" if found.allowed is None else f" Vigilance allows {allowed}{found.unit}, which is shaded."
    scene.explain(area, f"The {_NOUNS[compared]} between input and template is {apart}.{limit}")


def _paint_angle(pen: Pen, scene: Scene, area: QRectF, found: Separation, j: int) -> None:
    """Any two vectors lie in one plane, so the angle is true in any number of dimensions."""
    symbols = scene.frame.display.symbols
    colour = pen.category(j)
    widest = math.radians(min(90, max(found.apart, found.allowed or 0, 1)))
    radius = min(area.width() - 16, (area.height() - 14) / math.sin(widest))
    x = area.center().x() - (radius + 14) / 2
    y = area.center().y() + radius * math.sin(widest) / 2

    def at(degrees: float, length: float) -> tuple[float, float]:
        return x + length * math.cos(math.radians(degrees)), y - length * math.sin(math.radians(degrees))

    if found.allowed:
        edge = [at(degrees, radius) for degrees in np.linspace(0, min(found.allowed, 90), 16).tolist()]
        pen.polygon([(x, y), *edge], faded(colour, 0.2), None)
    arc = [at(degrees, radius * 0.5) for degrees in np.linspace(0, found.apart, 12).tolist()]
    pen.stroke(arc, pen.theme.verdict(scene.frame.passed), 1.5)
    for degrees, share, name, ink, lift in (
        (0, min(1, found.size), symbols.template + subscript(j + 1), colour, 3),
        (found.apart, 1 / max(1, found.size), symbols.input, pen.theme.ink, -3),
    ):
        tip = at(degrees, max(10, radius * share))
        pen.wire([(x, y), tip], ink, 2)
        pen.text(tip[0] + 3, tip[1] + lift * (1 + (found.apart < 8)), name, 11, bold=True)


def _paint_distance(pen: Pen, scene: Scene, area: QRectF, found: Separation, j: int) -> None:
    """The category is at the centre. The dashed circle is as far as vigilance allows."""
    colour = pen.category(j)
    allowed = found.allowed or 0
    radius = max(allowed, found.size, 1e-9)
    right = max(radius, found.apart)
    scale = min((area.width() - 8) / (radius + right), area.height() / 2 / radius)
    x = area.center().x() + (scale * (radius - right) - 8) / 2
    y = area.center().y()
    if found.allowed is None:
        pen.box(area, faded(colour, 0.14), radius=4)
    else:
        pen.circle(x, y, scale * allowed, faded(colour, 0.14), colour, 1, dash=True)
    pen.circle(x, y, max(2.5, scale * found.size), faded(colour, 0.5), colour)
    end = x + scale * found.apart
    pen.stroke([(x, y), (end, y)], pen.theme.verdict(scene.frame.passed), 1.5)
    pen.circle(x, y, 2.5, colour)
    pen.circle(end, y, 3.5, pen.theme.ink)
    pen.text(end + 2, y - 11, scene.frame.display.symbols.input, 11, bold=True, anchor=CENTRE)
