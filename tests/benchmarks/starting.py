"""Whole commands, from the start of the process, on a small and a large input.

python -m tests.benchmarks.starting [SEED]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from artsim.sim.generators import generate
from tests.benchmarks.measuring import given_seed, print_heading, print_row
from tools.private_folders import private_variables

# The window, which leaves as soon as it has been painted.
WINDOW = """
import os
from artsim.cli import main
from artsim.gui.panels.strip.timeline import Timeline

Timeline.paint = lambda *_: os._exit(0)
main()
"""


def fastest(command, folder, repeats):
    """After one run that fills the caches of bytecode and of compiled models."""
    environment = os.environ | private_variables(folder) | {"QT_QPA_PLATFORM": "offscreen"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    seconds = []
    for _ in range(1 + repeats):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, *command], cwd=folder, env=environment, check=True, capture_output=True
        )
        seconds.append(time.perf_counter() - start)
    return min(seconds[1:])


def main(seed):
    print_heading("Command", "Seconds", "Target")
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in (("300.csv", 300), ("million.csv", 1_000_000)):
            np.savetxt(Path(folder, name), generate("blobs", rows, seed, groups=12).values, "%.4f", ",")
        for source in ("", " example:blobs"):
            seconds = fastest(["-c", WINDOW, *source.split()], folder, 5)
            print_row(f"`artsim{source}`, until the window is painted", f"{seconds:.2f}", "1")
        for line, repeats, target in (
            ("run example:slides", 5, 0.4),
            ("run 300.csv", 3, ""),
            ("run million.csv", 1, ""),
            ("run million.csv --json --save million.artsim", 1, ""),
            ("run million.artsim", 1, ""),
            ("map 300.csv", 1, ""),
            ("export example:letters -o out.png", 1, ""),
            ("export million.csv -o out.png", 1, ""),
            ("export example:letters -o out.pdf", 1, ""),
            ("export example:letters -o out.tex", 1, ""),
            ("export example:slides -o out.gif", 1, ""),
            ("export example:slides -o out.mp4", 1, ""),
        ):
            seconds = fastest(["-m", "artsim", *line.split()], folder, repeats)
            print_row(f"`artsim {line}`", f"{seconds:.2f}", str(target))


if __name__ == "__main__":
    main(given_seed())
