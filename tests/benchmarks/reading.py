"""Reading a million rows of several kinds.

python -m tests.benchmarks.reading [SEED]
"""

import tempfile
import timeit
from functools import partial
from pathlib import Path

import numpy as np

from artsim.files.reading import read
from tests.benchmarks.measuring import given_seed, print_heading, print_row

ROWS = 1_000_000
KINDS = {
    "CSV, 2 numbers of 17 digits and a class": lambda at, x, y: f"{x!r},{y!r},k{at % 3}",
    "CSV, 10 numbers": lambda at, x, y: ",".join([f"{x:.4f},{y:.4f}"] * 5),
    "Space-aligned, 2 numbers and a class": lambda at, x, y: f"{x:9.4f} {y:9.4f} {at % 3}",
    "Names and 2 numbers with decimal commas": lambda at, x, y: f"n{at};{x:.4f};{y:.4f}".replace(".", ","),
    "Rows of 32 bits": lambda at, x, y: f"{int(x * 2**25):032b}",
}


def main():
    points = (100 * np.random.default_rng(given_seed()).random((ROWS, 2))).tolist()
    print_heading("Kind", "Seconds")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.txt")
        for kind, line in KINDS.items():
            path.write_text("\n".join(line(at, *point) for at, point in enumerate(points)))
            print_row(kind, f"{min(timeit.repeat(partial(read, path), number=1, repeat=3)):.1f}")


if __name__ == "__main__":
    main()
