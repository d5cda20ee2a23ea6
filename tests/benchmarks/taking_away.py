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

CASES = {  # rows, features and clusters
    "1,000 rows": (1000, 3, 10),
    "A million rows": (1_000_000, 3, 10),
    "3,000 clusters": (12_000, 4, 3000),
    "500 features": (3000, 500, 20),
}
MOST_TRACED = 20_000  # rows


def measured(rows, features, clusters, folder):
    rng = np.random.default_rng(given_seed())
    cluster = members(rng, rows, clusters)
    points, side = clustered_points(rng, features, cluster)
    frame = pd.DataFrame((100 * points).round(3)).add_prefix("x")
    frame["site"] = np.array(["a", "b"])[cluster % 2]
    frame.to_csv(folder / "data.csv", index=False)
    rho = round(1 - 1.5 * side, 3)
    run = artsim.run(folder / "data.csv", rho=rho, order="shuffle")
    taught = artsim.run(frame, model="sfam", rho=rho, hold_out=0.3)
    opened = run._opening.opened
    actions = {
        "`artsim.run` on a data frame": lambda: artsim.run(frame, rho=rho),
        "`rows` as CSV": lambda: run.export(folder / "out.csv", "rows"),
        "`run.rows`": lambda: run.rows,
        "`run.categories`": lambda: run.categories,
        '`run.table("matches")`': lambda: run.table("matches"),
        "`run.predictions`, of 30%": lambda: taught.predictions,
        "`run.estimator()`": taught.estimator,
        "`run.save`": lambda: run.save(folder / "out.artsim"),
        "Copy as Python": lambda: python_lines(
            repeating_call(opened.experiment, opened.origin, None, silent), {}
        ),
    }
    times = {title: in_ms(fastest(action, budget=0.2)[0]) for title, action in actions.items()}
    return times | {"`run.trace`": in_ms(fastest(lambda: run.trace)[0]) if rows <= MOST_TRACED else ""}


def main():
    artsim.run("example:iris").estimator()  # imports scikit-learn
    with tempfile.TemporaryDirectory() as folder:
        columns = [measured(*case, Path(folder)) for case in CASES.values()]
    print_heading("Processor time", *CASES)
    for title in columns[0]:
        print_row(title, *(column[title] for column in columns))


if __name__ == "__main__":
    main()
