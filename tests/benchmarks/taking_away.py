"""The tables of results, artsim.run and Copy as Python.

python -m tests.benchmarks.taking_away [SEED]
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import artsim
from artsim.core.progress import silent
from artsim.files.python.code import python_lines
from artsim.files.python.repeating.search import repeating_call
from tests.benchmarks.measuring import (
    clustered_points,
    fastest,
    given_seed,
    in_ms,
    members,
    print_heading,
    print_row,
)

SIZES = 1000, 1_000_000


def measured(rows, folder):
    rng = np.random.default_rng(given_seed())
    cluster = members(rng, rows, 10)
    points, _ = clustered_points(rng, 3, cluster)
    frame = pd.DataFrame((100 * points).round(3), columns=["x", "y", "z"]).assign(
        site=np.array(["a", "b"])[cluster % 2]
    )
    frame.to_csv(folder / "data.csv", index=False)
    run = artsim.run(folder / "data.csv", rho=0.8, order="shuffle")
    opened = run._opening.opened
    actions = {
        "`rows` as CSV": lambda: run.export(folder / "out.csv", "rows"),
        "`run.rows`": lambda: run.rows,
        "`run.categories`": lambda: run.categories,
        "`artsim.run` on a data frame": lambda: artsim.run(frame, rho=0.8),
        "Copy as Python": lambda: python_lines(
            repeating_call(opened.experiment, opened.origin, None, silent), {}
        ),
    }
    return {title: in_ms(fastest(action)[0]) for title, action in actions.items()}


def main():
    with tempfile.TemporaryDirectory() as folder:
        columns = [measured(rows, Path(folder)) for rows in SIZES]
    print_heading("3 numbers and a class", *(f"{rows:,} rows" for rows in SIZES))
    for title in columns[0]:
        print_row(title, *(column[title] for column in columns))


if __name__ == "__main__":
    main()
