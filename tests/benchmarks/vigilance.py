"""How good the suggested vigilance is on generated groups, and how long it and the orders take."""

import numpy as np

from artsim.analysis.groupings import agreement
from artsim.analysis.order import dependence
from artsim.analysis.suggestion import prepare, suggest, with_suggested_vigilance
from artsim.core.progress import silent
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.ordering import Order, in_order, nearest_first
from artsim.sim.training import compute
from tests.benchmarks.measuring import fastest, given_seed, in_ms, print_heading, print_row


def groups(rng, sizes, features, apart):
    """Round Gaussian groups, whose nearest centres are `apart` standard deviations from each other."""
    centres = rng.random((1, features))
    for _ in sizes[1:]:
        candidates = rng.random((30, features))
        gaps = np.linalg.norm(candidates[:, None] - centres, axis=2).min(axis=1)
        centres = np.vstack([centres, candidates[gaps.argmax()]])
    classes = np.repeat(range(len(sizes)), sizes)
    rows = centres[classes] * apart / gaps.max() + rng.normal(size=(len(classes), features))
    return Dataset.of(rows, class_names=[*map(str, range(len(sizes)))], classes=classes)


def experiment_on(data, model="fuzzy-art"):
    experiment = Experiment.of(data, MODELS[model])
    prepare(experiment.model)
    return experiment


def index_of(experiment):
    return f"{agreement(compute(experiment).clusters, experiment.data.classes):.2f}"


def print_quality(title, data, model="fuzzy-art"):
    mixed, nearest = (in_order(experiment_on(data, model), order) for order in (Order.SHUFFLE, Order.NEAREST))
    print_row(
        title, index_of(mixed), *(index_of(with_suggested_vigilance(each)) for each in (mixed, nearest))
    )


def print_time(title, action, target=""):
    print_row(title, in_ms(fastest(action, budget=0.2)[0]), target)


if __name__ == "__main__":
    seed = given_seed()
    rng = np.random.default_rng(seed)
    print_heading(
        "Adjusted Rand index", "Default, shuffled", "Suggested, shuffled", "Suggested, nearest first"
    )
    print_quality("15 groups", fifteen := groups(rng, [334] * 15, 2, 6))
    print_quality("15 groups that overlap", groups(rng, [334] * 15, 2, 3.5))
    print_quality("50 groups", groups(rng, [100] * 50, 2, 5))
    print_quality("3 large and 5 small groups", groups(rng, [1500] * 3 + [100] * 5, 2, 7))
    print_quality("7 groups in 3-D", groups(rng, [40] * 7, 3, 7))
    for shape, count, spread in (("rings", 500, 0.02), ("moons", 500, 0.02), ("spirals", 600, 0.01)):
        print_quality(
            f"Two {shape}, dual vigilance", generate(shape, count, seed, 2, spread), "dual-vigilance"
        )

    print_heading("Case", "Time", "Target")
    small, large = (
        experiment_on(groups(rng, [100] * 3, 4, 5)),
        experiment_on(generate("blobs", 10**6, seed, 6)),
    )
    print_time("Suggestion, 300 rows", lambda: suggest(small))
    print_time("Suggestion, 5,000 rows", lambda: suggest(experiment_on(fifteen)), "2,000 ms")
    print_time(
        "Suggestion, 5,000 rows, with a teacher", lambda: suggest(experiment_on(fifteen, "sfam")), "2,000 ms"
    )
    print_time("Suggestion, 1,000,000 rows", lambda: suggest(large))
    print_time("Nearest first, 5,000 rows", lambda: nearest_first(fifteen))
    print_time("Nearest first, 20,000 rows", lambda: nearest_first(large.data.subset(np.arange(20_000))))
    print_time("Twenty shuffles of 5,000 rows", lambda: dependence(compute(experiment_on(fifteen)), silent))
