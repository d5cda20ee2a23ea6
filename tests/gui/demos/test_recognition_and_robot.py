import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF

from artsim.demos import DEMO_EXPERIMENTS, robot
from artsim.demos.generated_pictures import face
from artsim.files.lessons import Lesson, Step
from artsim.sim.navigation import Bookmark


def showing(open_window, name, start=None):
    user = open_window()
    step = Step("", "", DEMO_EXPERIMENTS[name](), start=start or Bookmark(at_end=True), focus=name)
    user.main_view.guide.begin(Lesson("", (step,)))
    user.settle()
    user.see(user.main_view.demo)
    return user, user.main_view.demo


def draw(user, demo, pad, *points):
    places = (pad.rect.topLeft() + QPointF(*point) * pad.rect.width() for point in points)
    user.drag(demo, *(place * demo.enlargement for place in places))


def verdict(user, demo):
    return next(text for text in user.texts_on(demo) if "ed: " in text).partition(":")[0]


def test_a_drawn_signature_accepts_itself_and_rejects_another(open_window):
    user, demo = showing(open_window, "signature")
    assert verdict(user, demo) == "rejected"
    zigzag = (0.1, 0.4), (0.3, 0.1), (0.5, 0.4), (0.7, 0.1), (0.9, 0.4)
    draw(user, demo, demo.signed, *zigzag)
    draw(user, demo, demo.forged, *((x * 0.8, y * 0.8) for x, y in zigzag))
    assert verdict(user, demo) == "accepted"
    user.push("Clear Forgery")
    draw(user, demo, demo.forged, *((x, 0.5 - y) for x, y in zigzag))
    assert verdict(user, demo) == "rejected"


def test_a_click_on_a_chart_moves_the_trade(open_window):
    user, demo = showing(open_window, "targets")
    assert "0 of 24 are falsely accepted" in demo.accessibleDescription()
    user.click(demo, QPointF(*demo.charts[0].at(0.6, 0.5)) * demo.enlargement)
    assert demo.accessibleDescription().startswith("At vigilance 0.60, 24 of 24 are falsely accepted")


@pytest.mark.parametrize("layout", ["{name}/{k}.jpg", "{name}_{k}.png", "{name} ({k}).JPG"])
def test_photographs_come_from_subfolders_or_by_their_names(open_window, tmp_path, layout):
    rng = np.random.default_rng(0)
    for person, name in enumerate(("ada", "bo", "cy")):
        for k in range(4):
            path = tmp_path / layout.format(name=name, k=k)
            path.parent.mkdir(exist_ok=True)
            Image.fromarray((255 * (1 - face(person, rng))).astype(np.uint8)).resize((100, 130)).save(path)
    user, demo = showing(open_window, "faces")
    demo.own.open(tmp_path)
    user.settle()
    gallery = demo.found.gallery
    assert (gallery.learned.names, gallery.strangers.names) == (["ada", "ada", "bo", "bo"], ["cy"] * 4)
    assert demo.found.known.matches.min() > demo.found.strangers.matches.max()
    demo.own.open(tmp_path / "ada")
    user.settle()
    assert "two people" in demo.accessibleDescription()
    assert demo.found.gallery is gallery


def test_the_robot_follows_the_run_and_takes_the_users_correction(open_window):
    user, demo = showing(open_window, "robot", Bookmark(0, 1, -1))
    assert demo.accessibleDescription() == "After 2 corrections. Room A: a full lap. Room B: hits the wall."
    room = demo.rooms[1]
    unit = room.width() / robot.WIDTH
    user.click(demo, (room.bottomLeft() + QPointF(8.8, -5.5) * unit) * demo.enlargement)
    assert user.frame.experiment.inserted_inputs[0].label == robot.RIGHT
    assert demo.accessibleDescription().startswith("After 3 corrections.")
    assert robot.RIGHT in demo.found.drives[1].commands
    user.press("Ctrl+Z", "End")
    assert demo.accessibleDescription() == "After 4 corrections. Room A: a full lap. Room B: a full lap."
