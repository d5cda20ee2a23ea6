"""Reading a million rows of several kinds, a wide table, a test file, weights and pasted rows.

python -m tests.benchmarks.reading [SEED]
"""

import tempfile
from pathlib import Path

import numpy as np

from artsim.core.progress import silent
from artsim.files.reading import read, read_like
from artsim.files.typed.clipboard import pasted_rows
from artsim.files.typed.matrices import read_weights
from artsim.files.typed.rows import RowForm
from tests.benchmarks.measuring import fastest, given_seed, print_heading, print_row

ROWS = 1_000_000
KINDS = {
    "CSV, 2 numbers of 17 digits and a class": lambda at, x, y: f"{x!r},{y!r},k{at % 3}",
    "CSV, 10 numbers": lambda at, x, y: ",".join([f"{x:.4f},{y:.4f}"] * 5),
    "Space-aligned, 2 numbers and a class": lambda at, x, y: f"{x:9.4f} {y:9.4f} {at % 3}",
    "Names and 2 numbers with decimal commas": lambda at, x, y: f"n{at};{x:.4f};{y:.4f}".replace(".", ","),
    "Rows of 32 bits": lambda at, x, y: f"{int(x * 2**25):032b}",
}


def print_time(kind, action):
    print_row(kind, f"{fastest(action, budget=1.5)[0]:.2f}")


def main():
    rng = np.random.default_rng(given_seed())
    points = (100 * rng.random((ROWS, 2))).tolist()
    print_heading("Kind", "Seconds")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.txt")
        for kind, line in KINDS.items():
            path.write_text("\n".join(line(at, *point) for at, point in enumerate(points)))
            print_time(kind, lambda: read(path))

        np.savetxt(path, rng.random((2000, 1000)), "%.4f", ",")
        print_time("CSV, 2,000 rows of 1,000 numbers", lambda: read(path))
        wide = read(path)
        print_time("The same as a test file", lambda: read_like(path, wide.layout, wide.dataset.scale))
        print_time("The same as given weights", lambda: read_weights(path))

        np.savetxt(path, points[:100_000], "%.4f", "\t")
        table = read(path).dataset
        form = RowForm(width=2, takes_bits=False)
        text = path.read_text()
        print_time("100,000 rows pasted into a table", lambda: pasted_rows(text, table, form, silent))


if __name__ == "__main__":
    main()
