"""The Neurons view in the real window, painted off screen at 1920×1080.

python -m tests.benchmarks.neurons [SEED]
"""

import os
import tempfile
import time

import numpy as np

from artsim.files.examples import example
from artsim.gui.app.application import application
from artsim.gui.state.interpreter import freeze_lasting_objects
from artsim.gui.state.worker import settle
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import with_other_model
from tests.benchmarks.measuring import given_seed, print_heading, print_row
from tests.benchmarks.window import FRAME, window_on
from tools.private_folders import use_private_folders

FRAMES = 120


def cases(rng):
    large = Dataset.of(rng.random((12, 64 * 64)) < 0.3, grid=(64, 64))
    return {
        "ART1, 7 bits": example("slides"),
        "ART1, 5×7 letters": example("letters"),
        "ART1, 64×64 grids": Experiment.of(large),
        "Fuzzy ART, 12 neurons and 8 categories": Experiment.of(
            Dataset.of(rng.random((40, 6))), rho=0.5, max_categories=8
        ),
        "Fuzzy ART, 2,000 categories": Experiment.of(Dataset.of(rng.random((3000, 2))), rho=1),
        "ART1 in continuous time": example("continuous"),
        "ART2": example("cones"),
        "ART3": example("transmitter"),
        "Gaussian ART": with_other_model(example("blobs"), MODELS["gaussian-art"]),
        "Fuzzy ARTMAP": example("circle"),
    }


def frame_times(experiment):
    """Milliseconds of processor time for each frame of the whole window, from the middle of an epoch."""
    window = window_on(experiment)
    window.session.change_view(centre="neurons", holds_centre=True)
    player, run = window.main_view.player, window.session.frame.run
    player.go_to(min(len(run), run.epoch_starts[1]) * 2 // 3 - 1)
    settle()
    player.toggle()
    times = []
    for _ in range(FRAMES):
        player._timer.stop()  # the benchmark is the clock
        start = time.thread_time()
        player.tick(1.5 * FRAME)
        player._timer.stop()
        application().processEvents()
        times.append(1e3 * (time.thread_time() - start))
    window.close_without_asking()
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        use_private_folders(home)
        del os.environ["XDG_CACHE_HOME"]  # so that the compiled kernels are found
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"
        application(offscreen=True)
        freeze_lasting_objects()
        print_heading("A frame with the Neurons view", "Median, ms", "95th percentile, ms", "Target, ms")
        for title, experiment in cases(np.random.default_rng(given_seed())).items():
            times = frame_times(experiment)
            print_row(title, f"{np.median(times):.1f}", f"{np.percentile(times, 95):.1f}", "16")
