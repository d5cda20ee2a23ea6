"""The 45-minute course: its length, and what only it says. Its shared steps are in test_claims.py."""

import re
import tomllib
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest

from artsim.files.lessons import DEMO_NAMES
from artsim.files.resources import resource
from artsim.gui.state.step_view import frames_of, read_lesson
from artsim.sim.training import compute
from tests.files.lessons.shown import Shown, lesson, run_of, templates


def answer(shown):
    return shown.step.question.options[shown.step.question.answer]


def test_it_takes_at_most_100_presses():
    steps = read_lesson("lesson:course").steps
    presses = len(steps) - 1 + 2 * sum(step.question is not None for step in steps)
    for step in steps:
        assert not step.ask
        if step.until:
            frames = list(frames_of(step, run_of(step.experiment)))
            presses += len(frames) - 1
    assert presses <= 100


def test_every_step_has_notes_and_they_keep_the_time():
    notes = [step.notes for step in lesson("course").steps]
    assert all(notes)
    minutes = [int(minute) for minute in re.findall(r"Minute (\d+)", " ".join(notes))]
    assert minutes == sorted(minutes)
    assert (minutes[0], minutes[-1]) == (0, 44)


def test_it_shows_the_six_applications():
    assert {step.focus for step in lesson("course").steps} >= set(DEMO_NAMES) - {"digits"}


def test_no_text_is_written_twice():
    files = [tomllib.loads(path.read_text("utf-8")) for path in resource("lessons").glob("*.lesson")]
    texts = Counter(step["text"] for file in files for step in file["steps"] if "text" in step)
    assert max(texts.values()) == 1


def test_every_picture_follows_the_theme():
    pictures = [picture for step in lesson("course").steps for picture in step.pictures.values()]
    assert pictures
    assert all(b"currentColor" in picture.content for picture in pictures)


def test_the_five_patterns_are_drawn_as_they_are_presented():
    shown = Shown("course", "Five patterns")
    drawing = ElementTree.fromstring(shown.step.pictures["five"].content)
    cells = np.reshape([int(text.text) for text in drawing.findall(".//{*}text")], (5, 8))
    assert cells[:, 1:].tolist() == shown.data.values.tolist()


def test_f_takes_the_p_and_is_reset_by_the_o():
    letters = Shown("course", "No teacher")
    F, P, O = (letters.data.values[letters.data.row_names.index(name)] for name in "FPO")
    assert (F & O).sum() / O.sum() < letters.frame.rho < (F & P).sum() / P.sum()


@pytest.mark.parametrize(
    "title", ["The first pattern", "Nothing in", "Two rivals", "What does", "A little", "The third pattern"]
)
def test_the_fractions_in_the_notes_are_scores_matches_or_weights(title):
    shown = Shown("course", title)
    search, after = shown.input.search, shown.input.after
    weights = after.model.bottom_up(after.weights).ravel()
    known = np.concatenate([search.T, search.M, weights, after.model.uncommitted()[1]])
    fractions = re.findall(r"(\d)/(\d(?:\.5)?)", shown.step.notes)
    assert len(fractions) >= 2
    for above, below in fractions:
        assert np.isclose(known, float(above) / float(below)).any()


def test_the_answers_to_its_questions():
    gain = Shown("course", "Gain")
    t = templates(gain.input.before)
    shared = t @ gain.input.values
    assert (answer(gain), gain.search[0][0]) == ("Category 4, the C", 4)
    assert shared[2] > shared[3] == t[3].sum()
    fifth = Shown("course", "A little")
    assert (answer(fifth), fifth.frame.active, fifth.search[-1]) == ("In a new category", 1, (3, "new"))
    low, high = Shown("course", "Low"), Shown("course", "High")
    assert answer(low) == "More and narrower"
    assert low.count < high.count == compute(low.step.experiment.with_vigilance(1)).network.count
    assert [answer(Shown("course", title)) for title in ("Two learners", "Limit 2")] == ["Almost none", "No"]


def test_the_learning_laws_come_to_rest_at_the_learning_rule():
    flowing, stepping = Shown("course", "Nobody").input.after, Shown("course", "A little").input.after
    s = templates(stepping)[2]
    assert templates(flowing)[2] == pytest.approx(s, abs=1e-4)
    assert flowing.model.bottom_up(flowing.weights)[2] == pytest.approx(s / (0.5 + s.sum()), abs=1e-4)


def test_boxes_only_grow_as_they_fill_the_plane():
    shown = Shown("course", "Boxes fill")
    assert shown.step.until.frame_in(shown.run).done == shown.data.rows
    early, late = (templates(shown.run.network_after(done)) for done in (40, shown.data.rows))
    assert (late[: len(early)] <= early).all()
    assert np.array_equal(late, templates(shown.run.network))
