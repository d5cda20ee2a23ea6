"""Matches, noise and the canvas's views, on small and large inputs.

python -m tests.benchmarks.testing [SEED]
"""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from artsim.analysis.noise import Noise
from artsim.analysis.novelty import novelty_of_run
from artsim.analysis.recognition import Conditions, outcomes
from artsim.core.engine import compile_now
from artsim.files.examples import example
from artsim.files.tables.alarms import alarm_table_of
from artsim.gui.panels.points.selection import select
from artsim.gui.state.worker import settle
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.training import compute
from tests.benchmarks.many_runs import compiled, digits, print_commands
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
from tests.benchmarks.on_screen import longest_stall, off_screen, on_screen, window_on


def log(rng, rows):
    values, _ = clustered_points(rng, 4, members(rng, rows, 12))
    return Experiment.of(Dataset.of(values), rho=0.8).edited(epochs=1)


def computing(rng):
    print_heading("In the background", "Processor time")
    for rows in (1000, 1_000_000):
        run = compute(log(rng, rows))
        compile_now(run.experiment.model)
        print_row(f"The best match of {rows:,} rows", in_ms(fastest(lambda run=run: novelty_of_run(run))[0]))
    found = novelty_of_run(compute(log(rng, 3000).with_vigilance(0.99)))
    print_row(f"A table of {len(found.alarms):,} alarms", in_ms(fastest(lambda: alarm_table_of(found))[0]))
    patterns = Dataset.of(clustered_bits(rng, 784, members(rng, 1000, 10)), grid=(28, 28))
    cases = (
        (example("letters"), Conditions(Noise(), (0.5, 0.7, 0.9))),
        (Experiment.of(patterns), Conditions(Noise())),
    )
    for experiment, conditions in cases:
        run = compute(experiment)
        compile_now(experiment.model)
        seconds, found = fastest(lambda run=run, conditions=conditions: list(outcomes(run, conditions)))
        print_row(
            f"{sum(map(len, found)):,} noisy copies of {experiment.data.features} pixels", in_ms(seconds)
        )


def window_times(rng, rows):
    window = window_on(log(rng, rows))
    main_view, session = window.main_view, window.session
    canvas = main_view.points.canvas
    main_view.player.jump(navigation.end)
    session.change_view(tab="matches")
    settle()
    tab = main_view.drawer.current
    found = novelty_of_run(session.frame.run)
    times = {
        "Draw the matches": on_screen(lambda: tab.chart.show_matches(found)),
        "Pan the canvas": min(on_screen(lambda: canvas.pan_by(QPointF(2, 1))) for _ in range(5)),
        "Select half of the rows": on_screen(lambda: select(session, np.arange(rows) % 2 == 0)),
        "Plot principal components": on_screen(lambda: session.change_view(components=(0, 1))),
        "Pan them": min(on_screen(lambda: canvas.pan_by(QPointF(2, 1))) for _ in range(5)),
    }
    session.change_view(tab="")
    return times


def noise_in_the_window(rng):
    print_heading("The noise table in the window", "In all", "Longest stall", "Target")
    large = Dataset.of(clustered_bits(rng, 784, members(rng, 5000, 10)), grid=(28, 28))
    for title, experiment in (
        ("12 letters", example("letters")),
        ("Digits, 64 bits", compiled(digits(as_bits=True))),
        ("5,000 patterns of 784 bits", compiled(large)),
    ):
        session = window_on(experiment).session
        waits = longest_stall(partial(session.change_view, tab="accuracy"))
        print_row(title, *map(in_ms, waits), "100 ms")


def main():
    rng = np.random.default_rng(given_seed())
    noise_in_the_window(rng)
    computing(rng)
    sizes = 5000, 20_000, 1_000_000
    columns = [window_times(rng, rows) for rows in sizes]
    print_heading("In the window", *(f"{rows:,} rows" for rows in sizes))
    for title in columns[0]:
        print_row(title, *(in_ms(times[title]) for times in columns))
    lines = "run example:letters --noise 5,10,25", "run digits.csv --noise 5,10,25"
    print_commands({"digits.csv": digits(as_bits=True)}, dict.fromkeys(lines, ""))


if __name__ == "__main__":
    with off_screen():
        main()
