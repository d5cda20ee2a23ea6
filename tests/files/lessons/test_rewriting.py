"""Adding and removing steps keeps what the user typed."""

import tomllib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsim.files.examples import example
from artsim.files.lessons import Lesson, Step, open_lesson, save_lesson

HEAD = '# For week 3\nformat = "artsim lesson"\nversion = 1\ntitle = "Mine"  # short\n'
ONE = """[[steps]]
title = 'One'   # spoken slowly
text = \"""Not a header:
[[steps]]
# and not a comment\"""
experiment = "a"
"""
TWO = '  [[ steps ]]\n  title = "Two"\n  experiment = "b"\n'
RECIPES = 'a = { example = "slides" }', 'b = { example = "letters", parameters = { rho = 0.9 } }'
STYLES = {
    "tables": f"""{HEAD}
[experiments]
{RECIPES[0]}  # the slides
{RECIPES[1]}

# About one
{ONE}
# About two
{TWO}
# The end""",
    "mixed": f"""{HEAD}
# About one
{ONE}
[experiments.a]  # the slides
example = "slides"

# About two
{TWO}
[experiments.b]
example = "letters"
[experiments.b.parameters]
rho = 0.9
# The end
""",
    "dotted": f"""{HEAD}experiments.{RECIPES[0]}  # the slides
experiments.{RECIPES[1]}
# About one
{ONE}# About two
{TWO}# The end
""",
    "inline": f"""{HEAD}experiments = {{ {RECIPES[0]}, {RECIPES[1]} }}  # the slides
steps = [
    # About one
    {{ title = "One", experiment = "a" }},
    # About two
    {{ title = "Two", experiment = "b" }},
]
# The end
""",
}
NEW = Step("New", "Words", example("erosion"))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("lessons") / "mine.lesson"


def opened(path, text, **options):
    path.write_text(text, **{"encoding": "utf-8", "newline": "\n"} | options)
    return open_lesson(path)


@pytest.mark.parametrize("style", STYLES)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=5))
def test_any_choice_of_steps_keeps_the_comments_and_the_recipes(path, style, choice):
    lesson = opened(path, STYLES[style])
    pool = (*lesson.steps, NEW, Step("Again", "", lesson.steps[1].experiment))
    steps = tuple(pool[k] for k in choice)
    save_lesson(replace(lesson, steps=steps), path)

    def essence(step):
        return step.title, step.text, step.experiment.data.title, step.experiment.model.parameters.rho

    assert list(map(essence, open_lesson(path).steps)) == list(map(essence, steps))
    text = path.read_text("utf-8")
    for comment in ("For week 3", "short", "the slides", "About one", "About two", "The end"):
        assert text.count(f"# {comment}") == 1
    recipes = tomllib.loads(text)["experiments"]
    assert recipes["a"] == {"example": "slides"}
    assert recipes["b"] == {"example": "letters", "parameters": {"rho": 0.9}}
    assert len(recipes) == 2 + (NEW in steps)


@pytest.mark.parametrize("style", ["tables", "mixed", "dotted"])
def test_a_new_step_is_all_that_changes_and_no_comment_loses_its_step(path, style):
    lesson = opened(path, STYLES[style])
    first, second = lesson.steps
    save_lesson(replace(lesson, steps=(first, Step("New", "", first.experiment), second)), path)
    added = '\n[[steps]]\ntitle = "New"\nexperiment = "a"\n'
    assert path.read_text("utf-8").rstrip() == STYLES[style].replace(ONE, ONE + added).rstrip()


def test_a_lesson_from_notepad_keeps_its_letters_and_line_ends(path):
    text = STYLES["mixed"].replace("week", "été")
    save_lesson(opened(path, text, encoding="cp1252", newline="\r\n"), path)
    assert path.read_bytes() == text.replace("\n", "\r\n").encode()


def test_captured_data_goes_with_its_last_step(path):
    save_lesson(Lesson("Mine", (NEW, Step("Other", "", example("slides")))), path)
    lesson = open_lesson(path)
    save_lesson(replace(lesson, steps=lesson.steps[1:]), path)
    assert list(tomllib.loads(path.read_text("utf-8"))["experiments"]) == ["2"]
