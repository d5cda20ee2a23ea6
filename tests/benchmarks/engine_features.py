"""Best matches, dual vigilance and given weights, each beside plain training of the same rows.

python -m tests.benchmarks.engine_features [SEED]
"""

from functools import partial

import numpy as np

from artsim.core.engine import compile_now
from artsim.files.typed.matrices import read_weights
from artsim.sim.given_weights import with_given
from artsim.sim.training import compute, matches_on_arrival
from tests.benchmarks.measuring import (
    clustered_points,
    fastest,
    given_seed,
    in_ms,
    members,
    print_heading,
    print_row,
)
from tests.sim.support import set_up, top_down

SIZES = (1_000, 2, 30), (200_000, 2, 30), (10_000, 32, 1_000)  # rows, features and clusters


def actions(rows, side):
    fuzzy = set_up("fuzzy-art", rows, 1, rho=1 - side)
    dual = set_up("dual-vigilance", rows, 1, rho=1 - side, rho_low=1 - 1.5 * side)
    compile_now(fuzzy.model)
    compile_now(dual.model)
    run = compute(fuzzy)
    text = "\n".join(",".join(map(repr, row)) for row in top_down(run.network).tolist())
    return {
        "One epoch": partial(compute, fuzzy),
        "With two vigilances": partial(compute, dual),
        "Best matches": partial(run.network.matches, rows),
        "Matches on arrival": partial(matches_on_arrival, run),
        "Read and give the weights": lambda: with_given(fuzzy, read_weights(text)),
    }


def main():
    rng = np.random.default_rng(given_seed())
    table = {
        f"{rows:,} × {features}, {clusters:,} clusters": actions(
            *clustered_points(rng, features, members(rng, rows, clusters))
        )
        for rows, features, clusters in SIZES
    }
    print_heading("Fuzzy ART", *table)
    for name in next(iter(table.values())):
        print_row(name, *(in_ms(fastest(column[name])[0]) for column in table.values()))


if __name__ == "__main__":
    main()
