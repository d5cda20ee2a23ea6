"""Every category as a dot in a strip, where there are too many for each to be a node."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.diagram.parts import Crowd
from artsim.gui.painting.images import image_of
from artsim.gui.painting.lettering import RIGHT, text_width
from artsim.gui.painting.scene import Focus, Hit, HitArea
from artsim.gui.painting.theme import mix
from artsim.gui.panels.neurons.drawing import SMALL, Drawing

_WIDEST_DOT, _NARROWEST_DOT = 11, 5


def paint_crowd(d: Drawing, room: QRectF, crowd: Crowd) -> float:
    """It stands at the right of the room, after its count. Returns where it begins."""
    count = len(crowd.activities)
    label = f"all {count:,}"
    pitch = min(_WIDEST_DOT, (room.width() - text_width(label, SMALL) - 5) / count)
    strip = QRectF(room.right() - pitch * count, room.top(), pitch * count, room.height())
    d.pen.text(strip.left() - 5, strip.center().y(), label, SMALL, d.theme.muted, anchor=RIGHT)
    (_paint_dots if pitch >= _NARROWEST_DOT else _paint_columns)(d, strip, crowd)
    for j in {d.scene.frame.active, d.scene.focus.category}:
        if j is not None and j < count:
            x = strip.left() + (j + 0.5) * pitch
            half = max(2.5, pitch / 2 + 1)
            d.pen.box(QRectF(x - half, strip.top(), 2 * half, strip.height()), None, d.theme.ink, 3)

    def hit_at(point: QPointF) -> Hit:
        j = min(count - 1, int((point.x() - strip.left()) / pitch))
        return Hit(Focus(j), f"Category {j + 1}")

    d.scene.hit_areas.append(HitArea(strip, hit_at))
    return strip.left() - 5 - text_width(label, SMALL)


def _paint_dots(d: Drawing, strip: QRectF, crowd: Crowd) -> None:
    """A dot is as large as its category is active, and one that was reset is a cross."""
    pitch = strip.width() / len(crowd.activities)
    y = strip.center().y()
    for j, activity in enumerate(crowd.activities.tolist()):
        x = strip.left() + (j + 0.5) * pitch
        if crowd.barred[j]:
            d.pen.cross(x, y, pitch * 0.6, d.theme.reset, 1.3)
        else:
            colour = mix(d.theme.panel, d.pen.category(j), 0.6 + 0.4 * activity)
            d.pen.circle(x, y, pitch * (0.24 + 0.2 * activity), colour)


def _paint_columns(d: Drawing, strip: QRectF, crowd: Crowd) -> None:
    """Each column of pixels shows the most active of its categories."""
    theme = d.theme
    count = len(crowd.activities)
    starts = np.linspace(0, count, min(count, max(1, int(strip.width()))), endpoint=False).astype(int)
    heights = np.maximum(np.maximum.reduceat(crowd.activities, starts), 0.1)
    colours = np.where(np.maximum.reduceat(crowd.barred, starts), theme.reset.rgba(), theme.idle_bar.rgba())
    levels = np.linspace(1, 0, 14)[:, None]
    d.pen.painter.drawImage(
        strip.adjusted(0, 2, 0, -2), image_of(((levels < heights) * colours).astype(np.uint32))
    )
