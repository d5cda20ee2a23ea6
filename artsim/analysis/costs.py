"""The features that keep an input from matching a category."""

from typing import NamedTuple

import numpy as np

from artsim.analysis.categories.units import units_of
from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.display import AnyDisplay, display_of
from artsim.core.model import AnyModel
from artsim.sim.dataset import Dataset
from artsim.sim.feature_names import FeatureName

_LEAST_SHARE = 0.2  # of the costliest feature's cost, for another to be named


class Cost(NamedTuple):
    feature: int
    name: FeatureName
    share: float  # of the whole mismatch
    value: str  # the input's, in the data's units
    expected: str  # "33.1–46.1" or "38.8 ± 2.7"; "" if the weights do not say it in the data's units

    @property
    def text(self) -> str:
        """Such as "bill length 50.1 mm (expected 33.1–46.1)"."""
        stated = " ".join(filter(None, (self.name.before_value, self.value, self.name.unit)))
        return f"{stated} (expected {self.expected})" if self.expected else stated


def feature_costs(display: AnyDisplay, a: Array, column: Array) -> Floats:
    """For each feature, how badly it fits. A box's own size is no fault of the input, and is left out."""
    model = display.model
    if ends := display.box_ends(column):
        low, high = np.sort([ends[0][0], ends[1][0]], axis=0)
        return np.asarray(np.maximum(np.maximum(low - a, a - high), 0))
    if bells := display.means_and_sigmas(column):
        return np.asarray(((a - bells[0][0]) / bells[1][0]) ** 2)
    by_component = display.misfit(a, column)
    return np.asarray(by_component.reshape(1 + model.complement_coded, model.features, -1).sum(axis=(0, 2)))


def costliest(model: AnyModel, data: Dataset, values: Array, column: Array, most: int = 3) -> list[Cost]:
    """The worst first. `values` is a row in the data's units. It is empty if every feature fits."""
    if not column.size:
        return []
    display = display_of(model)
    scale = model.scale_in_use(data.scale)
    units = units_of(data)
    costs = np.nan_to_num(feature_costs(display, scale.apply(values), column), posinf=1e300)
    worst = np.argsort(-costs, kind="stable")[:most]
    named = worst[costs[worst] > max(TOLERANCE, _LEAST_SHARE * costs.max())]
    ends = display.box_ends(column)
    bells = display.means_and_sigmas(column)

    def expected(i: int) -> str:
        if ends:
            low, high = sorted(round(float(end[0, i]), 12) * scale.span[i] + scale.low[i] for end in ends)
            return units.range_text(i, low, high)
        if bells:
            return units.bell_text(
                i, scale.low[i] + bells[0][0, i] * scale.span[i], bells[1][0, i] * scale.span[i]
            )
        return ""

    return [
        Cost(
            i,
            units.names[i],
            float(costs[i] / costs.sum()),
            units.range_text(i, values[i], values[i]),
            expected(i),
        )
        for i in named.tolist()
    ]
