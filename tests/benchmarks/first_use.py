"""Whole scripts and commands with nothing compiled: small jobs, middling ones, a long run, and ART3.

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
from tests.benchmarks.measuring import given_seed, marked, print_heading, print_row
from tools.private_folders import private_variables

IRIS = "from sklearn.datasets import load_iris; X, y = load_iris(return_X_y=True); "
K_MEANS = "from sklearn.cluster import KMeans; KMeans(3).fit(X).predict(X)"


def measured(*command, times=1):
    """The processor's seconds and the peak megabytes of each run. The first starts with an empty cache."""
    results = []
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | private_variables(folder)
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        for _ in range(times):
            with subprocess.Popen([sys.executable, *command], env=environment, **silent) as process:
                _, status, usage = os.wait4(process.pid, 0)
            assert status == 0, command
            results.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000))
    return results


def seconds(*command):
    return measured(*command)[0][0]


def jobs_on_iris(folder):
    for name in estimators.__all__:
        if not name.startswith("Own"):
            coding = "X = X > X.mean(axis=0); " if name == "ART1" else ""
            yield f"`{name}()`", "-c", f"{IRIS}{coding}import artsim; artsim.{name}().fit(X, y).predict(X)"
    for line in 'FuzzyART("auto").fit(X)', "run(X)":
        yield f"`artsim.{line}`", "-c", f"{IRIS}import artsim; artsim.{line}"
    np.savetxt(folder / "iris.csv", load_iris().data, "%g", ",")
    yield "`artsim run iris.csv`", "-m", "artsim", "run", folder / "iris.csv"


def print_small_jobs(folder):
    k_means = min(seconds("-c", IRIS + K_MEANS) for _ in range(3))
    print_heading("On iris", "Seconds", "Against a script with k-means")
    for title, *command in jobs_on_iris(folder):
        ours = seconds(*command)
        print_row(title, f"{ours:.2f}", marked(f"{ours / k_means:.2f}x", ours > 1.5 * k_means))


def print_middling_jobs(seed):
    print_heading("`FuzzyART()` on blobs of 4 features", "First script, s", "Second, s", "k-means, s")
    for rows in 500, 2_000, 10_000, 50_000:
        data = f"from sklearn.datasets import make_blobs; X, _ = make_blobs({rows}, 4, random_state={seed}); "
        runs = measured("-c", f"{data}import artsim; artsim.FuzzyART().fit(X).predict(X)", times=2)
        print_row(
            f"{rows:,} rows", *(f"{run[0]:.1f}" for run in runs), f"{seconds('-c', data + K_MEANS):.1f}"
        )


def print_long_jobs(folder, seed):
    rng = np.random.default_rng(seed)
    points = folder / "points.npy"
    rows = folder / "rows.npy"
    np.save(points, rng.random((2_000_000, 2)))
    np.save(rows, rng.random((1000, 10)))

    def script(line, file):
        return "-c", f"import artsim, numpy; X = numpy.load({str(file)!r}); artsim.{line}"

    print_heading("Uniform rows", "First run, s", "Second, s", "Peak, MB")
    for title, command in (
        ("2,000,000 × 2, `FuzzyART()`", script("FuzzyART().fit(X)", points)),
        ("2,000,000 × 2, `artsim run`", ("-m", "artsim", "run", points)),
        ("2,000,000 × 2, `artsim.run`, 200 epochs", script("run(X, epochs=200)", points)),
        ("1,000 × 10, `ART3()`", script("ART3().fit(X)", rows)),
        ("1,000 × 10, `artsim run --model art3`", ("-m", "artsim", "run", rows, "--model", "art3")),
    ):
        first, second = measured(*command, times=2)
        print_row(title, f"{first[0]:.1f}", f"{second[0]:.1f}", f"{max(first[1], second[1]):,.0f}")


if __name__ == "__main__":
    seconds("-c", "import artsim.estimators, artsim.cli.commands")  # as installing does, it writes bytecode
    with tempfile.TemporaryDirectory() as files:
        print_small_jobs(Path(files))
        print_middling_jobs(given_seed())
        print_long_jobs(Path(files), given_seed())
