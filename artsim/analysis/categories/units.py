"""How each feature's values are written: with its unit, and as many decimals as are of use."""

import math
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from artsim.core.arrays import Array, Floats, Ints, fastest_order
from artsim.sim.dataset import Dataset
from artsim.sim.feature_names import FeatureName, feature_names

YES, NO = "yes", "no"  # the values of a flag
_SAMPLED_VALUES = 200_000
_STEPS = 100  # the last decimal divides a feature's range into at least so many
_MOST_DECIMALS = 7  # smaller values, and those of more than _LARGEST, are written with a power of ten
_LARGEST = 1e12
_KNOWN: WeakKeyDictionary[Dataset, "Units"] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Units:
    """Each array has an entry for each feature."""

    names: tuple[FeatureName, ...]
    low: Floats  # of all the rows
    high: Floats
    mean: Floats
    decimals: Ints  # those that the data has, if they are few
    fine_decimals: Ints  # for a mean
    is_flag: Array  # it holds only 0 and 1

    @cached_property
    def span(self) -> Floats:
        """1 for a constant feature."""
        return np.where(self.high > self.low, self.high - self.low, 1)

    def value_text(self, i: int, value: float) -> str:
        """For a value between the data's own, such as a mean."""
        return _text(value, int(self.fine_decimals[i]))

    def bell_text(self, i: int, mean: float, sigma: float) -> str:
        return f"{self.value_text(i, mean)} ± {self.value_text(i, sigma)}"

    def range_text(self, i: int, low: float, high: float) -> str:
        """Such as "33.1–46.1". The ends are rounded outwards, so that they hold every member."""
        if self.is_flag[i] and {low, high} <= {0, 1}:
            return "either" if low < high else YES if low else NO
        low, high = float(low), float(high)
        decimals = int(self.decimals[i])
        if low == high:
            return _text(low, decimals)
        shift = 10.0**decimals
        first = _text(math.floor(round(low * shift, 4)) / shift, decimals)
        last = _text(math.ceil(round(high * shift, 4)) / shift, decimals)
        return f"{first} to {last}" if low < 0 else f"{first}–{last}"


def _text(value: float, decimals: int) -> str:
    if value and (decimals > _MOST_DECIMALS or abs(value) >= _LARGEST):
        digits = min(12, max(0, decimals + math.floor(math.log10(abs(value)))))
        return np.format_float_scientific(value, digits, trim="-", exp_digits=1).replace("-", "−")
    decimals = max(decimals, 0) if decimals <= _MOST_DECIMALS else 0
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")


def units_of(data: Dataset) -> Units:
    if data not in _KNOWN:
        _KNOWN[data] = _measure(data)
    return _KNOWN[data]


def _measure(data: Dataset) -> Units:
    values = data.values if data.rows else np.array([data.scale.low, data.scale.high])
    ordered = np.asarray(values, order=fastest_order(values))
    low, high = ordered.min(axis=0).astype(float), ordered.max(axis=0).astype(float)
    sample = values[:: 1 + values.size // _SAMPLED_VALUES].astype(float)
    span = np.where(high > low, high - low, np.where(low, np.abs(low), 1))
    fine = np.ceil(np.log10(_STEPS) - np.log10(span)).astype(int).clip(-300, 300)
    fine = np.where(np.maximum(np.abs(low), np.abs(high)) < _LARGEST, np.maximum(fine, 0), fine)
    decimals = fine.copy()
    for fewer in range(_MOST_DECIMALS, -1, -1):
        open_features = np.flatnonzero(fine > fewer)
        is_enough = (sample[:, open_features].round(fewer) == sample[:, open_features]).all(axis=0)
        decimals[open_features[is_enough]] = fewer
    is_flag = (low == 0) & (high == 1) & (decimals == 0)
    mean = (sample / len(sample)).sum(axis=0)
    return Units(feature_names(data), low, high, mean, decimals, np.minimum(fine, decimals + 2), is_flag)
