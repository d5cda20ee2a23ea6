"""What the benchmarks of the map, the suggestion and the tests share: data, and clocks for all threads."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits

from artsim.core.engine import compile_now
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from tests.benchmarks.measuring import print_heading, print_row
from tools.private_folders import private_variables


def groups(rng, sizes, features, apart):
    """Round Gaussian groups, whose nearest centres are `apart` standard deviations from each other."""
    centres = rng.random((1, features))
    for _ in sizes[1:]:
        candidates = rng.random((30, features))
        gaps = np.linalg.norm(candidates[:, None] - centres, axis=2).min(axis=1)
        centres = np.vstack([centres, candidates[gaps.argmax()]])
    classes = np.repeat(range(len(sizes)), sizes)
    rows = centres[classes] * apart / gaps.max() + rng.normal(size=(len(classes), features))
    return Dataset.of(rows, class_names=[*map(str, range(len(sizes)))], classes=classes)


def mixed_groups(rng, rows, features=2):
    data = groups(rng, [rows // 10] * 10, features, 5)
    return data.subset(rng.permutation(data.rows))


def digits(as_bits=False):
    values, classes = load_digits(return_X_y=True)
    pixels = {"values": values > 7, "grid": (8, 8)} if as_bits else {"values": values}
    return Dataset.of(**pixels, class_names=list("0123456789"), classes=classes)


def compiled(data, model=None, **parameters):
    experiment = Experiment.of(data, MODELS.get(model), **parameters)
    compile_now(experiment.model)
    return experiment


def clocked(action):
    """The seconds by the clock, and the result."""
    start = time.perf_counter()
    result = action()
    return time.perf_counter() - start, result


def print_commands(files, targets):
    """`files` are data sets by name, and `targets` the seconds for each command line."""
    print_heading("Command", "First time, s", "Later, s", "Target, s")
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            np.savetxt(Path(folder, name), data.values, "%.6f", ",")
        for number, (line, target) in enumerate(targets.items()):
            environment = os.environ | private_variables(Path(folder, str(number)))  # nothing is compiled

            def run(line=line, environment=environment):
                command = [sys.executable, "-m", "artsim", *line.split()]
                subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)

            print_row(f"`artsim {line}`", *(f"{clocked(run)[0]:.2f}" for _ in range(2)), str(target))
