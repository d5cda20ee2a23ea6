"""What an estimator has learned, and how its scale follows a stream."""

from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array
from artsim.core.choosing import OUT_OF_RANGE
from artsim.core.errors import InputError
from artsim.core.model import AnyModel
from artsim.core.scale import Scale


class State(NamedTuple):
    model: AnyModel
    scale: Scale
    weights: Array | None

    def widened(self, rows: Array) -> "State":
        """The same categories in a scale that also holds these rows. Raises InputError if that is needed
        but the model's weights cannot be rescaled.
        """
        model, scale, weights = self
        wider = scale.widened(rows)
        if weights is None or wider is scale:
            return self
        with np.errstate(all="ignore"):
            rescaled = model.rescaled(weights, scale.rescaling_to(wider))
        if rescaled is not None and np.isfinite(rescaled).all():
            return State(model, wider, rescaled)
        _, marks = model.encode(scale.apply(rows))
        is_outside = (marks == OUT_OF_RANGE) | scale.guesses_span_for(rows)
        if is_outside.any():
            raise InputError(
                f"X[{np.argmax(is_outside)}] lies outside the range of the rows so far, and {model.title} "
                "cannot widen its scale to hold it. Nothing of this batch was learned. "
                "Start again with bounds=(low, high) that cover the whole stream."
            )
        return self


def widened_artb(model: AnyModel, weights: Array, scale: Scale, wider: Scale) -> Array | None:
    """ARTb's intervals of a continuous target, in a scale that may have widened."""
    if wider is scale:
        return weights
    assert model.teacher
    assert model.teacher.artb
    return model.teacher.artb(model.parameters, 1, True).rescaled(weights, scale.rescaling_to(wider))
