"""Check my working, in the real window."""

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.given_weights import with_given
from artsim.sim.steps import Phase
from tests.gui.user import count


@pytest.fixture
def student(open_window):
    """At the third pattern, which resets node 1 and resonates with node 2."""
    data = Dataset.of([[1, 0, 0, 0, 0, 0], [0, 1, 1, 0, 1, 1], [1, 1, 1, 1, 0, 0]])
    user = open_window(Experiment.of(data, rho=0.5))
    user.menu("Run", "Check My Working")
    user.main_view.player.go_to(2, 0)
    user.settle()
    return user


def enter(user, text):
    QTest.keyClicks(QApplication.focusWidget(), text)
    user.press("Return")


def test_a_whole_search_is_worked_with_the_keyboard(student):
    enter(student, "0.67")
    enter(student, "4/4.5")
    assert "4/4.5 adds all the weights" in student.narration
    assert student.frame.phase is Phase.PRESENT
    form = student.main_view.circuit.working
    assert count(student.see(form), student.session.theme.resonance_tint) > 500
    assert count(student.see(form), student.session.theme.reset_tint) > 500
    enter(student, "2/4.5")
    assert student.frame.phase is Phase.CHOOSE
    assert "Right." in student.narration
    student.press("Right")
    enter(student, "1/4")
    student.press("Right")
    enter(student, "1")
    assert "was reset" in student.narration
    enter(student, "2")
    student.press("Right")
    enter(student, "0.5")
    student.press("Right")
    enter(student, "011000")
    enter(student, "0.4")
    assert student.frame.phase is Phase.LEARN
    assert not form.isVisible()


def test_nothing_shows_the_activations_until_the_answer_is_asked_for(student):
    circuit = student.main_view.circuit
    assert not any("0.67" in text or "0.44" in text for text in student.texts_on(student.main_view))
    student.follow("Show the answer")
    assert any("0.44" in text for text in student.texts_on(circuit))


def test_an_edit_checks_the_answers_again(student):
    enter(student, "0.5")
    assert "0.5" in student.narration
    student.session.edit("α", lambda experiment: experiment.with_parameters({"alpha": 1}))
    student.settle()
    assert "Your turn" in student.narration
    assert "1 of 2 right" in student.texts_on(student.main_view.circuit.working)


def test_words_in_place_of_a_number_get_a_message(student):
    enter(student, "<b>half")
    assert "<b>half" in student.narration
    assert "is not a number" in student.narration


def test_playing_waits_at_each_question(student):
    student.press("PgDown")
    student.push("Play")
    student.watch()
    assert student.frame.phase is Phase.EXPECT
    assert student.main_view.circuit.working.isVisible()


def test_switching_it_off_gives_the_circuit_back(student):
    student.push("Check my working")
    assert not student.main_view.circuit.working.isVisible()
    assert "Your turn" not in student.narration


def test_an_exam_question_with_given_weights(open_window):
    b = np.array([(0.67, 0, 0, 0), (0, 0, 0, 0.67)])
    problem = Experiment.of(Dataset.of([[0, 0, 1, 1]]), L=2, max_categories=3)
    user = open_window(with_given(problem, np.sign(b), b))
    user.menu("Run", "Check My Working")
    for text in ("0", "0.67", "0.8"):
        enter(user, text)
    assert "0.8 adds all the weights" in user.narration
    enter(user, "0.4")
    assert user.frame.phase is Phase.CHOOSE
