"""Where each category lies along each feature, in the data's own units."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from artsim.analysis.categories.members import Members
from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.display import display_of
from artsim.core.network import Network
from artsim.core.scale import Scale

_DIGITS = 13  # beyond these, a weight that is scaled back holds only rounding noise


class Shape(StrEnum):
    """What a model's weights say of a feature."""

    BOX = "box"
    BELL = "bell"  # a mean and a standard deviation
    OTHER = "other"  # nothing in the data's units, so the members stand in


@dataclass(frozen=True, eq=False)
class Ranges:
    """Each table has a row for each category and a column for each feature. NaN where nothing is known."""

    shape: Shape
    low: Floats  # a box's ends, or else the members' range
    high: Floats
    is_box: Array  # for each category. A young box under slow learning is inside out, and does not count.
    mean: Floats | None = None  # of bells
    sigma: Floats | None = None
    median: Floats | None = None  # of the members, for other shapes

    @property
    def bars(self) -> tuple[Floats, Floats]:
        """The ends that are drawn: for a bell, one σ to either side."""
        if self.mean is None or self.sigma is None:
            return self.low, self.high
        return self.mean - self.sigma, self.mean + self.sigma


def ranges_of(network: Network, members: Members, values: Array) -> Ranges:
    display = display_of(network.model)
    scale = network.scale
    low, high = members.ends(values)
    if ends := display.box_ends(network.weights):
        is_box = np.asarray((ends[0] <= ends[1] + TOLERANCE).all(axis=1))
        low[is_box] = _unscaled(ends[0], scale, low)[is_box]
        high[is_box] = _unscaled(ends[1], scale, high)[is_box]
        return Ranges(Shape.BOX, low, np.maximum(low, high), is_box)
    no_boxes = np.zeros(members.count, bool)
    if bells := display.means_and_sigmas(network.weights):
        return Ranges(
            Shape.BELL, low, high, no_boxes, scale.low + bells[0] * scale.span, bells[1] * scale.span
        )
    return Ranges(Shape.OTHER, low, high, no_boxes, median=members.medians(values))


def _unscaled(a: Floats, scale: Scale, members_end: Floats) -> Floats:
    """An end that a member defines is that member's value, exactly."""
    values = scale.low + a * scale.span
    largest = np.maximum(np.abs(scale.low), np.abs(scale.high))
    shift = 10.0 ** (_DIGITS - np.ceil(np.log10(largest))).clip(0, 300)
    rounded = np.rint(values * shift) / shift + 0.0
    return np.where(np.abs(values - members_end) <= largest * 10.0**-_DIGITS, members_end, rounded)
