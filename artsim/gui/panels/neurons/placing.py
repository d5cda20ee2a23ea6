"""Where the neurons are, for their own fields and for the synapses between them."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.arrays import Floats
from artsim.core.diagram.parts import Competition, Layer
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.picture import Picture
from artsim.gui.painting.rects import clamp, inset
from artsim.gui.panels.neurons.drawing import LAMP_LINE, Drawing

WIDE_LABELS, NARROW_LABELS = 100, 58  # the room for a layer's names, left of its neurons
VESSEL_LABELS = 62
_MOST_IN_A_SHEET = 64  # inputs. More are drawn as images.
_SMALLEST_NEURON = 9
_LONGEST_SHEET_ROW = 8


class Row(NamedTuple):
    """Neurons side by side."""

    xs: Floats
    y: float
    radius: float
    pitch: float
    labels: float = 0  # the room on their left


def lamp_line(rect: QRectF) -> float:
    return rect.top() + rect.height() * LAMP_LINE


def lamp_pitch(rect: QRectF) -> float:
    return clamp(rect.height() * 0.15, 14, 19)


def layer_row(d: Drawing, name: str) -> Row:
    """With complement coding, the halves stand a little apart."""
    layer = d.part(name, Layer)
    rect = d.rects[name]
    n = len(layer.activity)
    gap = 0.3 * (d.scene.cell_layout.halves - 1)
    labels = WIDE_LABELS if rect.width() - WIDE_LABELS >= 42 * (n + gap) else NARROW_LABELS
    room = rect.width() - labels - 6
    pitch = min(room / (n + gap), 68)
    places = np.arange(n) + gap * (np.arange(n) >= n / 2) - (n + gap - 1) / 2
    xs = rect.left() + labels + room / 2 + pitch * places
    radius = min(17, pitch / 2 - 1.5)
    if layer.lamps:
        y = lamp_line(rect) - lamp_pitch(rect) - 11 - radius
        return Row(xs, max(y, rect.top() + radius + 3), radius, pitch, labels)
    caption = 13 * has_captions(d)
    radius = min(radius, 15, (rect.height() - caption) / 2 - 3)
    return Row(xs, rect.center().y() - caption / 2, radius, pitch, labels)


def has_captions(d: Drawing) -> bool:
    """Whether a row's neurons need names under them."""
    return d.scene.cell_layout.shape is None or d.scene.cell_layout.halves == 2


def sheet_layout(d: Drawing) -> CellLayout:
    """Points have no grid, so their features are folded into rows."""
    layout = d.scene.cell_layout
    if layout.shape and not layout.is_row:
        return layout
    rows = math.ceil(layout.features / max(_LONGEST_SHEET_ROW, math.isqrt(layout.features)))
    return layout._replace(shape=(rows, math.ceil(layout.features / rows)))


def sheet(d: Drawing, name: str) -> Picture:
    """It is centred in its field, between the names and the magnifier."""
    rect = d.rects[name]
    layout = sheet_layout(d)
    centred = layout.fit(d.pen, inset(rect, WIDE_LABELS - 8, 5), 28)
    widest = layout.fit(d.pen, rect.adjusted(NARROW_LABELS, 5, -6, -5), 28)
    return widest if centred.cell_size < min(15, widest.cell_size) else centred


def shows_images(d: Drawing, name: str) -> bool:
    """Whether a layer has too many neurons to draw each."""
    return d.scene.cell_layout.features > _MOST_IN_A_SHEET or sheet(d, name).cell_size < _SMALLEST_NEURON


def competition_row(d: Drawing, name: str) -> Row:
    field = d.part(name, Competition)
    rect = d.rects[name]
    count = len(field.nodes)
    span = d.rects[field.vessels].adjusted(VESSEL_LABELS, 0, 0, 0) if field.vessels else inset(rect, 8, 0)
    pitch = min(span.width() / count, 200)
    xs = span.center().x() + pitch * (np.arange(count) - (count - 1) / 2)
    radius = min(20, max(pitch / 2 - 12, min(14, pitch / 2 - 5)), (rect.height() - 60) / 2)
    return Row(xs, rect.bottom() - radius - 7 - max(0, rect.height() - 100) / 3, radius, pitch)
