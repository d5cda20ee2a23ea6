"""Remakes the manual's pictures with the product itself: make pictures."""

import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import artsim
from artsim.files.examples import example
from artsim.files.experiment_file import Saved
from artsim.files.lessons import bundled_lesson
from artsim.files.reading import Choices
from artsim.files.sources import Opened, open_source
from artsim.gui.app.application import application
from artsim.gui.app.window import Window
from artsim.gui.features.export.videos import Stretch
from artsim.gui.state.view_state import ViewState
from artsim.gui.state.worker import settle
from artsim.models import MODELS
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.frame import Frame
from artsim.sim.holdout import with_other_model
from artsim.sim.training import compute
from tests.coursework import sensor_log
from tests.gui.exporting import export_picture, export_video
from tools.private_folders import use_private_folders

FOLDER, SIZE = Path(__file__).parent / "images", (1280, 720)
DIAGRAM = 720, 480
END = 10**6  # a presentation past the end of any run here


def window_of(opened: Opened) -> Window:
    window = Window(opened)
    window.resize(*SIZE)
    window.show()
    settle()
    return window


def window_at(experiment: Experiment, index: int, step: int) -> Window:
    window = window_of(Opened(Saved(experiment)))
    window.main_view.player.go_to(index, step)
    return window


def wait(seconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(1000 * seconds, loop.quit)
    loop.exec()


def grab(widget: QWidget, name: str) -> None:
    for _ in range(3):  # painting starts some of the background work
        settle()
        picture = widget.grab()
    picture.save(str(FOLDER / f"{name}.png"))


def save_picture(window: Window, name: str) -> None:
    grab(window, name)
    # The next window would remember these.
    window.session.change_view(tab="", shows_map=False, data_mode="Draw")
    window.close_without_asking()


def with_resets(experiment: Experiment, resets: int) -> np.ndarray:
    run = compute(experiment)
    return np.flatnonzero(run.record.resets[: run.epoch_starts[1]] == resets)


def architectures() -> dict[str, Frame]:
    """A telling step of some architectures."""

    def step(name: str, model: str, number: int, start: int, **parameters: float) -> Frame:
        """In the first search from `start` on that has a reset."""
        experiment = example(name)
        if experiment.model.kind is not MODELS[model]:
            experiment = with_other_model(experiment, MODELS[model]).with_parameters(parameters)
        run = compute(experiment)
        return navigation.frame_at(run, start + int(np.argmax(run.record.resets[start:] > 0)), number)

    return {
        "art2": step("iris", "art2", 4, 3, rho=0.995),
        "art3": step("transmitter", "art3", 6, 6),
        "bells": step("blobs", "gaussian-art", 4, 40, rho=0.4),
        "artmap": step("circle", "fuzzy-artmap", 4, 20),
    }


def neurons() -> None:
    run = compute(example("slides"))
    search = Stretch(navigation.frame_at(run, 7), navigation.frame_at(run, 7, navigation.LAST))
    export_video(search, FOLDER / "artsim.gif", SIZE, view=ViewState(centre="neurons", holds_centre=True))
    for name, frame in architectures().items():
        export_picture(frame, FOLDER / f"neurons-{name}.png", DIAGRAM, "neurons")


def the_window() -> None:
    save_picture(window_at(example("letters"), 6, 8), "patterns")
    circle = example("circle").with_model(MODELS["fuzzy-artmap"])
    save_picture(window_at(circle, int(with_resets(circle, 1)[8]), 4), "points")


def homework() -> None:
    rows = Dataset.of([[1, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 1]], "My problem")
    problem = Experiment.of(rows, preset="fausett", max_categories=3, rho=0.4).edited(epochs=1)

    window = window_at(problem, END, 0)
    window.session.change_view(data_mode="Table")
    save_picture(window, "homework")

    window = window_at(problem, 2, 0)
    window.session.change_view(data_mode="Table", checks_working=True)
    window.activateWindow()
    settle()
    QTest.keyClicks(QApplication.focusWidget(), "4/3\r")
    save_picture(window, "working")


def lecture() -> None:
    course = bundled_lesson("course")
    asking = next(
        number for number, step in enumerate(course.steps) if step.question and step.focus == "neurons"
    )
    window = window_at(example("letters"), 0, 0)
    guide = window.main_view.guide
    guide.begin(course, number=asking)
    settle()
    window.projector.start()
    window.showNormal()
    window.resize(*SIZE)
    while not guide.quiz.question:
        guide.forward()
        settle()
    grab(window, "lecture")

    window.projector.show_notes()
    window.projector.notes.resize(*SIZE)
    grab(window.projector.notes, "notes")

    window.editor.edit()
    window.resize(*SIZE)
    wait(seconds=10)  # settle() does not wait for the previews
    save_picture(window, "editor")


def your_data(folder: Path) -> None:
    artsim.run("example:iris").export(folder / "iris.csv", view="data")
    opened = open_source(folder / "iris.csv", Choices())._replace(wants_suggestion=True)

    window = window_of(opened)
    window.session.pin(0)
    save_picture(window, "categories")

    window = window_of(opened)
    window.main_view.toolbar.map.click()
    window.main_view.map.wanted.setValue(3)
    save_picture(window, "map")

    window = window_of(opened)
    player = window.main_view.player
    player.go_to(int(with_resets(window.session.experiment, 1)[-1]), 0)
    player.show_search(window.session.frame.presentation.source)
    save_picture(window, "why")

    window = window_at(Experiment.of(sensor_log(), rho=0.75), END, 0)
    window.session.change_view(tab="matches")
    save_picture(window, "matches")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        use_private_folders(home)
        FOLDER.mkdir(exist_ok=True)
        application(offscreen=True)
        neurons()
        the_window()
        homework()
        lecture()
        your_data(Path(home))
