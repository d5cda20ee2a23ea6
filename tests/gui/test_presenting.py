"""A lesson given with a clicker, through interruptions, with the lecturer's notes beside it."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from artsim.files.examples import example
from artsim.files.lessons import Lesson, OwnQuestion, Step, bundled_lesson
from artsim.files.lessons.lesson import END
from artsim.models import find_model
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.navigation import LAST, Bookmark
from artsim.sim.steps import Phase
from artsim.sim.training import compute
from tests.gui.test_lecture import lecture
from tests.gui.user import LEFT, count

BLOBS = example("blobs")
QUESTION = OwnQuestion("Which is larger?", ("a < b", "b"), 1, "It is <b>.")
STEPS = (
    Step("Cover", "Words", notes="Say hello."),
    Step("Phases", "So far {categories}.", BLOBS, Bookmark(0, 20), Bookmark(0, 21, LAST), "data"),
    Step("Boxes", "Watch.", BLOBS, Bookmark(0, 30), Bookmark(0, 99, LAST), "data", play="100 rows/s"),
    Step("Your turn", "Think.", question=QUESTION),
    Step("Last", "The end.", BLOBS, END),
)


@pytest.fixture
def given(open_window):
    user = open_window()
    screen = lecture(user)
    user.main_view.guide.begin(Lesson("Lesson", STEPS))
    user.settle()
    return user, screen, user.main_view.guide


def place(user):
    return user.frame.index, user.frame.step_number


def click_canvas(user, screen):
    canvas = screen.parts["points"]
    QTest.mouseClick(
        canvas.viewport(), LEFT, pos=(canvas.plane().rect.center() * user.session.zoom).toPoint()
    )
    user.main_view.player.pause()  # so that the test does not depend on the clock
    user.settle()


def test_a_point_from_the_room_is_searched_to_its_end_and_the_step_goes_on_where_it_was(given):
    user, screen, guide = given
    user.press("PgDown", times=3)
    left_at = place(user)
    click_canvas(user, screen)
    phases = []
    while not guide.is_on_step:
        phases.append(user.frame.phase)
        user.press("PgDown")
    assert (phases[:2], phases[-1]) == ([Phase.PRESENT, Phase.CHOOSE], Phase.LEARN)
    assert (guide.number, place(user)) == (1, left_at)


def test_a_stretch_plays_to_its_end_and_gives_the_speed_back(given):
    user, _, guide = given
    guide.turn_to(2)
    user.press("PgDown")
    assert user.main_view.player.speed.rate == 100
    user.watch()
    assert (user.frame.done, user.frame.is_last_step, user.session.view.speed) == (100, True, "Speed 1×")
    user.press("PgUp")
    assert (guide.number, user.frame.index) == (2, 30)
    user.press("PgDown", "PgDown")
    assert (guide.number, user.frame.done) == (2, 100)


def test_the_lecturers_question_is_asked_revealed_and_keeps_next_and_back(given):
    user, screen, guide = given
    guide.turn_to(3)
    user.press("PgDown")
    assert screen.card.accessibleDescription() == "Which is larger? a < b b"
    assert {"Next ›", "‹ Back"} <= set(user.texts_on(screen.card))
    user.press("Shift+B")
    assert (guide.quiz.right, user.session.view.quiz.text) == (1, "It is <b>.")
    user.press("PgUp", "PgUp")
    assert (guide.number, user.session.view.quiz) == (3, None)
    user.press("PgDown", times=3)
    assert (guide.number, user.session.view.quiz) == (4, None)


@pytest.mark.parametrize("key", [".", "B"])
@pytest.mark.parametrize("presses", [1, 0], ids=["question", "step"])
def test_a_blank_screen_changes_nothing_and_any_key_only_ends_it(given, key, presses):
    user, screen, guide = given
    guide.turn_to(3 if presses else 1)
    user.press("PgDown", times=presses)
    before = user.frame, user.session.view
    for ending in (key, "PgDown", "Esc"):
        user.press(key)
        assert count(user.see(screen), QColor("black")) == screen.width() * screen.height()
        user.press(ending)
        assert screen.isVisible()
        assert screen.blank.isHidden()
        assert (user.frame, user.session.view) == before


def test_esc_and_f5_stop_and_start_at_the_same_place(given):
    user, screen, guide = given
    user.press("PgDown", times=3)
    before = place(user)
    user.press("Esc")
    assert user.main_view.isVisible()
    user.activate()
    user.press("F5")
    user.activate()
    user.press("F5")
    assert screen.isVisible()
    assert (guide.number, place(user), user.session.view.lecture) == (1, before, "data")


def test_after_a_lesson_with_a_teacher_a_click_learns_and_no_dialog_comes_between_lessons(open_window):
    user = open_window()
    screen, guide = lecture(user), user.main_view.guide
    user.main_view.library.open_bundled("stability")
    user.settle()
    guide.turn_to(len(guide.lesson.steps) - 1)
    user.press("]")
    user.main_view.library.open_bundled("fuzzy-art")
    user.settle()
    assert (user.dialog, guide.lesson.title) == (None, "Fuzzy ART")
    guide.turn_to(next(k for k, step in enumerate(guide.lesson.steps) if step.focus == "data"))
    user.settle()
    click_canvas(user, screen)
    assert len(user.session.experiment.inserted_inputs) == 1


def test_a_step_has_its_text_while_it_computes_and_is_not_skipped(open_window):
    user = open_window()
    guide = user.main_view.guide
    large = Experiment.of(generate("blobs", 60_000, 1)).edited(epochs=1)
    guide.begin(Lesson("Lesson", (Step("Slow", "It makes {categories} boxes.", large, END), STEPS[0])))
    assert user.session.is_computing
    assert user.main_view.card.accessibleDescription() == "It makes … boxes."
    guide.forward()
    user.settle()
    assert user.main_view.card.accessibleDescription() == f"It makes {user.frame.network.count} boxes."


def test_a_demo_is_not_skipped_before_it_has_a_result(given):
    user, _, guide = given
    race = next(step for step in bundled_lesson("stability").steps if step.focus == "forgetting")
    guide.begin(Lesson("Lesson", (replace(race, until=None, question=None), STEPS[0])))
    guide.forward()
    user.settle()
    assert guide.number == 0
    user.press("PgDown")
    assert guide.number == 1


def test_a_step_may_have_a_model_that_no_menu_offers(open_window):
    user = open_window()
    wrong = example("slides").with_model(find_model("art1-wrong-match"))
    user.main_view.guide.begin(Lesson("Lesson", (Step("Wrong", "", wrong),)))
    assert user.main_view.toolbar.model.currentText() == wrong.model.title


def test_the_notes_follow_the_lesson_and_jump_in_it(given):
    user, screen, guide = given
    user.press("Ctrl+Shift+L")
    notes = user.window.projector.notes
    assert (notes.notes.toPlainText(), notes.next_step.accessibleDescription()) == (
        "Say hello.",
        f"Phases\nSo far {compute(BLOBS).network.count}.",
    )
    user.click(
        notes.steps.viewport(),
        QPointF(notes.steps.visualItemRect(notes.steps.item(3)).center()) / user.session.zoom,
    )
    assert guide.number == 3
    assert notes.notes.toPlainText().endswith("Answer: b")
    assert notes.press.text().endswith("asks your question.")
    notes.activateWindow()
    notes.setFocus()
    user.qtbot.waitUntil(notes.hasFocus)
    user.press("PgDown")
    assert notes.press.text().endswith("reveals the answer.")
    user.press("B")
    assert screen.blank.isVisible()


_ON_TWO_DISPLAYS = """
from artsim.files.examples import example
from artsim.files.experiment_file import Saved
from artsim.files.lessons import Lesson, Step
from artsim.files.sources import Opened
from artsim.gui.app.application import application
from artsim.gui.app.window import Window
from artsim.gui.state.worker import settle

