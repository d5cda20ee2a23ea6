"""A lesson as a web page and as a PDF deck: the time, and the file's size.

python -m tests.benchmarks.handouts
"""

import tempfile
import time
from itertools import product
from pathlib import Path

import artsim
from tests.benchmarks.measuring import print_heading, print_row


def main():
    print_heading("A lesson to take home", "Seconds", "MB")
    with tempfile.TemporaryDirectory() as folder:
        for lesson, ending in product(("lesson:vigilance", "lesson:course"), (".html", ".pdf")):
            start = time.perf_counter()
            artsim.export_lesson(lesson, path := Path(folder, f"lesson{ending}"))
            seconds = time.perf_counter() - start
            print_row(f"`{lesson}` as `{ending}`", f"{seconds:.1f}", f"{path.stat().st_size / 1e6:.1f}")


if __name__ == "__main__":
    main()
