"""A layer of neurons: a row of them, a sheet, or images where there are too many to draw each."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.diagram.figures import Tone, Words
from artsim.core.diagram.parts import Lamps, Layer
from artsim.core.numbers import exact
from artsim.gui.painting.lettering import CENTRE, text_width
from artsim.gui.painting.picture import Picture
from artsim.gui.painting.rects import inset
from artsim.gui.painting.scene import Focus, Hit, HitArea
from artsim.gui.painting.theme import mix
from artsim.gui.panels.neurons import placing
from artsim.gui.panels.neurons.drawing import SMALL, Drawing
from artsim.gui.panels.neurons.neuron import paint_inputs, paint_neuron

_MAGNIFIER = 92  # its width


def paint_layer(d: Drawing, name: str, layer: Layer) -> None:
    if layer.is_row:
        _paint_row(d, name, layer)
    elif not placing.shows_images(d, name):
        _paint_sheet(d, name, layer)
    elif layer.lamps:
        _paint_images(d, d.rects[name], layer, layer.lamps)
    else:
        picture = placing.sheet(d, name)
        _paint_image(d, picture, layer)
        _paint_names(d, d.rects[name], layer, picture.bounds.left())


def _describe(d: Drawing, layer: Layer, i: int) -> Hit:
    """Pointing at a neuron lights its column, and its synapse with the active category."""
    text = f"{layer.title}, {d.scene.component_title(i)}: {exact(layer.activity[i])}"
    if lamps := layer.lamps:
        text += f"\ninput {exact(lamps.input[i])}, gain {lamps.gain:.0f}, top-down {exact(lamps.expected[i])}"
    return Hit(Focus(lamps.category if lamps else None, i), text)


def _focused(d: Drawing, layer: Layer) -> int | None:
    i = d.scene.focus.component
    return i if i is not None and i < len(layer.activity) else None


def _paint_names(d: Drawing, rect: QRectF, layer: Layer, right: float) -> None:
    left = rect.left() + 10
    room = right - left - 2
    if layer.lamps:
        is_wide = room > 80
        d.heading(layer if is_wide else replace(layer, remark=""), left, rect.top() + 15, right)
        d.write(left, rect.top() + 31, layer.note if is_wide else layer.remark, room, SMALL)
        return
    lines = [words for words in (layer.remark, layer.note) if words]
    y = rect.center().y() - 8 * len(lines)
    d.pen.text(left, y, layer.title, 14, bold=True)
    for k, words in enumerate(lines, 1):
        d.write(left, y + 16 * k + 1, words, room, 12 if room > 60 else SMALL)


# A row


def _paint_row(d: Drawing, name: str, layer: Layer) -> None:
    rect = d.rects[name]
    row = placing.layer_row(d, name)
    xs = row.xs.tolist()
    _paint_names(d, rect, layer, xs[0] - row.radius)
    if layer.lamps:
        _paint_lamp_row(d, rect, row, layer, layer.lamps)
    for i, x in enumerate(xs):
        paint_neuron(d, layer, i, x, row.y, row.radius)
    if not layer.lamps and placing.has_captions(d):
        _paint_captions(d, row)
    if (lit := _focused(d, layer)) is not None:
        d.pen.circle(xs[lit], row.y, row.radius + 3, None, d.theme.ink, 2)

    columns = QRectF(xs[0] - row.pitch / 2, rect.top(), xs[-1] - xs[0] + row.pitch, rect.height())
    d.scene.hit_areas.append(
        HitArea(columns, lambda point: _describe(d, layer, int(np.argmin(abs(row.xs - point.x())))))
    )


def _paint_captions(d: Drawing, row: placing.Row) -> None:
    """A name under each neuron. Where that is too tight, one under each half."""
    layout = d.scene.cell_layout
    names = [layout.component_name(i) for i in range(layout.components)]
    if text_width(names[-1], SMALL) > row.pitch - 5:
        names = ["a", "1 − a"][: layout.halves]
    for name, xs in zip(names, np.split(row.xs, len(names)), strict=True):
        d.write(float(xs.mean()), row.y + row.radius + 8, name, row.pitch * len(xs), SMALL, anchor=CENTRE)


def _paint_lamp_row(d: Drawing, rect: QRectF, row: placing.Row, layer: Layer, lamps: Lamps) -> None:
    y = placing.lamp_line(rect)
    pitch = placing.lamp_pitch(rect)
    width = min(28 if layer.is_graded else 20, 2 * row.radius - (0 if layer.is_graded else 3))
    xs = row.xs.tolist()
    left = rect.left() + 10
    room = xs[0] - width / 2 - left - 6
    end = _name_inputs(d, layer, lamps, left, y, pitch, room)
    _paint_gain_wire(d, lamps, end, xs[0] - width / 2, y)
    d.pen.stroke([(xs[0], y), (xs[-1], y)], d.colour(Tone.live_if(lamps.gain > 0.5)), 1.2, lamps.gain <= 0.5)
    for i, x in enumerate(xs):
        paint_inputs(d, layer, i, x, y, pitch, width)


def _paint_gain_wire(d: Drawing, lamps: Lamps, left: float, right: float, y: float) -> None:
    is_on = lamps.gain > 0.5
    if right - left > 16:
        d.pen.wire([(left + 4, y), (right - 1, y)], d.colour(Tone.live_if(is_on)), silent=not is_on)


def _name_inputs(
    d: Drawing, layer: Layer, lamps: Lamps, left: float, y: float, pitch: float, room: float
) -> float:
    """Returns where the name of gain ends."""
    given, expected = lamps.symbols
    above: Words
    below: Words
    if not layer.is_graded:
        above = "top-down", expected
        below = "input", given
    elif text_width(f"right bar: {expected}", SMALL) <= room:
        above = f"left bar: {given}", f"{given} | {expected}"
        below = f"right bar: {expected}"
    else:
        above = f"{given} | {expected}"
        below = ""
    d.write(left, y - pitch, above, room, SMALL)
    d.write(left, y + pitch, below, room, SMALL)
    return d.write(left, y, "gain", room, SMALL)


# A sheet


def _paint_sheet(d: Drawing, name: str, layer: Layer) -> None:
    rect = d.rects[name]
    picture = placing.sheet(d, name)
    radius = picture.cell_size / 2 - (1 if picture.cell_size > 12 else 0.4)
    _paint_names(d, rect, layer, picture.bounds.left())
    if layer.lamps:
        y = placing.lamp_line(rect)
        _paint_gain_wire(
            d, layer.lamps, d.write(rect.left() + 10, y, "gain", 40, SMALL), picture.bounds.left(), y
        )
    for i in range(len(layer.activity)):
        centre = picture.cell(i).center()
        if layer.lamps and not layer.is_graded and radius >= 6.5:
            _paint_dotted_neuron(d, layer, layer.lamps, i, centre, radius)
        else:
            paint_neuron(d, layer, i, centre.x(), centre.y(), radius)
    if (lit := _focused(d, layer)) is not None:
        centre = picture.cell(lit).center()
        d.pen.circle(centre.x(), centre.y(), radius + 2, None, d.theme.ink, 2)
    _add_tooltips(d, picture, layer)
    room = rect.right() - picture.bounds.right()
    if layer.lamps and room >= _MAGNIFIER:
        left = picture.bounds.right() + (room - _MAGNIFIER) / 2
        _paint_magnifier(d, QRectF(left, rect.top(), _MAGNIFIER, rect.height()), layer, layer.lamps, picture)


def _paint_dotted_neuron(
    d: Drawing, layer: Layer, lamps: Lamps, i: int, centre: QPointF, radius: float
) -> None:
    """The lamps are dots inside it: top-down above, gain in the middle and the input below."""
    theme = d.theme
    x, y = centre.x(), centre.y()
    if layer.lost is not None and layer.lost[i] > 0.5:
        paint_neuron(d, layer, i, x, y, radius)
        return
    activity = float(layer.activity[i])
    full = d.firing_colour(layer)
    d.pen.circle(x, y, radius, mix(theme.off, full, activity))
    lit = theme.window if activity > 0.5 else theme.idle_bar
    for k, level in enumerate((lamps.expected[i], lamps.gain, lamps.input[i])):
        if level > 0.5:
            colour = (
                lit if k else mix(lit, d.colour(Tone.LIVE, lamps.category), 0.45 if activity > 0.5 else 1)
            )
            d.pen.circle(x, y + (k - 1) * radius * 0.54, radius * 0.22, colour)


def _add_tooltips(d: Drawing, picture: Picture, layer: Layer) -> None:
    def hit_at(point: QPointF) -> Hit:
        i = picture.at(point)
        return Hit() if i is None else _describe(d, layer, i)

    d.scene.hit_areas.append(HitArea(picture.bounds, hit_at))


def _paint_magnifier(d: Drawing, rect: QRectF, layer: Layer, lamps: Lamps, picture: Picture) -> None:
    """The neuron that is pointed at, or else one that has lost its input, or else one that has input."""
    i = _focused(d, layer)
    if i is None:
        i = int(np.argmax(lamps.input * (2 - lamps.expected)))
    pitch = 15
    x = rect.left() + 17
    y = rect.center().y() + 22
    centre = picture.cell(i).center()
    d.pen.stroke([(centre.x(), centre.y()), (x - 12, y - pitch - 27)], d.theme.idle_bar, 1, dash=True)
    paint_inputs(d, layer, i, x, y, pitch, 26 if layer.is_graded else 19)
    paint_neuron(d, layer, i, x, y - pitch - 26, 16)
    _name_inputs(d, layer, lamps, x + 15, y, pitch, rect.right() - x - 17)


# Images


def _paint_image(d: Drawing, picture: Picture, layer: Layer) -> None:
    levels = layer.activity / layer.top
    picture.paint(d.pen, levels, d.theme.shades(d.firing_colour(layer)))
    if layer.lost is not None:
        picture.mark_unmatched(
            d.pen, levels, np.where(layer.lost > (0.1 if layer.is_graded else 0.5), layer.lost, 0)
        )
    if (i := _focused(d, layer)) is not None:
        d.pen.highlight_cell(picture.cell(i))
    _add_tooltips(d, picture, layer)


def _paint_images(d: Drawing, rect: QRectF, layer: Layer, lamps: Lamps) -> None:
    """The three inputs side by side, and then what they make."""
    theme = d.theme
    has_magnifier = rect.width() > 4 * 64 + _MAGNIFIER
    body = rect.adjusted(8, 28, -(_MAGNIFIER if has_magnifier else 8), -20)
    end = d.heading(layer, rect.left() + 10, rect.top() + 15, body.right())
    d.write(end + 8, rect.top() + 15, layer.note, body.right() - end - 8, SMALL)
    width = body.width() / 4
    places = [QRectF(body.left() + k * width, body.top(), width, body.height()) for k in range(4)]
    pictures = [placing.sheet_layout(d).fit(d.pen, inset(place, 7, 0)) for place in places]
    inputs = (
        (lamps.input, theme.ink),
        (np.full(len(lamps.input), lamps.gain), theme.idle_bar),
        (lamps.expected, d.colour(Tone.LIVE, lamps.category)),
    )
    for picture, (levels, colour), sign in zip(pictures, inputs, "++→", strict=False):
        picture.paint(d.pen, levels, theme.shades(colour))
        _add_tooltips(d, picture, layer)
        if not layer.is_graded:
            x = picture.bounds.center().x() + width / 2
            d.pen.text(x, picture.bounds.center().y(), sign, SMALL, theme.muted, anchor=CENTRE)
    _paint_image(d, pictures[-1], layer)
    captions = ("input",), ("gain",), ("top-down", lamps.symbols[1]), ("activity", "F1")
    for picture, words in zip(pictures, captions, strict=True):
        d.write(picture.bounds.center().x(), picture.bounds.bottom() + 10, words, width, SMALL, anchor=CENTRE)
    if has_magnifier:
        _paint_magnifier(
            d, QRectF(body.right(), rect.top(), _MAGNIFIER, rect.height()), layer, lamps, pictures[-1]
        )
