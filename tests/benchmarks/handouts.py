"""A lesson as a web page and as a PDF deck: the time, and the file's size.

python -m tests.benchmarks.handouts [SEED] [LESSON]
"""

import sys
import tempfile
import time
from pathlib import Path

import artsim
from tests.benchmarks.measuring import print_heading, print_row


def main():
    lesson = sys.argv[2] if sys.argv[2:] else "lesson:worked-example"
    print_heading(f"`{lesson}`", "Processor seconds", "MB")
    with tempfile.TemporaryDirectory() as folder:
        for ending in (".html", ".pdf"):
            start = time.process_time()
            artsim.export_lesson(lesson, path := Path(folder, f"lesson{ending}"))
            print_row(f"`{ending}`", f"{time.process_time() - start:.1f}", f"{path.stat().st_size / 1e6:.1f}")


if __name__ == "__main__":
    main()
