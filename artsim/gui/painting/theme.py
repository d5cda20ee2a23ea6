"""Colours by their role. Blue and orange mean a verdict; selection and buttons are ink."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from PySide6.QtGui import QColor

from artsim.core.arrays import Array

FONT = "Inter"


class Ramp:
    """A colour scale from 0 to 1."""

    def __init__(self, *stops: QColor) -> None:
        self.stops = stops
        at = np.linspace(0, 1, len(stops))
        levels = np.linspace(0, 1, 256)
        channels = np.array([(stop.red(), stop.green(), stop.blue()) for stop in stops])
        red, green, blue = (
            np.interp(levels, at, channel).round().astype(np.uint32) for channel in channels.T
        )
        self._argb = 0xFF000000 | red << 16 | green << 8 | blue

    def argb(self, levels: Array) -> Array:
        return np.asarray(self._argb[(np.clip(levels, 0, 1) * 255.0 + 0.5).astype(np.uint8)])

    def colour(self, level: float) -> QColor:
        return QColor.fromRgba(int(self._argb[round(min(max(level, 0), 1) * 255)]))


@dataclass(frozen=True, eq=False)
class Theme:
    window: QColor
    panel: QColor
    hairline: QColor
    ink: QColor
    muted: QColor
    off: QColor
    idle_wire: QColor
    idle_bar: QColor
    resonance: QColor
    resonance_tint: QColor
    reset: QColor
    reset_tint: QColor
    plateau: QColor
    bottom_up: Ramp
    categories: tuple[QColor, ...]
    classes: tuple[QColor, ...]  # browns for the largest classes, so that none is taken for a category
    other_class: QColor

    def category(self, j: int) -> QColor:
        return self.categories[j % len(self.categories)]

    def class_colour(self, rank: int) -> QColor:
        """`rank` is the class's place by size, from 0."""
        return self.classes[rank] if 0 <= rank < len(self.classes) else self.other_class

    def territory_tints(self) -> Array:
        """The categories' colours as pale ARGB values, for shading regions."""
        return np.array([mix(self.window, colour, 0.22).rgba() for colour in self.categories], np.uint32)

    def verdict(self, passed: bool | None) -> QColor:
        return {None: self.ink, True: self.resonance, False: self.reset}[passed]

    def tint(self, passed: bool | None) -> QColor:
        return {None: self.panel, True: self.resonance_tint, False: self.reset_tint}[passed]

    def shades(self, full: QColor | None = None) -> Ramp:
        """From an off pixel to ink, or to another colour."""
        return ramp(self.off, full or self.ink)


def ramp(empty: QColor, full: QColor) -> Ramp:
    return _ramp(empty.rgb(), full.rgb())


@cache
def _ramp(empty: int, full: int) -> Ramp:
    return Ramp(QColor(empty), QColor(full))


def _colours(names: str) -> tuple[QColor, ...]:
    return tuple(map(QColor, names.split()))


# The light theme's first eight category colours are from Paul Tol's muted set.
LIGHT = Theme(
    window=QColor("#FFFFFF"),
    panel=QColor("#F5F7F9"),
    hairline=QColor("#DDE2E8"),
    ink=QColor("#1B2430"),
    muted=QColor("#566170"),
    off=QColor("#E4E8ED"),
    idle_wire=QColor("#A9B2BE"),
    idle_bar=QColor("#8A94A1"),
    resonance=QColor("#0072B2"),
    resonance_tint=QColor("#E5F1F8"),
    reset=QColor("#B84900"),  # dark enough for WCAG AA on its tint
    reset_tint=QColor("#FCEFE5"),
    plateau=QColor("#F6E7BE"),
    bottom_up=Ramp(*_colours("#F4F1FA #BEAEE0 #7C62B8 #3A2476")),
    categories=_colours(
        "#332288 #44AA99 #AA4499 #999933 #117733 #CC6677 #882255 #88CCEE "
        "#B98AE6 #116666 #E0B500 #7766CC #F59BBB #66BB55 #6699FF #5C5C00"
    ),
    classes=_colours("#463A35 #9B8373 #DCCAB4"),
    other_class=QColor("#A9B2BE"),
)
DARK = Theme(
    window=QColor("#14181F"),
    panel=QColor("#1D232C"),
    hairline=QColor("#323B47"),
    ink=QColor("#E9EDF2"),
    muted=QColor("#A7B1BE"),
    off=QColor("#2A323D"),
    idle_wire=QColor("#5C6776"),
    idle_bar=QColor("#7C8796"),
    resonance=QColor("#56B4E9"),
    resonance_tint=QColor("#12303F"),
    reset=QColor("#FF9147"),
    reset_tint=QColor("#3A2314"),
    plateau=QColor("#4A3F1E"),
    bottom_up=Ramp(*_colours("#221D33 #55438F #9A84D4 #E2D9F7")),
    categories=_colours(
        "#8877EE #66D9C2 #E59AE0 #D6D65C #3A9A55 #F2A0A0 #BB5580 #CCEBFF "
        "#9F5FC4 #1F9AA0 #E0B500 #B4B4FF #E8608F #8FDD7A #5577DD #8F8F2A"
    ),
    classes=_colours("#F0E2CF #B89577 #7A5B45"),
    other_class=QColor("#5C6776"),
)


def mix(start: QColor, end: QColor, share: float) -> QColor:
    return ramp(start, end).colour(share)


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def luminance(colour: QColor) -> float:
    """As WCAG defines it."""
    channels = (colour.redF(), colour.greenF(), colour.blueF())
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def legible_on(background: QColor) -> QColor:
    """Black or white, whichever has the higher contrast. That is never below 4.5."""
    return _legible_on(background.rgb())


@cache
def _legible_on(rgb: int) -> QColor:
    return QColor("#000000" if luminance(QColor(rgb)) > 0.179 else "#FFFFFF")
