"""The picture has most of a lecture's screen, and the controls keep out of its way."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QAbstractButton

from tests.gui.test_lecture import lecture


def picture_share(screen):
    return min(part.height() for part in screen.parts.values() if part.isVisible()) / screen.height()


def visible_buttons(screen):
    return [each.text() for each in screen.findChildren(QAbstractButton) if each.isVisible()]


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1024, 768), (1366, 768)])
def test_the_picture_has_70_percent_with_and_without_a_question(open_window, size):
    user = open_window("slides")
    screen = lecture(user, size)
    assert picture_share(screen) >= 0.78
    user.press("Q")
    between_questions = picture_share(screen)
    while not user.main_view.guide.quiz.question:
        user.press("PgDown")
    assert picture_share(screen) == pytest.approx(between_questions, abs=0.003)
    assert picture_share(screen) >= 0.7


def test_a_lesson_keeps_the_picture_large_and_tells_each_phase(open_window):
    user = open_window()
    screen = lecture(user)
    user.main_view.library.open_bundled("circuit")
    user.settle()
    for _ in range(12):
        user.press("PgDown")
        assert picture_share(screen) >= 0.7
        assert screen.commentary.narration.isVisible() or user.main_view.guide.quiz.question


def test_the_canvas_alone_has_its_words_beside_it(open_window):
    user = open_window("blobs")
    screen = lecture(user)
    screen.show_view("data")
    user.settle()
    assert picture_share(screen) > 0.9
    assert screen.commentary.x() >= screen.parts["points"].geometry().right()


def test_the_controls_come_with_the_mouse_and_leave_by_themselves(open_window):
    user = open_window("slides")
    screen = lecture(user)
    user.qtbot.waitUntil(screen.controls.isHidden)
    assert visible_buttons(screen) == []
    place = screen.parts["circuit"].geometry()
    user.hover(screen.parts["circuit"], QPointF(100, 100))
    assert screen.parts["circuit"].geometry() == place
    assert screen.controls.timer.interval() == 2000
    user.push("Next ›")
    assert user.frame.index == 0
    user.hover(screen.parts["circuit"], QPointF(120, 100))
    user.qtbot.waitUntil(screen.controls.isHidden)
    user.press("Tab")
    user.push("Leave")
    assert user.main_view.isVisible()


def test_an_error_is_told_even_during_a_question(open_window):
    user = open_window("slides")
    screen = lecture(user)
    user.press("Q")
    while not user.main_view.guide.quiz.question:
        user.press("PgDown")
    user.session.show_error("The disk is full.")
    assert screen.commentary.narration.isVisible()
    assert "The disk is full." in screen.commentary.narration.accessibleDescription()


def test_neurons_and_categories_are_offered_and_the_end_turns_to_neither(open_window):
    user = open_window()
    screen = lecture(user)

    def shown():
        return {name for name, part in screen.parts.items() if part.isVisible()}

    user.press("End")
    assert shown() == {"circuit", "weights"}
    user.choose(screen.controls.views, "Categories")
    assert "7 categories" in user.texts_on(screen.parts["categories"].header)
    user.choose(screen.controls.views, "Neurons")
    assert shown() == {"neurons"}
    user.choose(screen.controls.views, "All panels")
    assert shown() == {"neurons", "weights"}
