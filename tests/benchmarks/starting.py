"""Whole commands, from the start of the process, on small, long and wide inputs.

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
from tests.benchmarks.measuring import clustered_points, given_seed, members, print_heading, print_row
from tools.private_folders import private_variables

# The window, which leaves as soon as it has been painted.
WINDOW = """
import os
from artsim.cli import main
from artsim.gui.panels.strip.timeline import Timeline

Timeline.paint = lambda *_: os._exit(0)
main()
"""
SCRIPT = "import artsim; artsim.run('300.csv').rows"
COMMANDS = (  # each with its number of runs. The first of several fills the caches of bytecode and of models.
    ("run example:slides", 6),
    ("run 300.csv", 3),
    ("run 300.csv --rho auto --order nearest", 2),
    ("run example:letters --noise 5,10,25", 2),
    ("map 300.csv", 2),
    ("export 300.csv --view rows -o out.csv", 2),
    ("run wide.csv --rho 0.9", 2),
    ("export wide.csv --rho 0.9 --view categories -o out.csv", 1),
    ("run uniform.csv --rho 0.95", 2),
    ("export uniform.csv --rho 0.95 --view top-down -o weights.csv", 1),
    ("run uniform.csv --rho 0.95 --top-down weights.csv", 1),
    ("run million.csv", 1),
    ("run million.csv --json --save million.artsim", 1),
    ("run million.artsim", 1),
    ("export million.csv --view rows -o out.csv", 1),
    ("export example:letters -o out.png", 2),
    ("export million.csv -o out.png", 1),
    ("export example:letters -o out.pdf", 1),
    ("export example:letters -o out.tex", 1),
    ("export example:slides -o out.gif", 1),
    ("export example:slides -o out.mp4", 1),
)
TARGETS = {"run example:slides": "0.4"}


def fastest(command, folder, runs):
    environment = os.environ | private_variables(folder) | {"QT_QPA_PLATFORM": "offscreen"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, *command], cwd=folder, env=environment, check=True, capture_output=True
        )
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def main(seed):
    print_heading("Command", "Seconds", "Target")
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in (("300.csv", 300), ("million.csv", 1_000_000)):
            np.savetxt(Path(folder, name), generate("blobs", rows, seed, groups=12).values, "%.4f", ",")
        rng = np.random.default_rng(seed)
        wide, _ = clustered_points(rng, 500, members(rng, 3000, 20))
        np.savetxt(Path(folder, "wide.csv"), wide, "%.4f", ",")
        np.savetxt(Path(folder, "uniform.csv"), rng.random((20_000, 4)), "%.4f", ",")
        for source in ("", " example:blobs"):
            seconds = fastest(["-c", WINDOW, *source.split()], folder, 4)
            print_row(f"`artsim{source}`, until the window is painted", f"{seconds:.2f}", "1")
        for line, runs in COMMANDS:
            seconds = fastest(["-m", "artsim", *line.split()], folder, runs)
            print_row(f"`artsim {line}`", f"{seconds:.2f}", TARGETS.get(line, ""))
        print_row(f"`{SCRIPT}`", f"{fastest(['-c', SCRIPT], folder, 3):.2f}", "")


if __name__ == "__main__":
    main(given_seed())
