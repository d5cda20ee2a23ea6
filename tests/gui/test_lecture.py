from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QMenu, QSlider

from artsim.files.lessons import lesson_titles, open_lesson
from artsim.files.lessons.placeholders import PLACEHOLDERS
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.theme import DARK, LIGHT, legible_on, luminance
from artsim.gui.state.worker import Worker
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.steps import Phase
from tests.gui.user import count


def lecture(user, size=(1280, 720)):
    user.press("F11")
    assert user.window.isFullScreen()
    user.window.showNormal()
    user.window.resize(*size)
    user.activate()
    user.settle()
    return user.window.lecture


@pytest.mark.parametrize("name", MODELS)
def test_all_text_has_18_pixels(open_window, monkeypatch, name):
    user = open_window("slides" if MODELS[name].needs_bits else "blobs")
    user.choose(user.main_view.toolbar.model, MODELS[name].title)
    screen, sizes, write = lecture(user), [], Pen.text

    def measured(pen, *arguments, **options):
        end = write(pen, *arguments, **options)
        sizes.append(QPainter.font(pen.painter).pixelSize() * pen.density)
        return end

    monkeypatch.setattr(Pen, "text", measured)
    user.main_view.player.go_to(4, 3)
    user.settle()
    user.see(screen)
    assert min(sizes) >= 18
    assert user.window.size().toTuple() == (1280, 720)
    assert count(user.see(screen.commentary.formula), LIGHT.ink) > 50


def test_a_clicker_asks_reveals_and_takes_back(open_window):
    user = open_window("slides")
    screen, quiz = lecture(user), user.main_view.guide.quiz
    user.press("Q")
    user.main_view.player.go_to(4, 0)
    user.press("PgDown")
    assert quiz.question.options[quiz.question.answer].text.lower().endswith("category 2")
    assert user.frame.phase is Phase.PRESENT
    assert count(user.see(screen.card), DARK.resonance_tint) == 0
    user.press("PgDown")
    assert user.frame.phase is Phase.CHOOSE
    assert count(user.see(screen.card), DARK.resonance_tint) > 0
    user.press("PgUp")
    assert (user.frame.phase, quiz.is_revealed) == (Phase.PRESENT, False)
    user.press("Esc")
    assert user.main_view.isVisible()
    assert user.session.zoom == 1


def test_a_student_plays_answers_and_keeps_a_score(open_window):
    user = open_window("slides")
    quiz = user.main_view.guide.quiz
    user.press("Q")
    for miss in (0, 1):
        user.press("Space")
        user.watch()
        user.press("ABCD"[(quiz.question.answer + miss) % len(quiz.question.options)])
    assert (quiz.right, quiz.answered) == (1, 2)


def test_vigilance_and_a_sketch_for_the_question_from_the_room(open_window):
    user = open_window("slides")
    screen = lecture(user)
    user.press("End")
    user.hover(screen.parts["circuit"], QPointF(50, 50))
    user.click(screen.controls.slider, QPointF(screen.controls.slider.width() / user.session.zoom, 5))
    assert (user.frame.rho, user.frame.network.count) == (1, 5)
    user.hover(screen.parts["circuit"], QPointF(60, 50))
    user.push("Draw")
    user.push("Clear")
    editor = screen.parts["sketch"].editor
    user.click(editor, editor.picture.cell(6).center())
    user.push("Probe")
    user.watch()
    assert "belongs to category 1" in screen.commentary.narration.accessibleDescription()
    assert user.frame.active == 0


@pytest.mark.parametrize("name", lesson_titles())
def test_every_lesson_is_played_to_its_end_with_one_key(open_window, name):
    user = open_window()
    screen, guide = lecture(user), user.main_view.guide
    user.main_view.library.open_bundled(name)
    user.settle()
    texts = []
    while "end of the lesson" not in screen.card.accessibleDescription():
        if len(texts) == guide.number:
            texts.append(screen.card.accessibleDescription())
        user.press("PgDown")
    assert len(texts) == len(guide.lesson.steps)
    for text, step in zip(texts, guide.lesson.steps, strict=True):
        assert text or step.text.startswith("![")  # a picture alone
        assert [name for name in PLACEHOLDERS if f"{{{name}}}" in text] == []


def test_the_clicker_goes_on_into_the_next_lesson_and_closes_the_last(open_window):
    user = open_window()
    guide, card = user.main_view.guide, user.main_view.card
    user.menu("Teach", "2 ")
    guide.turn_to(len(guide.lesson.steps) - 1, at_its_end=True)
    user.settle()
    last_words = card.accessibleDescription()
    user.press("PgDown")
    assert card.accessibleDescription().endswith("Page Down goes on to “The worked example”.")
    user.press("PgUp")
    assert card.accessibleDescription() == last_words
    user.press("PgDown", times=2)
    assert (guide.lesson.title, guide.number) == ("The worked example", 0)

    guide.begin(replace(guide.lesson, steps=guide.lesson.steps[:1]))
    user.press("PgDown", times=2)
    assert card.isHidden()


