import tomllib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsim.core.errors import InputError
from artsim.files.examples import example
from artsim.files.lessons import PLACEHOLDERS, Lesson, Step, bundled_lesson, open_lesson, save_lesson, text_of
from artsim.files.lessons.positions import position_text, read_position
from artsim.sim.edits import present_now
from artsim.sim.navigation import LAST, Bookmark, frame_at
from artsim.sim.training import compute

SMALL = """format = "artsim lesson"
version = 1
title = "Mine"
experiments.a = { example = "slides" }
[[steps]]
title = "One"
experiment = "a"
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("lessons") / "mine.lesson"


def opened(path, text):
    path.write_text(text, "utf-8")
    return open_lesson(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_lesson_opens_as_any_editor_saves_it(path, encoding):
    path.write_text(SMALL.replace("Mine", "Résonance"), encoding, newline="\r\n")
    assert open_lesson(path).title == "Résonance"


def test_captured_work_comes_back_from_one_file(path):
    drawn, mark = present_now(
        frame_at(compute(example("slides")), 2), np.array([0, 1, 0, 1, 0, 1, 0]), "mine"
    )
    steps = (
        Step("A", "a", drawn, mark, Bookmark(1, 2, LAST), "why", True),
        Step("B", "b", example("circle"), Bookmark(at_end=True)),
        Step("C", "c", drawn),
    )
    save_lesson(Lesson("Mine", steps), path)
    first, second, third = open_lesson(path).steps
    assert len(tomllib.loads(path.read_text("utf-8"))["experiments"]) == 2
    assert first.experiment is third.experiment
    assert (first.start, first.until, first.focus, first.ask) == (mark, (1, 2, LAST, False), "why", True)
    assert (second.start.at_end, second.until, second.experiment.test.rows) == (True, None, 180)
    assert compute(first.experiment).record.winners.tolist() == compute(drawn).record.winners.tolist()


@given(st.text().filter(lambda text: "\r\n" not in text))
def test_any_words_survive(path, words):
    save_lesson(Lesson(words, (Step(words, words, example("slides")),)), path)
    lesson = open_lesson(path)
    assert lesson.title == lesson.steps[0].title == lesson.steps[0].text == words


@given(st.integers(0, 99_999), st.integers(0, 2_000_000), st.integers(-1, 30))
def test_any_position_survives(epoch, place, step):
    assert read_position(position_text(Bookmark(epoch, place, step))) == (epoch, place, step, False)


def test_positions_count_from_one():
    assert read_position("input 3") == (0, 2, 0, False)
    assert read_position("epoch 2, input 1, phase 5") == (1, 0, 4, False)
    assert position_text(Bookmark.of(frame_at(compute(example("slides")), -1))) == "start"


def test_a_recipe_changes_its_example(path):
    changes = """model = "fuzzy-art", parameters = { rho = 1 }, epochs = 2, order = [5, 4, 3, 2, 1], \
add = [{ place = 2, values = [1, 1, 1, 1, 1, 1, 1] }]"""
    experiment = opened(path, SMALL.replace('"slides"', f'"slides", {changes}')).steps[0].experiment
    assert (experiment.model.name, experiment.model.parameters.rho, experiment.epochs) == ("fuzzy-art", 1, 2)
    assert experiment.order.tolist() == [4, 5, 3, 2, 1, 0]
    shuffled = opened(path, SMALL.replace('"slides"', '"slides", shuffle = 7')).steps[0].experiment
    assert shuffled.order.tolist() == np.random.default_rng(7).permutation(5).tolist()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 3\nnovelty = 1", "A newer release"),
        ("artsim lesson", "other", "not an artsim lesson"),
        ('"Mine"', '"Mine', "line 3"),
        ('title = "One"', "", "In steps 1, “title” is missing"),
        ('"One"', '"One"\nfocsu = "all"', "“focsu” is not a key"),
        ('"One"', '"One"\nask = "yes"', "“ask” is wrong"),
        ('"One"', '"One"\nfocus = "moon"', "Step 1: The focus cannot be “moon”"),
        ('"One"', '"One"\nstart = "input 0"', "“input 0” is no position"),
        ('experiment = "a"', 'experiment = "b"', "no experiment “b”"),
        ('"slides"', '"../examples/slides"', "There is no example"),
        ('example = "slides"', 'demo = "x"', "There is no demo"),
        ('example = "slides"', 'file = "a.artsim"', "“file” is not a key"),
        ('example = "slides"', "", "exactly one of"),
        ('example = "slides"', 'captured = "AAAA"', "damaged"),
        ('example = "slides"', 'captured = "Aé"', "damaged"),
        ('"slides"', '"slides", parameters = { rho = 2 }', "rho cannot be 2"),
        ('"slides"', '"slides", order = [1, 1, 2, 3, 4]', "1 to 5 once"),
        ('"slides"', '"slides", add = [{ place = 1, values = [0.5] }]', "7 values of 0 or 1"),
        ('"slides"', '"blobs", model = "art1"', "only 0 and 1"),
    ],
)
def test_a_fault_gets_one_plain_message(path, old, new, message):
    with pytest.raises(InputError, match=rf"^mine\.lesson: .*{message}"):
        opened(path, SMALL.replace(old, new))


@given(st.data())
def test_damage_anywhere_is_refused_or_harmless(path, data):
    save_lesson(Lesson("Mine", (Step("One", "", example("slides"), Bookmark(0, 1)),)), path)
    content = path.read_bytes()
    at = data.draw(st.integers(0, len(content)))
    path.write_bytes(content[:at] + data.draw(st.binary(max_size=4)) + content[at + 3 :])
    try:
        lesson = open_lesson(path)
    except InputError:
        return
    assert lesson.steps[0].experiment.data.values.tolist() == example("slides").data.values.tolist()


def test_what_is_not_there_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.lesson: It cannot be opened"):
        open_lesson(tmp_path / "gone.lesson")
    with pytest.raises(InputError, match="There is no lesson “gone”"):
        bundled_lesson("gone")


def test_a_refused_save_keeps_the_old_file(path):
    path.write_text(SMALL)
    with pytest.raises(InputError, match="at least one step"):
        save_lesson(Lesson("Empty", ()), path)
    assert path.read_text() == SMALL


def test_the_manuals_lesson_opens(path):
    manual = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text("utf-8")
    step = opened(path, manual.split("```toml\n")[1].split("```")[0]).steps[1]
    assert text_of(step, compute(step.experiment)) == "Will “F” join the category of E at ρ = 0.90?"
    assert all(f"`{{{name}}}`" in manual for name in PLACEHOLDERS)
