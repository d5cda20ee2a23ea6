"""Small jobs with nothing compiled or cached, a long run's memory, and ART3.

python -m tests.benchmarks.first_use [SEED]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.datasets import load_iris

from artsim import estimators
from tests.benchmarks.measuring import given_seed, print_heading, print_row
from tools.private_folders import private_variables

IRIS = "from sklearn.datasets import load_iris; X, y = load_iris(return_X_y=True); "
K_MEANS = IRIS + "from sklearn.cluster import KMeans; KMeans(3).fit(X).predict(X)"


def measured(*command):
    """The processor's seconds and the peak megabytes of a process that starts with no compiled loop."""
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "iris.csv"), load_iris().data, "%g", ",")
        environment = os.environ | private_variables(folder)
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        options = {"cwd": folder, "env": environment, "stdout": subprocess.DEVNULL}
        with subprocess.Popen([sys.executable, *command], **options) as process:
            _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def small_jobs():
    for name in estimators.__all__:
        if not name.startswith("Own"):
            coding = "X = X > X.mean(axis=0); " if name == "ART1" else ""
            yield f"`{name}()`", "-c", f"{IRIS}{coding}import artsim; artsim.{name}().fit(X, y).predict(X)"
    for line in 'FuzzyART("auto").fit(X)', "run(X)", 'run(X, rho="auto")':
        yield f"`artsim.{line}`", "-c", f"{IRIS}import artsim; artsim.{line}"
    for line in "run iris.csv", "run iris.csv --rho auto":
        yield f"`artsim {line}`", "-m", "artsim", *line.split()


def main(seed):
    measured("-c", "import artsim.estimators, artsim.cli.commands")  # as installing does, it writes bytecode
    k_means = min(measured("-c", K_MEANS)[0] for _ in range(2))
    print_heading("On iris", "Seconds", "Against a script with k-means")
    for title, *command in small_jobs():
        seconds, _ = measured(*command)
        print_row(title, f"{seconds:.2f}", f"{seconds / k_means:.2f}x")

    start = f"import artsim, numpy; rng = numpy.random.default_rng({seed}); "
    print_heading("With the defaults", "Seconds", "Peak, MB")
    for title, line in (
        ("`artsim.run` on two million uniform points", "artsim.run(rng.random((2_000_000, 2)))"),
        ("`ART3` on 1,000 uniform rows of 10 features", "artsim.ART3().fit(rng.random((1000, 10)))"),
    ):
        seconds, megabytes = measured("-c", start + line)
        print_row(title, f"{seconds:.1f}", f"{megabytes:,.0f}")


if __name__ == "__main__":
    main(given_seed())
