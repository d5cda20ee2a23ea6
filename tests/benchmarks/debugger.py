"""The vigilance debugger's analyses against their targets, without a window.

python -m tests.benchmarks.debugger [SEED]
"""

import time
from itertools import pairwise

import numpy as np

from artsim.analysis.comparison import compare
from artsim.analysis.story import CategoryHistory
from artsim.analysis.vigilance_map import Measure, explore, whole_map
from artsim.analysis.why import Candidates
from artsim.core.engine import compile_now
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.navigation import frame_at
from artsim.sim.ordering import shuffled
from artsim.sim.training import compute
from tests.benchmarks.measuring import given_seed, in_ms, print_heading, print_row


def silent(*_):
    pass


def points(rows, shape="blobs", **parameters):
    return Experiment.of(generate(shape, rows, seed=given_seed(), groups=5), **parameters)


def report(title, action, target="", times=1):
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        result = action()
        seconds.append(time.perf_counter() - start)
    print_row(title, in_ms(min(seconds)), target)
    return result


def first_curve(title, experiment):
    maps = explore(experiment, lambda: 0.8, Measure.SILHOUETTE, silent)
    report(f"First curve, {title}", lambda: next(maps), "300 ms")


def exact_map(title, experiment, target=""):
    assert report(f"Exact map, {title}", lambda: whole_map(experiment, silent), target, times=3).exact


def sampled_map(rows, seconds=5):
    calls = []
    found = whole_map(points(rows), lambda *_: calls.append(time.perf_counter()), seconds=seconds)
    title = f"Longest wait to cancel in {seconds} s on {rows:,} points ({len(found.low):,} intervals)"
    print_row(title, in_ms(max(b - a for a, b in pairwise(calls))), "")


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

    compile_now(points(300).model)
    for shape in ("blobs", "uniform"):
        exact_map(f"300 points ({shape}), one epoch", points(300, shape).edited(epochs=1), "200 ms")
    exact_map("300 points, until stable", points(300))
    sampled_map(100_000)
    many_categories()
    long_story()
