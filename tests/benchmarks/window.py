"""Frames, seeking, dragging, stalls and idleness in the real window, painted off screen at 1920×1080.

python -m tests.benchmarks.window [SEED] [PART ...]
"""

import gc
import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, Qt, QTimer

from artsim.core.engine import compile_now
from artsim.files.examples import example
from artsim.files.experiment_file import Saved
from artsim.files.sources import Opened
from artsim.files.tables import TABLES, write_csv
from artsim.gui.app.application import application
from artsim.gui.app.window import Window
from artsim.gui.features.documents.preview import Preview
from artsim.gui.features.export.spec import ExportSpec
from artsim.gui.features.export.stills import write_picture
from artsim.gui.features.export.videos import Stretch, write_video
from artsim.gui.features.writing.tasks import PaintingTask
from artsim.gui.state.interpreter import freeze_lasting_objects
from artsim.gui.state.player import SPEEDS
from artsim.gui.state.worker import Worker, settle
from artsim.models import MODELS
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from tests.benchmarks.measuring import given_seed, print_heading, print_row
from tools.private_folders import use_private_folders

FRAME = 1 / 60


def window_on(experiment):
    for old in list(Window.opened):
        old.close_without_asking()
    window = Window(Opened(Saved(experiment)))
    window.resize(1920, 1080)
    window.show()
    settle()
    return window


def timed(actions):
    """Milliseconds for each action, with the painting that follows it."""
    times = []
    for action in actions:
        start = time.perf_counter()
        action()
        application().processEvents()
        times.append(1e3 * (time.perf_counter() - start))
    return np.array(times)


def report(title, times, target):
    print_row(title, f"{np.median(times):.1f}", f"{np.percentile(times, 95):.1f}", str(target))


def heading(title):
    print_heading(title, "Median, ms", "95th percentile, ms", "Target, ms")


