"""The demos, as a lesson shows them in a window."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF

from artsim.files.examples import example
from artsim.files.lessons import DEMO_NAMES, Lesson, Step, bundled_lesson
from artsim.gui.features.demos import DEMOS
from artsim.gui.painting.theme import DARK, LIGHT
from tests.demos.strokes import STROKES
from tests.gui.user import count


@pytest.fixture
def at_step(open_window):
    def at_step(name, number):
        user = open_window()
        user.main_view.guide.begin(bundled_lesson(name), number=number - 1)
        user.settle()
        return user, user.main_view.demo

    return at_step


def test_every_demo_paints_in_both_themes_beside_any_experiment(open_window):
    assert tuple(DEMOS) == DEMO_NAMES
    user, experiment = open_window(), example("slides")
    for name in DEMOS:
        user.main_view.guide.begin(Lesson("", (Step("", "", experiment, focus=name),)))
        user.settle()
        assert user.main_view.demo.accessibleDescription()
        for theme in (DARK, LIGHT):
            user.session.change_view(dark=theme is DARK)
            assert count(user.see(user.main_view.demo), theme.ink) > 100


def test_the_curves_are_drawn_in_as_the_lesson_goes(at_step):
    user, demo = at_step("stability", 1)
    assert demo.accessibleDescription() == "Nothing has been learned yet."
    user.press("PgDown", times=3)
    demo.motion.setCurrentTime(demo.motion.duration() // 2)
    assert 0.4 < demo.share < 0.9
    demo.motion.setCurrentTime(demo.motion.duration())
    assert demo.accessibleDescription() == "Accuracy on task A is 2% for back-propagation and 100% for ART."
    user.press("PgUp")
    assert demo.accessibleDescription() == "Accuracy on task A is 100% for back-propagation and 100% for ART."


def test_the_users_own_picture_is_compressed(at_step, tmp_path):
    user, demo = at_step("applications", 1)
    (tmp_path / "broken.png").write_bytes(b"no picture")
    user.push("Your Own Picture…")
    user.name_file(tmp_path / "broken.png")
    assert demo.accessibleDescription().startswith("broken.png: It cannot be read")

    halves = np.zeros((8, 16, 4), np.uint8)
    halves[:, 8:] = 200, 0, 0, 255
    Image.fromarray(halves).save(tmp_path / "halves.png")
    user.push("Your Own Picture…")
    user.name_file(tmp_path / "halves.png")
    assert "2 categories" in demo.accessibleDescription()
    assert demo.found.picture[0, [0, -1]].tolist() == [[255, 255, 255], [200, 0, 0]]
    assert demo.curves[-1] == (97 / 384, 0)


def test_a_click_on_the_chart_sets_vigilance(at_step):
    user, demo = at_step("applications", 5)
    assert "no medical tool" in demo.accessibleDescription()
    demo.repaint()
    user.click(demo, QPointF(*demo.charts[0].at(0.9, 0.75)) * demo.enlargement)
    assert user.session.rho == demo.found.rho == 0.9


def test_a_drawn_digit_is_read(at_step):
    user, demo = at_step("applications", 9)
    for digit in (4, 7):
        demo.repaint()
        for stroke in STROKES[digit]:
            unit = demo.pad.rect.width() / 14
            path = (demo.pad.rect.topLeft() + QPointF(x + 3, y + 2) * unit for x, y in stroke)
            user.drag(demo, *(point * demo.enlargement for point in path))
        assert demo.accessibleDescription() == f"The drawing is read as {digit}."
        user.push("Clear")
    before = user.see(demo)
    user.push("Next Example")
    assert user.see(demo) != before


def test_a_demos_words_grow_with_the_window(at_step):
    user, demo = at_step("applications", 9)
    inked = []
    for size in ((1180, 620), (1600, 880)):  # both at the same zoom
        user.window.resize(*size)
        user.settle()
        inked.append(count(user.see(demo), LIGHT.muted))
    assert inked[1] > 1.5 * inked[0]
