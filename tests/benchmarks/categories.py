"""What the Categories panel costs, in processor time.

python -m tests.benchmarks.categories [SEED]
"""

import numpy as np

from artsim.analysis.categories.overview import overview_of
from artsim.core.progress import silent
from artsim.files.examples import example
from artsim.gui.painting.scene import Focus
from artsim.gui.state.worker import settle
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.training import compute
from tests.benchmarks.measuring import (
    clustered_bits,
    clustered_points,
    fastest,
    given_seed,
    in_ms,
    members,
    print_heading,
    print_row,
)
from tests.benchmarks.on_screen import median_on_screen, off_screen, window_on


def points(rng, rows, features, clusters):
    cluster = members(rng, rows, clusters)
    values, side = clustered_points(rng, features, cluster)
    data = Dataset.of(values, class_names=list("abcde"), classes=cluster % 5)
    return Experiment.of(data, rho=1 - side).edited(epochs=1)


def patterns(rng, rows, side, clusters):
    data = Dataset.of(clustered_bits(rng, side * side, members(rng, rows, clusters)), grid=(side, side))
    return Experiment.of(data, rho=0.7).edited(epochs=1)


def measure(title, experiment):
    window = window_on(experiment)
    session = window.session
    window.main_view.player.jump(navigation.end)
    settle()
    run = session.frame.run
    summing, _ = fastest(lambda: overview_of(navigation.frame_at(run, len(run)), None, silent), 0.2)
    centre = window.main_view.drawer.centre
    painting = median_on_screen([centre.repaint] * 5)
    hovering = median_on_screen(lambda j=j: session.hover(Focus(j % run.network.count)) for j in range(6))
    print_row(title, f"{run.network.count:,}", *map(in_ms, (summing, painting, hovering)))


def main():
    rng = np.random.default_rng(given_seed())
    print_heading("Data", "Categories", "Summing up", "Painting", "Pointing")
    measure("12 letters", example("letters"))
    measure("300 × 4", points(rng, 300, 4, 30))
    measure("5,000 patterns of 28×28", patterns(rng, 5000, 28, 100))
    measure("50,000 × 64", points(rng, 50_000, 64, 300))
    run = compute(points(rng, 1_000_000, 4, 1000))
    summing, _ = fastest(lambda: overview_of(navigation.frame_at(run, len(run)), None, silent))
    print_row("1,000,000 × 4", f"{run.network.count:,}", in_ms(summing), "", "")


if __name__ == "__main__":
    with off_screen():
        main()
