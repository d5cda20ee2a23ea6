"""Exports, the focus and the lecture's ink, whatever is on screen."""

import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from artsim.gui.features.export.spec import TITLES, suits
from artsim.gui.painting.theme import DARK, LIGHT
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from tests.gui.test_export_window import ask, wait_for
from tests.gui.test_lecture import lecture
from tests.gui.user import count, pixels


def copy(user, title):
    user.session.tell("")
    user.menu("Edit", "Copy Picture", title)
    user.qtbot.waitUntil(lambda: user.session.notice is not None, timeout=60_000)
    assert user.session.notice.text.startswith("Copied")
    user.activate()
    image = QApplication.clipboard().image()
    QApplication.clipboard().clear()
    return image


def turn_to_demo(user):
    user.menu("Teach", "1 ")
    guide = user.main_view.guide
    guide.turn_to(next(k for k, step in enumerate(guide.lesson.steps) if step.focus == "forgetting"))
    user.settle()


@pytest.mark.parametrize("name", ["slides", "iris"])
@pytest.mark.parametrize("keys", [["M"], ["Alt+2"], ["Alt+3"], ["Alt+4"], ["Alt+5"], ["Alt+6"], ["Alt+7"]])
def test_tools_opened_behind_a_lecture_do_not_break_a_copy(open_window, name, keys):
    user = open_window(name)
    lecture(user)
    user.press(*keys)
    for title in ("Window", "Weights"):
        assert count(copy(user, title), LIGHT.ink) > 100


def test_every_view_is_exported_behind_a_demo_and_a_lecture(open_window, tmp_path):
    user = open_window()
    turn_to_demo(user)
    user.press("M")
    for panel, title in TITLES.items():
        if suits(panel, user.frame.model):
            assert len(np.unique(pixels(copy(user, title)))) > 10
    lecture(user)
    ask(user, "Video", tmp_path / "out.gif", Width=320, Height=180, To_presentation=1)
    user.qtbot.waitUntil((tmp_path / "out.gif").exists, timeout=60_000)


@pytest.mark.parametrize("state", ["lecture", "demo"])
def test_a_picture_of_the_window_shows_the_lecture_or_the_demo(open_window, tmp_path, state):
    user = open_window("slides")
    if state == "demo":
        turn_to_demo(user)
    widget = lecture(user) if state == "lecture" else user.main_view
    user.press("Right")
    screen = user.see(widget)
    ask(user, "Picture", path := tmp_path / "out.png", Width=screen.width() + 200, Height=screen.height())
    user.qtbot.waitUntil(path.exists, timeout=60_000)
    assert (pixels(QImage(path))[:, 100:-100] != pixels(screen)).mean() < 0.01


@pytest.mark.parametrize("dialog", ["export", "cancelled", "other window"])
def test_the_arrows_step_after_a_number_was_typed_and_a_dialog_has_closed(open_window, tmp_path, dialog):
    user = open_window("slides")
    user.type(user.main_view.toolbar.rho, "0.6")
    work = user.session.experiment
    if dialog == "export":
        ask(user, "Picture", tmp_path / "out.png", "Weights")
        wait_for(user, "Wrote")
    elif dialog == "cancelled":
        user.press("Ctrl+G")
        user.answer("Cancel")
    else:
        open_window("slides")
    user.activate()
    user.press("Down", "Right")
    assert user.session.experiment is work
    assert user.frame.index == 0


def test_a_lecture_has_the_keys_again_after_a_question_about_closing(open_window):
    user = open_window("slides")
    screen = lecture(user)
    user.press("]", "Q")
    while not user.main_view.guide.quiz.question:
        user.press("Right")
    user.press("Q", "Ctrl+W")
    user.answer("Cancel")
    assert screen.hasFocus()


def test_a_dialog_picks_no_answer_of_an_open_question(open_window):
    user = open_window("slides")
    user.press("Q")
    while not user.main_view.guide.quiz.question:
        user.press("Right")
    before = user.see(user.main_view.card)
    user.press("Ctrl+G")
    user.answer("Cancel")
    assert user.see(user.main_view.card) == before
    user.press("Right")
    assert user.main_view.guide.quiz.is_revealed


def test_a_control_that_goes_away_hands_the_keys_to_no_other(open_window):
    user = open_window("slides")
    user.press("Right")
    user.main_view.toolbar.back.setFocus()
    user.press("Home")
    assert not user.main_view.toolbar.back.isEnabled()
    assert user.main_view.hasFocus()


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_an_answer_draws_1_in_the_ink_of_the_panels(open_window, theme):
    """Between two runs that differ in how many pixels are on, the card differs in as much ink."""
    inks = []
    for ones in (4, 7):
        rows = [[1] * (ones + 1) + [0] * (8 - ones), [1] * ones + [0] * (8 - ones) + [1]]
        user = open_window(Experiment.of(Dataset.of(rows, grid=(3, 3)), rho=0.5))
        user.session.change_view(dark=theme is DARK)
        screen, quiz = lecture(user), user.main_view.guide.quiz
        user.press("Q")
        while not (quiz.question and quiz.question.options[0].picture is not None and user.frame.index == 1):
            user.press("PgDown")
        inks.append(count(user.see(screen.card), theme.ink))
    assert inks[1] > inks[0] + 500