def play(window, speed=2, frames=300):
    """From the middle of the first epoch."""
    player, run = window.main_view.player, window.session.frame.run
    player.go_to(min(len(run), run.epoch_starts[1]) * 2 // 3 - 1)
    player.set_speed(SPEEDS[speed])
    player.toggle()
    player._timer.stop()  # the benchmark is the clock
    settle()

    def tick():
        player.tick(FRAME)
        player._timer.stop()

    times = timed([tick] * frames)
    player.pause()
    return times


def points(rng, count, rho):
    return Experiment.of(generate("blobs", count, int(rng.integers(1000)), groups=12), rho=rho)


def frames(rng):
    heading("An animation frame")
    for kind in MODELS.values():
        data = (
            example("letters").data if kind.needs_bits else generate("blobs", 300, int(rng.integers(1000)), 5)
        )
        report(kind.title, play(window_on(Experiment.of(data, kind))), 16)
    large = Dataset.of(rng.random((40, 64 * 64)) < 0.3, grid=(64, 64))
    cases = {
        "100,000 points": points(rng, 100_000, 0.8),
        "3,000 categories": Experiment.of(Dataset.of(rng.random((4500, 2))), rho=1),
        "64×64 grids, ART1": Experiment.of(large),
        "64×64 grids, Fuzzy ART": Experiment.of(large, MODELS["fuzzy-art"]),
    }
    for title, experiment in cases.items():
        report(title, play(window_on(experiment)), 16)
    report("100,000 points at 1,000 a second", play(window_on(cases["100,000 points"]), speed=8), 16)


def dragging(rng):
    heading("Dragging vigilance, until it is redrawn")
    for count, target in ((1000, 16), (100_000, 100)):
        window = window_on(points(rng, count, 0.5))
        compile_now(window.session.experiment.model)
        window.main_view.player.jump(navigation.end)

        def drag(step, window=window):
            window.main_view.toolbar.slider.setValue(step)
            while window.session.is_computing:
                time.sleep(0.0005)
                application().processEvents()

        times = timed(lambda step=step: drag(step) for step in range(51, 88))
        report(f"{count:,} points, up to {window.session.frame.network.count} categories", times, target)


def million(rng):
    heading("A million points")
    window = window_on(points(rng, 1_000_000, 0.8))
    canvas, player, run = window.main_view.points.canvas, window.main_view.player, window.session.frame.run
    report("Play", play(window, frames=200), 33)
    report("Play at 1,000 a second", play(window, speed=8, frames=100), 33)
    report("Pan", timed([lambda: canvas.pan_by(QPointF(2, 1))] * 60), 33)
    report("Zoom", timed([lambda: canvas.zoom_by(1.03, canvas.plane().rect.center())] * 60), 33)
    canvas.fit()
    settle()
    report(
        f"Seek among {len(run):,} presentations",
        timed(lambda k=k: player.go_to(int(k)) for k in rng.integers(len(run), size=60)),
        50,
    )
    print(
        f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB (target 1,000)"
    )


def longest_stall(title, begin):
    """The longest time for which the event loop did not come round."""
    beats, timer = [time.perf_counter()], QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    begin()
    settle()
    beats.append(time.perf_counter())
    print_row(title, f"{beats[-1] - beats[0]:.1f}", f"{np.diff(beats).max() * 1e3:.0f}", "100")


def run_errand(window, job):
    done = []
    PaintingTask(window, None, job, done.append)
    while not done:
        application().processEvents()


def stalls(rng):
    print_heading("The longest stall while", "Seconds in all", "Stall, ms", "Target, ms")
    folder, window = Path(os.environ["XDG_STATE_HOME"]).parent, window_on(example("letters"))
    main_view, many = window.main_view, points(rng, 100_000, 0.8)
    np.savetxt(folder / "million.csv", rng.normal(size=(1_000_000, 2)), "%.6f", ",")
    frame, spec = window.session.frame, ExportSpec((1280, 720))
    for kind, job in (
        ("PNG", write_picture(frame, spec, folder / "out.png")),
        ("PDF", write_picture(frame, spec, folder / "out.pdf")),
        ("GIF", write_video(Stretch.of_presentations(frame.run, 1, 2), spec, folder / "out.gif")),
    ):
        longest_stall(f"Exporting a {kind}", partial(run_errand, window, job))
    longest_stall("Showing points for the first time", lambda: main_view.sources.open_example("blobs"))
    longest_stall("Training on 100,000 points", lambda: main_view.sources.open_experiment(many))
    longest_stall("Mapping 100,000 points", main_view.toolbar.map.click)
    main_view.toolbar.map.click()
    longest_stall("Reading a million rows", lambda: main_view.sources.open_path(folder / "million.csv"))
    longest_stall("Training on them", window.findChild(Preview).accept)
    longest_stall("Saving them", lambda: main_view.document.save_to(folder / "million.artsim"))
    rows = TABLES["data"](window.session.frame)
    longest_stall(
        "Exporting them as CSV",
        lambda: Worker(main_view).queue(lambda _: write_csv(rows, folder / "out.csv"), bool),
    )


def resting(rng):
    window = window_on(replace(points(rng, 2000, 0.85), epochs=3))
    time.sleep(1)
    settle()
    start, app = time.process_time(), application()
    QTimer.singleShot(3000, app.exit)
    app.exec()
    print(f"\nProcessor time of an idle window: {(time.process_time() - start) / 3:.2%} (target 0)")

    def megabytes():
        gc.collect()
        return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20

    player, sizes = window.main_view.player, []
    player.toggle()
    for _ in range(6):  # ten minutes each, at two frames a second
        for _ in range(1200):
            player.tick(0.5)
            player._timer.stop()
            app.processEvents()
        sizes.append(megabytes())
    print(f"Memory over an hour of Play, every ten minutes: {', '.join(f'{size:.0f}' for size in sizes)} MB")


PARTS = {part.__name__: part for part in (frames, dragging, million, stalls, resting)}

if __name__ == "__main__":
    seed, names = given_seed(), sys.argv[2:] or list(PARTS)
    if len(names) > 1:  # each in a process of its own, with its own memory and nothing compiled
        for name in names:
            subprocess.run([sys.executable, "-m", __spec__.name, str(seed), name], check=True)
        sys.exit()
    with tempfile.TemporaryDirectory() as home:
        use_private_folders(home)
        if names != ["stalls"]:
            del os.environ["XDG_CACHE_HOME"]  # only the stalls are timed with nothing compiled
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"
        application(offscreen=True)
        freeze_lasting_objects()
        PARTS[names[0]](np.random.default_rng(seed))
        for window in list(Window.opened):
            window.close_without_asking()
