"""The vigilance map, and the debugger's other analyses, from Python and from the command line.

python -m tests.benchmarks.debugger [SEED]
"""

import time
from functools import partial
from unittest.mock import patch

import numpy as np

from artsim.analysis import parallel
from artsim.analysis.comparison import compare
from artsim.analysis.story import CategoryHistory
from artsim.analysis.vigilance_map import Measure, explore, whole_map
from artsim.analysis.why import Candidates
from artsim.core.progress import silent
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.navigation import frame_at
from artsim.sim.ordering import shuffled
from artsim.sim.training import compute
from tests.benchmarks.many_runs import clocked, compiled, digits, mixed_groups, print_commands
from tests.benchmarks.measuring import given_seed, in_ms, print_heading, print_row


def points(rows, shape="blobs", **parameters):
    return Experiment.of(generate(shape, rows, seed=given_seed(), groups=5), **parameters)


def report(title, action, target="", times=1):
    print_row(title, in_ms(min(clocked(action)[0] for _ in range(times))), target)


def first_curve(title, experiment):
    maps = explore(experiment, lambda: 0.8, Measure.SILHOUETTE, silent)
    report(f"First curve, {title}", lambda: next(maps), "300 ms")


def print_map(title, experiment, target="", measure=Measure.CATEGORIES):
    make = partial(whole_map, experiment, silent, measure)
    seconds, found = clocked(make)
    with patch.object(parallel, "cores", lambda: 1):
        alone, same = clocked(make)
    assert np.array_equal(found.high, same.high)
    gaps = "exact" if found.exact else f"{found.widest_gap:.2g}"
    print_row(title, f"{len(found.low):,}", gaps, f"{alone:.2f}", f"{seconds:.2f}", target)


def maps(rng):
    print_heading(
        "Map of", "Intervals", "Widest gap", "One core, s", f"{parallel.cores()} cores, s", "Target, s"
    )
    thousand = mixed_groups(rng, 1000)
    print_map("300 points, one epoch", compiled(mixed_groups(rng, 300)).edited(epochs=1), "0.2")
    print_map("1,000 points in groups", compiled(thousand), "2")
    print_map("1,000 uniform points", compiled(Dataset.of(rng.random((1000, 2)))), "2")
    print_map("1,000 points, held-out accuracy", compiled(thousand, "fuzzy-artmap"), "", Measure.ACCURACY)
    print_map("5,000 points", compiled(mixed_groups(rng, 5000)), "3")
    print_map("Digits, 64 features", compiled(digits()))
    print_map("Digits, 64 bits", compiled(digits(as_bits=True)))


def cancelling(rows):
    """While the dearest runs, those near vigilance 1, are under way."""

    class Cancelled(Exception):
        pass

    def cancel_when_due(share=0, epoch=None):
        if time.perf_counter() > due:
            raise Cancelled

    experiment = compiled(points(rows).data, rho=1)
    due = time.perf_counter() + 1
    try:
        whole_map(experiment, cancel_when_due)
    except Cancelled:
        print_row(f"Cancelling the map of {rows:,} points", in_ms(time.perf_counter() - due), "100 ms")


def many_categories():
    experiment = points(30_000, "uniform", rho=0.997).edited(epochs=1)
    run, other = compute(experiment), compute(shuffled(experiment, 1))
    frame, size = frame_at(run, len(run) - 1), f"{run.network.count:,} categories"
    report(f"Twenty candidates of {size}", lambda: list(map(Candidates(frame).__getitem__, range(20))))
    report(f"Two orders compared, {size}", lambda: compare(run, other, silent), times=2)


def long_story():
    run = compute(points(100_000, rho=0.5, beta=0.01, fast_commit=True).edited(epochs=1))
    story = CategoryHistory(frame_at(run, len(run)), 0)
    title = f"The last ten of {len(story.changes):,} chapters"
    report(title, lambda: [story.column_after(k) for k in range(-10, 0)])


if __name__ == "__main__":
    rng = np.random.default_rng(given_seed())
    print_heading("Case", "Time", "Target")
    for rows in (300, 100_000, 2_000_000):
        first_curve(f"{rows:,} points, nothing compiled", points(rows))
    first_curve("500 rows of 16,384 values", Experiment.of(Dataset.of(rng.random((500, 16_384)))))
    first_curve("10,000 patterns of 784 bits", Experiment.of(Dataset.of(rng.random((10_000, 784)) < 0.2)))

    cancelling(100_000)
    many_categories()
    long_story()
    maps(rng)
    files = {"1000.csv": mixed_groups(rng, 1000), "5000.csv": mixed_groups(rng, 5000)}
    print_commands(files, {"map example:letters": "", "map 1000.csv --json": "", "map 5000.csv": 3})
