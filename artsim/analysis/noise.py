"""Damaged copies of patterns. They are made a block at a time from a seed, so none has to be kept."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.errors import InputError
from artsim.core.limits import MAX_ROWS
from artsim.sim.dataset import Dataset

MOST_LEVELS = 12
_BLOCK_VALUES = 1 << 17


class Damage(StrEnum):
    FLIPPED = auto()  # a share of all the pixels
    MISSING = auto()  # a share of the pixels that are on


@dataclass(frozen=True)
class Noise:
    percents: tuple[float, ...] = (5, 10, 20, 25)
    repeats: int = 20  # copies of each pattern at each percentage
    damage: Damage = Damage.FLIPPED
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 < len(self.percents) <= MOST_LEVELS:
            raise InputError(f"Give from 1 to {MOST_LEVELS} percentages of noise.")
        for percent in self.percents:
            if not 0 <= percent <= 100:
                raise InputError(f"Noise is a percentage from 0 to 100, and not {percent:g}.")
        if self.repeats < 1:
            raise InputError(f"There must be at least 1 copy of each pattern, and not {self.repeats}.")
        if self.seed < 0:
            raise InputError(f"The seed must be 0 or more, and not {self.seed}.")


def pixels_damaged(percent: float, pixels: Array | int) -> Ints:
    """The nearest whole number, but at least one unless the percentage is 0."""
    nearest = np.floor(np.multiply(pixels, percent) / 100 + 0.5)
    return np.asarray(np.clip(nearest, int(percent > 0), pixels), np.intp)


@dataclass(frozen=True, eq=False)
class Copies:
    """Copy k is of row k modulo the rows. At a higher percentage it has the same damage, and more."""

    data: Dataset
    noise: Noise
    percent: float

    def __post_init__(self) -> None:
        if not self.data.is_patterns:
            raise InputError("Noise changes pixels, so it needs patterns, and this data consists of points.")
        if self.data.rows * self.noise.repeats > MAX_ROWS:
            raise InputError(
                f"{self.noise.repeats:,} copies of each pattern are too many: "
                f"the limit is {MAX_ROWS:,} copies in all."
            )

    def __len__(self) -> int:
        return self.data.rows * self.noise.repeats

    def __getitem__(self, k: int) -> Array:
        block, place = divmod(k, self._block_size)
        return np.asarray(self._block(block, place, place + 1)[0])

    def blocks(self) -> Iterator[Array]:
        for block, start in enumerate(range(0, len(self), self._block_size)):
            yield self._block(block, 0, min(self._block_size, len(self) - start))

    @property
    def _block_size(self) -> int:
        return max(1, _BLOCK_VALUES // self.data.features)

    def _block(self, block: int, start: int, stop: int) -> Array:
        """Each pixel gets a random key, and those with the lowest keys are damaged."""
        data = self.data
        rows = (block * self._block_size + np.arange(start, stop)) % data.rows
        copies = data.values[rows]
        keys = np.random.default_rng([self.noise.seed, block]).random((stop, data.features))[start:]
        low, high = data.scale.low, data.scale.high
        if self.noise.damage is Damage.FLIPPED:
            count = int(pixels_damaged(self.percent, data.features))
            highest = np.partition(keys, count - 1)[:, count - 1] if count else np.full(len(keys), -1)
        else:
            is_off = copies <= low
            keys += is_off  # so they come last
            counts = pixels_damaged(self.percent, data.features - np.count_nonzero(is_off, axis=1))
            highest = np.where(counts, np.sort(keys)[np.arange(len(keys)), counts - 1], -1)
        places = np.flatnonzero(keys <= highest[:, None])
        pixels = places % data.features
        is_flipped = self.noise.damage is Damage.FLIPPED
        np.put(copies, places, (low + high)[pixels] - copies.take(places) if is_flipped else low[pixels])
        return np.asarray(copies)
