"""Typing, scrolling and stepping with the table of rows on show, painted off screen at 1920×1080.

python -m tests.benchmarks.typing_table [SEED]
"""

from functools import partial

import numpy as np
from PySide6.QtTest import QTest

from artsim.files.examples import example
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.numbering import Numbering
from tests.benchmarks.measuring import given_seed, print_heading, print_row
from tests.benchmarks.on_screen import median_on_screen, off_screen, window_on


def median_ms(*actions):
    return f"{1e3 * median_on_screen(actions):.1f}"


def measure(title, experiment, line):
    window = window_on(experiment)
    opening = median_ms(partial(window.session.change_view, data_mode="Table"))
    table = window.main_view.data.typed.table
    scrolling = median_ms(*(partial(table.bar.setValue, table.bar.maximum() * k // 20) for k in range(1, 21)))
    stepping = median_ms(*[window.main_view.guide.next_phase] * 20)
    table.setFocus()
    table.go_to_new_line()
    typing = median_ms(*(partial(QTest.keyClicks, table, mark) for mark in line))
    print_row(title, opening, scrolling, stepping, typing, median_ms(table.typed.end_line))


def main():
    values = np.random.default_rng(given_seed()).random((1_000_000, 4))
    large = Experiment.of(Dataset.of(values, numbering=Numbering.counting(len(values))), rho=0)
    print_heading("The table, ms", "Opening", "Scrolling", "A step", "A key", "Adding the row")
    measure("7 bits, 5 rows", example("slides"), "1100101")
    measure("35 bits, 12 rows", example("letters"), "11001" * 7)
    measure("4 numbers, 1,000,000 rows", large.edited(epochs=1), "0.1 0.2 0.3 0.4")


if __name__ == "__main__":
    with off_screen():
        main()
