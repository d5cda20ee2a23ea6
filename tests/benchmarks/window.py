"""Frames, seeking, dragging, stalls and idleness in the real window, painted off screen at 1920×1080.

python -m tests.benchmarks.window [SEED] [PART ...]
"""

import gc
import os
import resource
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from sklearn.datasets import load_digits

from artsim.core.engine import compile_now
from artsim.files.examples import example
from artsim.files.tables import TABLES, write_csv
from artsim.gui.app.application import application
from artsim.gui.features.documents.preview import Preview
from artsim.gui.features.export.spec import ExportSpec
from artsim.gui.features.export.stills import write_picture
from artsim.gui.features.export.videos import Stretch, write_video
from artsim.gui.features.writing.tasks import PaintingTask
from artsim.gui.panels.registry import CENTRES
from artsim.gui.state.player import SPEEDS
from artsim.gui.state.worker import Worker, settle
from artsim.models import MODELS
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from tests.benchmarks.measuring import given_seed, print_heading, print_row
from tests.benchmarks.on_screen import frame_times, longest_stall, off_screen, show_centre, window_on

FRAME = 1 / 60
_FIRST_LOOK_MS = 500  # before a user does anything with a new window
_FAST = next(speed for speed in SPEEDS if speed.rate == 1000)
_USUAL = next(speed for speed in SPEEDS if speed.pace == 1)


def points(rng, count, rho):
    return Experiment.of(generate("blobs", count, int(rng.integers(1000)), groups=12), rho=rho)


def digits(grid=None):
    """Real data: as patterns on a grid, or else as a table of 64 features."""
    values, classes = load_digits(return_X_y=True)
    data = Dataset.of(values, grid=grid, class_names=list("0123456789"), classes=classes)
    return Experiment.of(data, rho=0.6)


def large_inputs(rng):
    grids = Dataset.of(rng.random((40, 64 * 64)) < 0.3, grid=(64, 64))
    return {
        "100,000 points": points(rng, 100_000, 0.8),
        "4,500 categories": Experiment.of(Dataset.of(rng.random((4500, 2))), rho=1),
        "64×64 grids, ART1": Experiment.of(grids),
        "64×64 grids, Fuzzy ART": Experiment.of(grids, MODELS["fuzzy-art"]),
        "Digits, 8×8": digits((8, 8)),
        "Digits, 64 features": digits(),
    }


def select_on_components(window):
    """Every other row, on the first two principal components."""
    rows = tuple(range(0, window.session.frame.data.rows, 2))
    window.session.change_view(components=(0, 1), selected_points=rows)


def play(window, speed=_USUAL, frames=150):
    """From two thirds of the first epoch. Phases go at twice the clock's pace, to take in more of them."""
    player, run = window.main_view.player, window.session.frame.run
    player.go_to(run.epoch_starts[1] * 2 // 3 - 1)
    player.set_speed(speed)
    player.toggle()
    player._timer.stop()  # the benchmark is the clock
    settle()

    def tick():
        player.tick(FRAME if speed.rate else 2 * FRAME)
        player._timer.stop()

    times = frame_times([tick] * frames, FRAME if speed.rate else 0)
    player.pause()
    return times


def play_fast(window):
    return play(window, _FAST, 100)


def drag(window, passes=3):
    """The slider to and fro, a step each frame. Each step waits for its run."""
    slider = window.main_view.toolbar.slider
    compile_now(window.session.experiment.model)
    window.main_view.player.jump(navigation.end)
    start = QPoint(slider.width() // 2, slider.height() // 2)
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=start)
    settle()

    def move(step):
        slider.setValue(step)
        while window.session.is_computing:
            time.sleep(0.0005)
            application().processEvents()

    steps = [*range(51, 88), *range(86, 50, -1), *range(52, 88)][: 36 * passes]
    times = frame_times((partial(move, step) for step in steps), FRAME)
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=start)
    return times


def centres_heading(title):
    print_heading(f"{title}: median / 95th percentile, ms", *map(str.title, CENTRES), "Target")


def compare_centres(title, window, measure, target=16):
    cells = []
    for name in CENTRES:
        show_centre(window, name)
        cells.append("{:.1f} / {:.1f}".format(*np.percentile(measure(window), (50, 95))))
    print_row(title, *cells, str(target))


def models(rng):
    centres_heading("Play, on the letters or 300 points")
    for kind in MODELS.values():
        data = (
            example("letters").data if kind.needs_bits else generate("blobs", 300, int(rng.integers(1000)), 5)
        )
        compare_centres(kind.title, window_on(Experiment.of(data, kind)), play)


def large(rng):
    centres_heading("Play")
    for title, experiment in large_inputs(rng).items():
        compare_centres(title, window := window_on(experiment), play)
    select_on_components(window)
    compare_centres("The same on principal components, half selected", window, play)


