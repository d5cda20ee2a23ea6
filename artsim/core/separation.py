"""How far apart an input and a template are, for the models that do not compare them by components."""

from enum import Enum, auto
from typing import NamedTuple


class Compared(Enum):
    """What a model's match is made from."""

    COMPONENTS = auto()  # the smaller of input and weight, in each
    DIRECTIONS = auto()
    DISTANCE = auto()
    UNKNOWN = auto()  # a user's own match function


class Separation(NamedTuple):
    """An angle in degrees, or a distance."""

    apart: float
    allowed: float | None  # the most that passes vigilance. None if no single limit decides.
    size: float  # the category's radius or, for directions, the template's length over the input's
    unit: str = ""
