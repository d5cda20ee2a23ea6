"""Remakes the manual's pictures with the product itself: make pictures."""

import tempfile
from pathlib import Path

import numpy as np

from artsim.analysis.noise import Noise
from artsim.analysis.recognition import Conditions
from artsim.files.examples import example
from artsim.files.experiment_file import Saved
from artsim.files.lessons import bundled_lesson
from artsim.files.sources import Opened
from artsim.gui.app.application import application
from artsim.gui.app.window import Window
from artsim.gui.features.export import Stretch, ViewState, export_picture, export_video
from artsim.gui.painting.scene import Focus
from artsim.gui.panels.debugger.order import OrderTab
from artsim.gui.state.worker import settle
from artsim.models import MODELS
from artsim.sim import navigation
from artsim.sim.experiment import Experiment
from artsim.sim.frame import Frame
from artsim.sim.holdout import with_other_model
from artsim.sim.training import compute
from tests.coursework import LETTERS, sensor_log
from tools.private_folders import use_private_folders

FOLDER, SIZE = Path(__file__).parent / "images", (1280, 720)
DIAGRAM = 720, 480


def window_at(experiment: Experiment, index: int, step: int) -> Window:
    window = Window(Opened(Saved(experiment)))
    window.resize(*SIZE)
    window.show()
    settle()
    window.main_view.player.go_to(index, step)
    return window


def save_picture(window: Window, name: str) -> None:
    for _ in range(3):  # painting starts some of the background work
        settle()
        picture = window.grab()
    picture.save(str(FOLDER / f"{name}.png"))
    window.session.change_view(tab="", shows_map=False)  # or the next window would remember them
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
    export_picture(navigation.frame_at(run, 4, 1), FOLDER / "neurons.png", DIAGRAM, "neurons")
    for name, frame in architectures().items():
        export_picture(frame, FOLDER / f"neurons-{name}.png", DIAGRAM, "neurons")


def main() -> None:
    neurons()
    letters, blobs = example("letters"), example("blobs")
    save_picture(window_at(letters, 6, 8), "patterns")
    save_picture(window_at(blobs, int(with_resets(blobs, 4)[-1]), 4), "points")
    circle = example("circle").with_model(MODELS["fuzzy-artmap"])
    save_picture(window_at(circle, int(with_resets(circle, 1)[8]), 4), "teacher")

    iris = with_other_model(example("iris"), MODELS["fuzzy-art"])
    window = window_at(iris, int(with_resets(iris, 1)[-1]), 0)
    window.main_view.player.show_search(window.session.frame.presentation.source)
    window.session.hover(Focus(int(window.session.frame.inhibited[0])))
    save_picture(window, "why")

    window = window_at(iris.with_parameters({"rho": 0.35}), 10**6, 0)
    window.main_view.toolbar.map.click()
    window.main_view.map.wanted.setValue(3)
    save_picture(window, "map")

    window = window_at(iris.with_parameters({"rho": 0.5}), 10**6, 0)
    window.main_view.drawer.open(OrderTab)
    save_picture(window, "order")

    window = window_at(Experiment.of(LETTERS), 10**6, 0)
    window.session.change_view(tab="accuracy", test_conditions=Conditions(Noise(), (0.5, 0.7, 0.9)))
    save_picture(window, "test")

    window = window_at(Experiment.of(sensor_log(), rho=0.75), 10**6, 0)
    window.session.change_view(tab="matches")
    save_picture(window, "matches")

    window = window_at(iris.with_parameters({"rho": 0.5}), 10**6, 0)
    window.session.pin(0)
    save_picture(window, "categories-table")

    window = window_at(letters, 10**6, 0)
    window.session.pin(1)
    save_picture(window, "categories-cards")

    window = window_at(example("slides"), 4, 4)
    window.toggle_lecture()
    window.showNormal()
    window.resize(*SIZE)
    window.session.tell("")
    window.main_view.guide.quiz.switch(True)
    window.main_view.guide.forward()
    save_picture(window, "lecture")

    window = window_at(letters, 0, 0)
    window.main_view.guide.begin(bundled_lesson("course"), number=3)
    settle()
    window.projector.start()
    settle()
    window.projector.show_notes()
    window.projector.notes.resize(*SIZE)
    settle()
    window.projector.notes.grab().save(str(FOLDER / "notes.png"))
    window.close_without_asking()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        use_private_folders(home)
        FOLDER.mkdir(exist_ok=True)
        application(offscreen=True)
        main()
