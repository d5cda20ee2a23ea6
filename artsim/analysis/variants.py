"""Other versions of a problem, for setting it to a class: the same rules on other rows."""

from dataclasses import replace
from itertools import count

import numpy as np

from artsim.core.arrays import Array
from artsim.core.choosing import BLANK, OUT_OF_RANGE
from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.core.progress import Progress
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import seeded
from artsim.sim.run import Run
from artsim.sim.training import compute

MOST_VARIANTS = 200
MOST_ROWS = 2_000
MOST_VALUES = 100_000
RESET_WITHIN = 30  # presentations, so that it is on the sheet
_MOST_PRESENTATIONS = 20_000  # to spend on one version before giving up
_FEWEST_TRIES, _MOST_TRIES = 30, 600
_LARGEST_PROBLEM = 20  # features; a larger grid is a picture, which has to stay recognisable
_MOST_PLACES = 3
_MOST_TEST_ROWS_VARIED = 200


def variants(run: Run, wanted: int, seed: int, progress: Progress) -> list[Run]:
    """Each differs from the others and from the original. Asking for more leaves the first ones the same."""
    _check(run.experiment, wanted)
    rng = seeded(seed)
    tries = int(np.clip(_MOST_PRESENTATIONS // len(run), _FEWEST_TRIES, _MOST_TRIES))
    seen = {_presented_bytes(run.experiment)}
    found: list[Run] = []
    while len(found) < wanted:
        for attempt in range(tries):
            progress(len(found) / wanted)
            tries_used = attempt / tries  # a share: later tries may differ more from the original
            experiment = _varied(run.experiment, rng.uniform(0, 0.3 + 0.7 * tries_used), rng)
            if _presented_bytes(experiment) in seen:
                continue
            candidate = compute(experiment, lambda share=0, epoch=None: progress(len(found) / wanted))
            if _has_reset(candidate) and _is_alike(candidate, run, tries_used):
                seen.add(_presented_bytes(experiment))
                found.append(candidate)
                break
        else:
            raise InputError(_failure(len(found), wanted))
    return found


def _check(experiment: Experiment, wanted: int) -> None:
    data = experiment.data
    if not 1 <= wanted <= MOST_VARIANTS:
        raise InputError(f"The number of versions must be from 1 to {MOST_VARIANTS}, not {wanted:,}.")
    if not data.rows:
        raise InputError("Versions are made from a problem's rows, and this one has none.")
    if data.rows > MOST_ROWS or data.values.size > MOST_VALUES:
        raise InputError(
            f"Versions are made of problems with at most {MOST_ROWS:,} rows and {MOST_VALUES:,} values. "
            f"This one has {counted(data.rows, 'row')} of {counted(data.features, 'feature')}."
        )


def _failure(found: int, wanted: int) -> str:
    if found:
        return (
            f"Found only {counted(found, 'different version')} of this problem with a reset, not {wanted}. "
            "Ask for fewer, or give the problem more rows or features."
        )
    return (
        "Found no other version of this problem with a reset in it. A reset needs a category that wins "
        "and then fails the test: add rows, or raise vigilance."
    )


def _presented_bytes(experiment: Experiment) -> bytes:
    return experiment.data.values[experiment.order].tobytes()


def _has_reset(run: Run) -> bool:
    return bool(run.record.resets[: min(run.epoch_starts[1], RESET_WITHIN)].any())


def _is_alike(candidate: Run, original: Run, tries_used: float) -> bool:
    """About as many categories and epochs, and no more rows that are skipped."""
    slack = int(1 / (1 - tries_used) ** 2)
    sizes = (candidate.network.count, original.network.count), (candidate.epochs, original.epochs)
    skipped = [np.isin(run.labels, (BLANK, OUT_OF_RANGE)).sum() for run in (candidate, original)]
    return all(abs(a - b) <= slack * max(1, b // 4) for a, b in sizes) and skipped[0] <= skipped[1]


def _varied(experiment: Experiment, variation: float, rng: np.random.Generator) -> Experiment:
    """The rows change places, so that the answer does too. A row takes its class along.

    `variation` runs from 0 to 1.
    """
    data = experiment.data
    is_picture = bool(data.grid) and data.features > _LARGEST_PROBLEM
    shuffled = data.subset(rng.permutation(data.rows))
    names = shuffled.row_names if is_picture else data.row_names
    shuffled = replace(shuffled, row_names=names, numbering=None)
    test = experiment.test
    if test and test.rows <= _MOST_TEST_ROWS_VARIED:
        test = _disturbed(replace(test, numbering=None), variation, rng)
    return experiment.edited(data=_disturbed(shuffled, variation, rng), test=test)


def _disturbed(data: Dataset, variation: float, rng: np.random.Generator) -> Dataset:
    if not data.is_binary:
        # Many points lie close together, so they move less.
        spread = (0.1 + variation) / np.sqrt(data.rows + 4)
        return replace(data, values=_shifted(data, spread, rng))
    share = 0.02 + variation / 4 if data.features > _LARGEST_PROBLEM else 0.2 + 0.7 * variation
    return replace(data, values=np.array([_moved_bits(row, share, variation, rng) for row in data.values]))


def _moved_bits(row: Array, share: float, variation: float, rng: np.random.Generator) -> Array:
    """As many bits go on as off. Only when that has not helped may their number change."""
    on = rng.permutation(np.flatnonzero(row))
    off = rng.permutation(np.flatnonzero(row == 0))
    moved = rng.binomial(min(len(on), len(off)), share)
    varied = row.copy()
    varied[on[:moved]] = 0
    varied[off[:moved]] = 1
    if rng.random() < variation - 0.3:
        varied[rng.integers(len(row))] ^= 1
    return varied


def _shifted(data: Dataset, spread: float, rng: np.random.Generator) -> Array:
    """Within the data's range, and with no more decimals than it has."""
    values = data.values
    low = np.minimum(data.scale.low, values.min(axis=0))
    high = np.maximum(data.scale.low + data.scale.span, values.max(axis=0))
    noisy = values + rng.normal(0, spread, values.shape) * (high - low)
    columns = [_rounded_like(column, original) for column, original in zip(noisy.T, values.T, strict=True)]
    return np.asarray(np.clip(np.column_stack(columns), low, high) + 0.0)


def _rounded_like(column: Array, original: Array) -> Array:
    """To the original's decimals, or to three significant digits of its largest value if that is coarser."""
    most = _MOST_PLACES - int(np.ceil(np.log10(np.abs(original).max() or 1)))
    places = next(n for n in count() if n >= most or np.array_equal(original.round(n), original))
    return column.round(places)
