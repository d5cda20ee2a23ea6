"""Writing reports and versions: the processor time in all, and the longest hold-up of the window's thread.

python -m tests.benchmarks.report [SEED]
"""

import tempfile
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from artsim.files.examples import example
from artsim.files.solution.request import Request
from artsim.gui.features.report import write_report
from artsim.gui.state.interpreter import begin_background_work, freeze_lasting_objects
from artsim.gui.state.steps import finish
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.training import compute
from tests.benchmarks.measuring import given_seed, in_ms, print_heading, print_row


def measure(title, run, path, request):
    marks = [time.thread_time()]
    start = time.process_time()
    finish(write_report(run, path, request), lambda *_: marks.append(time.thread_time()))
    longest = max(after - before for before, after in pairwise(marks))
    print_row(f"{title}, {path.suffix}", in_ms(time.process_time() - start), in_ms(longest))


def main(folder):
    slides = compute(example("slides"))
    points = compute(Experiment.of(generate("blobs", 100_000, seed=given_seed(), groups=5)).edited(epochs=1))
    random = np.random.default_rng(given_seed())
    wide = random.random((6, 500))[random.integers(6, size=200)] * random.uniform(0.9, 1, (200, 500))
    pictures = Dataset.of(random.integers(2, size=(40, 4096)), grid=(64, 64))
    cases = {
        "The slides' example": (slides, Request()),
        "Letters": (compute(example("letters")), Request()),
        "100,000 points": (points, Request()),
        "200 rows of 500 features": (compute(Experiment.of(Dataset.of(wide))), Request()),
        "40 pictures of 64 × 64": (compute(Experiment.of(pictures)), Request()),
        "20 versions of the slides' example": (slides, Request(True, 20, given_seed())),
    }
    for run in (slides, points):  # the imports and fonts that an open window has already
        finish(write_report(run, folder / "first.pdf"))
    freeze_lasting_objects()
    begin_background_work()  # as in the window, the collector waits
    print_heading("Report", "In all", "Longest hold-up")
    for title, (run, request) in cases.items():
        for ending in (".pdf", ".html"):
            measure(title, run, folder / f"report{ending}", request)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
