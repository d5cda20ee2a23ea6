"""How good the suggested vigilance is, and how long it, the map, Order and the vote keep a user waiting.

python -m tests.benchmarks.vigilance [SEED]
"""

from functools import partial

import numpy as np

from artsim.analysis.groupings import agreement
from artsim.analysis.suggestion import suggest, with_suggested_vigilance
from artsim.files.examples import example
from artsim.gui.panels.ordering import suggest_vigilance
from artsim.sim.generators import generate
from artsim.sim.ordering import Order, in_order, nearest_first
from artsim.sim.training import compute
from tests.benchmarks.many_runs import clocked, compiled, digits, groups, mixed_groups, print_commands
from tests.benchmarks.measuring import given_seed, print_heading, print_row
from tests.benchmarks.on_screen import longest_stall, off_screen, window_on


def index_of(experiment):
    return f"{agreement(compute(experiment).clusters, experiment.data.classes):.2f}"


def print_quality(title, data, model="fuzzy-art"):
    mixed, nearest = (in_order(compiled(data, model), order) for order in (Order.SHUFFLE, Order.NEAREST))
    print_row(
        title, index_of(mixed), *(index_of(with_suggested_vigilance(each)) for each in (mixed, nearest))
    )


def quality(rng, seed):
    print_heading(
        "Adjusted Rand index", "Default, shuffled", "Suggested, shuffled", "Suggested, nearest first"
    )
    print_quality("15 groups", groups(rng, [334] * 15, 2, 6))
    print_quality("15 groups that overlap", groups(rng, [334] * 15, 2, 3.5))
    print_quality("50 groups", groups(rng, [100] * 50, 2, 5))
    print_quality("3 large and 5 small groups", groups(rng, [1500] * 3 + [100] * 5, 2, 7))
    print_quality("7 groups in 3-D", groups(rng, [40] * 7, 3, 7))
    for shape, count, spread in (("rings", 500, 0.02), ("moons", 500, 0.02), ("spirals", 600, 0.01)):
        print_quality(
            f"Two {shape}, dual vigilance", generate(shape, count, seed, 2, spread), "dual-vigilance"
        )


def from_python(rng):
    print_heading("From Python, s", "Suggestion", "With a teacher", "Nearest first", "Target")
    for title, data, target in (
        ("300 rows of 4 features", mixed_groups(rng, 300, 4), ""),
        ("5,000 points", mixed_groups(rng, 5000), "2"),
        ("5,000 rows of 30 features", mixed_groups(rng, 5000, 30), "2"),
        ("Digits, 64 features", digits(), ""),
        ("1,000,000 points", mixed_groups(rng, 1_000_000), ""),
    ):
        actions = [partial(suggest, compiled(data, model)) for model in ("fuzzy-art", "fuzzy-artmap")]
        actions += [partial(nearest_first, data)] * (data.rows <= 5000)
        times = [f"{clocked(action)[0]:.2f}" for action in actions]
        print_row(title, *times, *[""] * (3 - len(times)), target)


def print_waits(title, experiment):
    session = window_on(experiment).session
    actions = (
        partial(session.change_view, shows_map=True),
        partial(session.change_view, shows_map=False, tab="order"),
        lambda: (session.change_view(tab=""), suggest_vigilance(session)),
    )
    waits = [longest_stall(action) for action in actions]
    print_row(title, *(f"{seconds:.1f} s, {1e3 * stall:.0f} ms" for seconds, stall in waits))


def in_the_window(rng):
    print_heading("Time in all, and longest stall (target 100 ms)", "Map", "Order", "Suggestion")
    print_waits("12 letters, nothing compiled", example("letters"))
    print_waits("Iris with a teacher, nothing compiled", example("iris"))
    print_waits("5,000 points", compiled(points := mixed_groups(rng, 5000)))
    print_waits("5,000 points with a teacher", compiled(points, "fuzzy-artmap"))
    print_waits("Digits, 64 features", compiled(digits(), rho=0.6))
    print_waits("30,000 points", compiled(mixed_groups(rng, 30_000)))


if __name__ == "__main__":
    rng = np.random.default_rng(given_seed())
    with off_screen(finds_compiled=False):
        in_the_window(rng)
        quality(rng, given_seed())
        from_python(rng)
    lines = {"run example:blobs --rho auto": "", "run 5000.csv --rho auto": 2}
    print_commands({"5000.csv": mixed_groups(rng, 5000)}, lines)
