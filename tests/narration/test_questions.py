from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from artsim.files.examples import example
from artsim.models import MODELS
from artsim.narration import plain
from artsim.narration.questions import question_after
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.given_weights import with_given
from artsim.sim.training import compute
from tests.sim.every_model import small_run
from tests.sim.strategies import small_cases
from tests.sim.support import SLIDES, art1, bits, frame_of, frames, set_up, top_down


def asked(run, index, phase):
    question = question_after(frame_of(run, index, phase))
    return question, question.options[question.answer].text


def test_where_the_fifth_pattern_ends_up():
    question, answer = asked(art1(SLIDES), 4, "reset")
    assert question.prompt == "Category 2 is out. Where does pattern 5 end up?"
    assert {option.text for option in question.options} == {"In category 1", "In no category at all", answer}
    assert answer == "In a new category, 3"
    assert "0.40 is below vigilance 0.70" in plain(question.reason)
    assert question.reveal_step == 4


def test_the_winner_its_test_and_its_template():
    run = art1(SLIDES)
    assert asked(run, 4, "present")[1] == "Category 2"
    assert asked(run, 4, "expect")[1] == "No: it is reset"
    assert asked(run, 2, "expect")[1] == "Yes: it resonates"
    assert asked(run, 3, "resonate")[1] == "A copy of the input\n0 0 0 1 1 1 0"


def test_or_and_the_input_and_no_change_are_offered_beside_and():
    question, answer = asked(art1("1110 0111", rho=0.5), 1, "resonate")
    assert {option.text for option in question.options} == {
        answer,
        "All that either has\n1 1 1 1",
        "A copy of the input\n0 1 1 1",
        "Unchanged\n1 1 1 0",
    }
    assert answer == "Only what both have\n0 1 1 0"


def test_nothing_is_asked_without_a_contest():
    run = art1(SLIDES)
    assert not any(
        question_after(frame_of(run, *at)) for at in [(0, "present"), (1, "present"), (0, "expect")]
    )


def test_a_teacher_adds_the_wrong_class():
    data = Dataset.of([[0.2], [0.3]], class_names=["<b>", "c"], classes=[0, 1])
    question, answer = asked(compute(set_up("fuzzy-artmap", data)), 1, "expect")
    assert answer == "It passes, but has the wrong class"
    assert "&lt;b&gt;" in question.reason


def test_a_full_network_and_a_probe_end_nowhere():
    run = art1("1100 0011", max_categories=1)
    assert asked(run, 1, "reset")[1] == "In no category at all"
    probe = navigation.probe(navigation.frame_at(run, len(run)), bits("0111")[0])
    question = question_after(replace(probe, step_number=4))
    assert question.options[question.answer].text == "In no category at all"


def places(run, index):
    asked = (question_after(frame) for frame in frames(run) if frame.index == index)
    return "".join("ABCD"[question.answer] for question in asked if question)


def has_three_alike(letters):
    return any(3 * letter in letters for letter in "ABCD")


def test_the_right_answer_moves_about_in_the_worked_examples_lesson():
    letters = "".join(places(compute(example("slides")), index) for index in (1, 2, 3, 4, 7))
    assert not has_three_alike(letters)
    assert max(map(letters.count, "ABCD")) < len(letters) / 2


def test_no_input_has_three_right_answers_running_in_one_place():
    run = compute(example("letters").edited(epochs=1))
    by_input = [places(run, index) for index in range(12)]
    assert not any(map(has_three_alike, by_input))
    assert set("".join(by_input)) == set("ABCD")


def test_large_pictures_that_differ_in_a_pixel_are_told_apart_in_words():
    question, answer = asked(compute(example("letters")), 7, "resonate")
    assert answer == "Only what both have\n13 on"
    assert "Unchanged\n14 on" in [option.text for option in question.options]


def test_an_equal_match_fails_a_strict_test():
    question, answer = asked(art1("1100 1010", rho=0.5, strict=True), 1, "expect")
    assert answer == "No: it is reset"
    assert "0.50 does not exceed vigilance 0.50" in plain(question.reason)


def test_given_weights_decide_the_answers():
    experiment = set_up("art1", bits("0111"), 1, rho=0.5)
    top_down, bottom_up = np.array([[0, 1, 1, 1], [0.8, 0.8, 0.8, 0.2]]), np.array([[0.1] * 4, [0.3] * 4])
    run = compute(with_given(experiment, top_down, bottom_up))
    assert asked(run, 0, "present")[1] == "Category 2"
    assert asked(run, 0, "resonate")[1] == "Only what both have\n0 1 1 0"


def test_a_match_between_two_vigilances_is_a_join():
    run = compute(set_up("dual-vigilance", [[0.2], [0.5]], 1, rho=0.9, rho_low=0.6))
    assert asked(run, 1, "expect")[1] == "Only the lower one, 0.60: a join"


def check(run):
    """Each answer is what the following frames show."""
    for frame in frames(run):
        if not (question := question_after(frame)):
            continue
        texts, right = [option.text for option in question.options], question.options[question.answer]
        assert 2 <= len(set(texts)) == len(texts) <= 4
        assert question_after(frame).answer == question.answer
        shown, winner = replace(frame, step_number=question.reveal_step), run.record.winners[frame.index]
        if frame.phase == "present":
            is_new = shown.active == frame.network.count
            assert right.text == ("The uncommitted node" if is_new else f"Category {shown.active + 1}")
        elif frame.phase == "expect":
            assert right.text.startswith(("Yes", "Only the lower")) == shown.passed
        elif frame.phase == "reset":
            assert right.text.endswith(f" {winner + 1}" if winner >= 0 else "at all")
        else:
            assert np.array_equal(right.picture, top_down(shown.network)[winner])
        yield frame.phase


@pytest.mark.parametrize("model", MODELS)
def test_every_model_is_asked_about(model):
    phases = {phase for seed in range(3) for phase in check(small_run(model, seed))}
    assert phases == {"present", "expect", "reset", "resonate"}


@given(small_cases)
def test_answers_come_true(case):
    list(check(compute(case.experiment(2))))


def test_answers_come_true_after_a_long_row_of_resets():
    assert "reset" in set(check(compute(set_up("art1", np.eye(16), 1))))
