"""One neuron of a layer, and the lamps that show its three inputs."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from artsim.core.diagram.figures import Tone
from artsim.core.diagram.parts import Lamps, Layer
from artsim.gui.painting.lettering import CENTRE
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.theme import mix
from artsim.gui.panels.neurons.drawing import SMALL, Drawing

_NOTHING = 1e-6


def paint_neuron(d: Drawing, layer: Layer, i: int, x: float, y: float, radius: float) -> None:
    pen = d.pen
    theme = d.theme
    activity = float(layer.activity[i])
    lost = 0.0 if layer.lost is None else float(layer.lost[i])
    full = d.firing_colour(layer)
    if layer.is_graded:
        _paint_graded(d, layer, x, y, radius, activity, lost)
    elif lost > 0.5:
        pen.circle(x, y, radius, mix(full, theme.reset_tint, lost), theme.reset, 1.5 if radius > 8 else 1)
        pen.cross(x, y, radius * 0.75, theme.reset, max(1.3, radius / 7))
    else:
        fires = activity > 0.5
        has_digit = radius > 10
        outline = theme.idle_wire if has_digit and not fires else None
        pen.circle(x, y, radius, mix(theme.off, full, activity), outline)
        if has_digit:
            colour = theme.window if fires else theme.muted
            pen.text(x, y, str(int(fires)), 14 if radius > 13 else 12, colour, fires, CENTRE)


def _paint_graded(
    d: Drawing, layer: Layer, x: float, y: float, radius: float, activity: float, lost: float
) -> None:
    """It fills from below. What the expectation took away is orange."""
    pen = d.pen
    theme = d.theme
    full = d.firing_colour(layer)

    def depth(level: float) -> float:
        return 2 * radius * clamp(level / layer.top, 0, 1)

    def fill(level: float, colour: QColor) -> None:
        with pen.layer(clip=QRectF(x - radius, y + radius - depth(level), 2 * radius, depth(level))):
            pen.circle(x, y, radius, colour)

    pen.circle(x, y, radius, theme.window)
    if lost > _NOTHING:
        fill(activity + lost, mix(theme.window, theme.reset, 0.6))
    if activity > _NOTHING:
        fill(activity, full)
    if radius > 12.5:  # the number lies on whichever side of the surface is larger
        surface = y + radius - depth(activity)
        is_under = surface < y
        text = f"{activity:.0f}" if round(activity, 2) in (0, 1) else f"{activity:.2f}".removeprefix("0")
        place = max(y, surface + 6) if is_under else min(y, surface - 6)
        pen.text(x, place, text, SMALL, theme.window if is_under else theme.ink, True, CENTRE)
    pen.circle(x, y, radius, None, full if activity > _NOTHING else theme.idle_wire, 1.2 if radius > 9 else 1)


def paint_inputs(d: Drawing, layer: Layer, i: int, x: float, y: float, pitch: float, width: float) -> None:
    """A neuron's three lamps or two bars, in a stem whose middle is at y."""
    assert layer.lamps
    theme = d.theme
    stem = QRectF(x - width / 2, y - pitch - 22, width, 2 * pitch + 32)
    outline = theme.ink if layer.activity[i] > (_NOTHING if layer.is_graded else 0.5) else theme.idle_wire
    d.pen.box(stem, theme.window, outline, 5 if layer.is_graded else width / 2)
    if layer.is_graded:
        _paint_bars(d, layer.lamps, i, QRectF(x - width / 2 + 3, y - pitch - 7, width - 6, 2 * pitch + 13))
    else:
        _paint_lamps(d, layer.lamps, i, [(x, y + k * pitch) for k in (-1, 0, 1)], min(5.5, width / 3.6))


def _paint_lamps(d: Drawing, lamps: Lamps, i: int, places: list[tuple[float, float]], radius: float) -> None:
    """Top-down, gain and input, in that order."""
    theme = d.theme
    levels = float(lamps.expected[i]), lamps.gain, float(lamps.input[i])
    colours = d.colour(Tone.LIVE, lamps.category), theme.ink, theme.ink
    for (x, y), level, colour in zip(places, levels, colours, strict=True):
        d.pen.circle(
            x, y, radius, mix(theme.window, colour, level), colour if level > 0.5 else theme.idle_wire
        )


def _paint_bars(d: Drawing, lamps: Lamps, i: int, rect: QRectF) -> None:
    """The input, and beside it the weight, or gain control in its place."""
    theme = d.theme
    width = rect.width() / 2 - 1
    bars = (
        (0, float(lamps.input[i]), theme.ink),
        (1, lamps.gain, theme.idle_wire),
        (1, float(lamps.expected[i]), d.colour(Tone.LIVE, lamps.category)),
    )
    for place, level, colour in bars:
        if level > _NOTHING:
            height = max(1, rect.height() * min(level, 1))
            d.pen.box(
                QRectF(rect.left() + place * (width + 2), rect.bottom() - height, width, height), colour
            )
