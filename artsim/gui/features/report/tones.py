"""The colours of a table's rows. Paper is always light."""

from typing import NamedTuple

from PySide6.QtGui import QColor

from artsim.files.solution.blocks import Tone
from artsim.gui.painting.theme import LIGHT


class Colours(NamedTuple):
    text: QColor
    ground: QColor


TONES = {
    Tone.PLAIN: Colours(LIGHT.ink, LIGHT.window),
    Tone.RESET: Colours(LIGHT.ink, LIGHT.reset_tint),
    Tone.RESONANCE: Colours(LIGHT.ink, LIGHT.resonance_tint),
    Tone.CHANGED: Colours(LIGHT.ink, LIGHT.bottom_up.colour(0.06)),
    Tone.UNUSED: Colours(LIGHT.muted, LIGHT.window),
}