def test_the_menu_of_lessons_fits_a_projector(open_window):
    user = open_window()
    lecture(user)
    (menu,) = (each for each in user.window.findChildren(QMenu) if each.title() == "&Teach")
    assert len({menu.actionGeometry(each).left() for each in menu.actions()}) == 1
    assert menu.sizeHint().height() <= 720


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_the_weights_of_four_features_have_numbers(open_window, size):
    user = open_window(Experiment.of(Dataset.of([[0.11, 0.22, 0.33, 0.44]])))
    screen = lecture(user, size)
    texts = {text.removeprefix("0") for text in user.texts_on(screen.parts["weights"], "End")}
    assert texts >= {".11", ".22", ".33", ".44", ".89", ".78", ".67", ".56"}


def test_the_card_does_not_dazzle_in_the_dark(open_window):
    user = open_window("slides")
    user.window.choose_theme("dark")
    user.press("Q")
    assert luminance(user.colour_at(user.main_view.card, QPointF(14, 40))) < 0.05


def test_a_learner_leaves_the_path_and_comes_back(open_window):
    user = open_window()
    user.menu("Teach", "3 ")
    guide = user.main_view.guide
    user.press("PgDown", "]")
    assert not guide.is_on_step
    user.press("PgDown")
    assert (guide.is_on_step, guide.number, user.frame.rho) == (True, 1, 0.7)
    user.press("Ctrl+Z")
    assert user.frame.rho == 0.71


def test_a_lecturer_captures_steps_into_one_file(open_window, tmp_path):
    user, path = open_window(), tmp_path / "mine.lesson"
    user.push("Invert")
    for k, key in enumerate(("Ctrl+Right", "End")):
        user.press(key, "Ctrl+L")
        user.window.editor.page.words.text.setPlainText("There are {categories} <now>.")
        user.press("Ctrl+S")
        if not k:
            user.name_file(path)
        user.push("Done")
    assert len(open_lesson(path).steps) == 2

    student = open_window("blobs")
    student.main_view.library.open(path)
    student.settle()
    student.press("PgDown")
    assert student.frame.phase is Phase.FINISH
    assert student.main_view.card.accessibleDescription() == f"There are {user.frame.network.count} <now>."


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_contrast_meets_wcag_aa(theme):
    def contrast(a, b):
        darker, lighter = sorted((luminance(a), luminance(b)))
        return (lighter + 0.05) / (darker + 0.05)

    grounds = theme.window, theme.panel, theme.off, theme.reset_tint, theme.resonance_tint, theme.plateau
    pairs = [(text, ground) for text in (theme.ink, theme.muted) for ground in grounds]
    for passed in (True, False):
        pairs += [
            (theme.verdict(passed), ground) for ground in (theme.window, theme.panel, theme.tint(passed))
        ]
    pairs += [(legible_on(colour), colour) for colour in theme.categories]
    assert [(a.name(), b.name()) for a, b in pairs if contrast(a, b) < 4.5] == []


def test_controls_have_accessible_names(open_window):
    user = open_window("circle")
    user.press("M", *(f"Alt+{k}" for k in range(2, 8)))
    lecture(user)
    kinds = QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QSlider
    controls = [each for kind in kinds for each in user.window.centralWidget().findChildren(kind)]
    own = [each for each in controls if not each.objectName().startswith("qt_")]
    assert [
        each
        for each in own
        if not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ] == []


def test_the_lecture_button_starts_a_lecture(open_window):
    user = open_window()
    user.push("Lecture")
    assert user.window.lecture.isVisible()


def test_the_arrows_still_step_after_the_questions_are_switched_off(open_window):
    user = open_window("slides")
    screen = lecture(user)
    user.press("Q")
    while not user.main_view.guide.quiz.question:
        user.press("Right")
    assert screen.card.hasFocus()
    user.press("Q")
    before = user.frame
    user.press("Right")
    assert user.frame is not before
    assert user.session.experiment is before.experiment


def test_closing_during_a_lecture_stops_its_background_work(open_window):
    user = open_window(Experiment.of(generate("blobs", 3000, 1, groups=5)))
    screen = lecture(user)
    screen.show_view("map")
    user.qtbot.waitUntil(lambda: any(worker.is_busy for worker in screen.findChildren(Worker)))
    user.window.close_without_asking()
    assert Worker.all_idle()