def motion(rng):
    centres_heading("Quick motion")
    compare_centres("Dragging vigilance, 1,000 points", window_on(points(rng, 1000, 0.5)), drag)
    window = window_on(points(rng, 100_000, 0.8))
    compare_centres("1,000 rows a second, 100,000 points", window, play_fast)
    compare_centres("Dragging vigilance, 100,000 points", window, partial(drag, passes=1), 100)
    compare_centres("1,000 rows a second, digits, 8×8", window_on(digits((8, 8))), play_fast)
    compare_centres("1,000 rows a second, digits, 64 features", window := window_on(digits()), play_fast)
    select_on_components(window)
    compare_centres("The same on principal components, half selected", window, play_fast)


def opening(rng):
    print_heading(
        "The longest stall on opening, ms", "The data", *map(str.title, CENTRES), "Components", "Target"
    )
    wide = Experiment.of(Dataset.of(rng.normal(size=(50_000, 64))), rho=0.6).edited(epochs=1)
    for title, experiment in {**large_inputs(rng), "50,000 rows of 64 features": wide}.items():
        window = window_on(example("letters"))
        QTest.qWait(_FIRST_LOOK_MS)
        stalls = [longest_stall(partial(window.main_view.sources.open_experiment, experiment))]
        window.main_view.player.go_to(experiment.data.rows - 1)
        stalls += [longest_stall(partial(show_centre, window, name)) for name in CENTRES]
        if experiment.data.features > 2 and not experiment.data.is_patterns:
            stalls.append(longest_stall(partial(select_on_components, window)))
        print_row(title, *(f"{1e3 * stall:.0f}" for _, stall in stalls), *[""] * (5 - len(stalls)), "100")


def report(title, times, target):
    print_row(title, f"{np.median(times):.1f}", f"{np.percentile(times, 95):.1f}", str(target))


def million(rng):
    print_heading("A million points", "Median, ms", "95th percentile, ms", "Target, ms")
    window = window_on(points(rng, 1_000_000, 0.8))
    canvas, player, run = window.main_view.points.canvas, window.main_view.player, window.session.frame.run
    report("Play", play(window), 33)
    report("Play at 1,000 a second", play_fast(window), 33)
    report("Pan", frame_times([lambda: canvas.pan_by(QPointF(2, 1))] * 60), 33)
    report("Zoom", frame_times([lambda: canvas.zoom_by(1.03, canvas.plane().rect.center())] * 60), 33)
    canvas.fit()
    settle()
    report(
        f"Seek among {len(run):,} presentations",
        frame_times(lambda k=k: player.go_to(int(k)) for k in rng.integers(len(run), size=60)),
        50,
    )
    print(
        f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB (target 1,000)"
    )


def report_stall(title, begin):
    seconds, stall = longest_stall(begin)
    print_row(title, f"{seconds:.1f}", f"{1e3 * stall:.0f}", "100")


def run_painting_job(window, job):
    done = []
    PaintingTask(window, None, job, done.append)
    while not done:
        application().processEvents()


def stalls(rng):
    print_heading("The longest stall while", "Seconds in all", "Stall, ms", "Target, ms")
    folder, window = Path(os.environ["XDG_STATE_HOME"]).parent, window_on(example("letters"))
    main_view, many = window.main_view, points(rng, 100_000, 0.8)
    QTest.qWait(_FIRST_LOOK_MS)
    np.savetxt(folder / "million.csv", rng.normal(size=(1_000_000, 2)), "%.6f", ",")
    frame, spec = window.session.frame, ExportSpec((1280, 720))
    for kind, job in (
        ("PNG", write_picture(frame, spec, folder / "out.png")),
        ("PDF", write_picture(frame, spec, folder / "out.pdf")),
        ("GIF", write_video(Stretch.of_presentations(frame.run, 1, 2), spec, folder / "out.gif")),
    ):
        report_stall(f"Exporting a {kind}", partial(run_painting_job, window, job))
    report_stall("Showing points for the first time", lambda: main_view.sources.open_example("blobs"))
    report_stall("Training on 100,000 points", lambda: main_view.sources.open_experiment(many))
    report_stall("Mapping 100,000 points", main_view.toolbar.map.click)
    main_view.toolbar.map.click()
    report_stall("Reading a million rows", lambda: main_view.sources.open_path(folder / "million.csv"))
    report_stall("Training on them", window.findChild(Preview).accept)
    report_stall("Saving them", lambda: main_view.document.save_to(folder / "million.artsim"))
    rows = TABLES["data"](window.session.frame)
    report_stall(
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
    for _ in range(3):  # ten minutes each, at two frames a second
        for _ in range(1200):
            player.tick(0.5)
            player._timer.stop()
            app.processEvents()
        sizes.append(megabytes())
    print(f"Memory after each ten minutes of Play: {', '.join(f'{size:.0f}' for size in sizes)} MB")


PARTS = {part.__name__: part for part in (motion, models, large, opening, million, stalls, resting)}

if __name__ == "__main__":
    seed, names = given_seed(), sys.argv[2:] or list(PARTS)
    if len(names) > 1:  # each in a process of its own, with its own memory and nothing compiled
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
        for name in names:
            subprocess.run([sys.executable, "-m", __spec__.name, str(seed), name], check=True)
        sys.exit()
    with off_screen(finds_compiled=names != ["stalls"]):
        PARTS[names[0]](np.random.default_rng(seed))
