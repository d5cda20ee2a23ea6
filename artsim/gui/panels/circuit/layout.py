"""Where the parts of the circuit go."""

import math
from typing import NamedTuple, Self

from PySide6.QtCore import QRectF

from artsim.core.display import display_of
from artsim.core.model import AnyModel
from artsim.core.separation import Compared
from artsim.gui.painting.rects import clamp

SHORT_FIELD = 132  # a lower field has its name at the side, not in a heading


# The margin, the width of gain control and the gap between parts, by the least width of the circuit.
_SPACINGS = {560: (16, 64, 24), 390: (10, 40, 14), -1: (6, 0, 12)}


def teacher_height(model: AnyModel, height: float = math.inf) -> int:
    """What the map field, and ARTb above it if there is room, take from a circuit of that height."""
    if not model.teacher:
        return 0
    return 84 if model.teacher.artb and height >= 296 else 50


class Layout(NamedTuple):
    f2: QRectF
    f1: QRectF
    f0: QRectF
    gain: QRectF  # empty where the model has none, or there is no room for it
    orienting: QRectF
    teacher: QRectF  # empty without one

    @classmethod
    def of(cls, area: QRectF, model: AnyModel) -> Self:
        above = teacher_height(model, area.height())
        width, height = area.width(), max(area.height() - above, 150)
        margin, gain_width, gap = next(spacing for least, spacing in _SPACINGS.items() if width > least)
        if display_of(model).compares is not Compared.COMPONENTS:  # the 2/3 rule alone needs gain control
            gain_width = 0
        edge = 12 if height > 340 else 6
        tracking = 10 if model.teacher else 0  # the room for its wire, beside F2
        f0_height = clamp(height * 0.095, 24, 64)
        rise = clamp(height * 0.05, 13, 36)
        wires = clamp(height * 0.085, 22, 56)
        fields = height - 2 * edge - f0_height - rise - wires
        orienting_width = clamp(width * 0.26, 128 if width > 390 else 116, 220)

        teacher = QRectF(margin, edge, width - 2 * margin, max(0, above - 18))
        f2 = QRectF(margin, edge + above, teacher.width() - tracking, fields * 0.48)
        left = margin + gain_width + gap if gain_width else margin
        f1 = QRectF(left, f2.bottom() + wires, teacher.right() - orienting_width - gap - left, fields * 0.52)
        f0 = QRectF(left, f1.bottom() + rise, f1.width(), f0_height)
        gain_height = 62 if gain_width > 50 else 44
        gain = QRectF(margin, f1.center().y() - gain_height / 2, gain_width, gain_height)
        orienting = QRectF(teacher.right() - orienting_width, f1.top(), orienting_width, f1.height())
        if f1.height() < 184:
            orienting.setBottom(f0.bottom())
        return cls(f2, f1, f0, gain, orienting, teacher)
