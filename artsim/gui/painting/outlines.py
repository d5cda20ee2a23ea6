"""A cache of categories' outlines, which every frame needs and which can take milliseconds."""

from functools import lru_cache

import numpy as np

from artsim.core.arrays import Array
from artsim.core.display import display_of
from artsim.core.geometry import Axes, Outlines
from artsim.core.model import AnyModel

_LARGEST_KEY = 1 << 14  # bytes


def outlines_of(model: AnyModel, columns: Array, axes: Axes) -> Outlines | None:
    if not 0 < columns.nbytes <= _LARGEST_KEY:
        return display_of(model).outlines(columns, axes)
    return _remembered(model, columns.tobytes(), axes)


@lru_cache(maxsize=128)
def _remembered(model: AnyModel, columns: bytes, axes: Axes) -> Outlines | None:
    return display_of(model).outlines(
        np.frombuffer(columns, model.state_type).reshape(model.state_rows, -1), axes
    )