application()
window = Window(Opened(Saved(example("slides"))))
window.show()
window.main_view.guide.begin(Lesson("Lesson", (Step("Cover"),)))
window.projector.start()
for _ in range(2):
    settle()
    print(window.screen().name(), window.projector.notes.screen().name())
    window.projector.notes.swap.click()
window.close_without_asking()
"""


def test_a_lesson_goes_to_the_second_display_and_its_notes_to_the_first(tmp_path, home):
    screens = [
        {"name": name, "x": x, "y": 0, "width": 1280, "height": 720}
        for name, x in (("laptop", 0), ("wall", 1280))
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"}
    done = subprocess.run(
        [sys.executable, "-c", _ON_TWO_DISPLAYS],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )
    for settings in home.rglob("settings.ini"):
        settings.unlink()
    assert done.stdout.splitlines() == ["wall laptop", "laptop wall"]


def test_the_first_demo_of_the_course_is_ready_when_its_step_comes(open_window, monkeypatch):
    monkeypatch.setattr("artsim.gui.features.demos.forgetting.Forgetting._comparison", None)
    user = open_window()
    screen = lecture(user)
    user.main_view.guide.begin(bundled_lesson("course"))
    user.settle()
    monkeypatch.delattr("artsim.gui.features.demos.forgetting.compare_learners")
    user.press("PgDown", "PgDown", "PgDown")
    assert screen.parts["forgetting"].accessibleDescription() == "Nothing has been learned yet."
