"""Slides, pictures, views, questions and shared steps in a lesson's file."""

import base64
from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from artsim.core.errors import InputError
from artsim.files.examples import example
from artsim.files.lessons import PLAY_SPEEDS, Lesson, OwnQuestion, Step, plain_text, save_lesson, text_of
from artsim.files.lessons.lesson_file import LessonFile
from artsim.files.lessons.markdown import parser
from artsim.files.lessons.pictures import read_picture
from artsim.gui.state.player import SPEEDS
from artsim.gui.state.step_view import frames_of, read_lesson, view_changes
from artsim.sim.training import compute

HEAD = 'format = "artsim lesson"\nversion = {}\ntitle = "A"\nexperiments.a.example = "slides"\n'


@pytest.fixture
def written(tmp_path):
    def write(step, rest="", version=2, name="a"):
        path = tmp_path / f"{name}.lesson"
        path.write_text(f"{HEAD.format(version)}[[steps]]\n{step}\n{rest}", "utf-8")
        return path

    return write


def test_all_that_a_step_holds_survives_saving(written, tmp_path):
    Image.new("RGB", (3, 2)).save(png := BytesIO(), "PNG")
    encoded = base64.b64encode(png.getvalue()).decode()
    path = written(
        'title = "S"\ntext = """![a](p)\n![b](q)"""\nnotes = "n"\n'
        '[steps.question]\ntext = "?"\noptions = ["x", "y"]\nanswer = 2\n'
        '[[steps]]\ntitle = "T"\nexperiment = "a"\nplay = "4x"\nview = {pin = 2, components = ["none", 1]}',
        f"[pictures]\np.svg = '<svg><text>é</text></svg>'\nq.png = '{encoded}'",
    )
    lesson = read_lesson(path)
    slide, run = lesson.steps
    assert (slide.is_slide, slide.question) == (True, OwnQuestion("?", ("x", "y"), 1))
    assert view_changes(run, False).items() >= {"pinned": 1, "components": (None, 1)}.items()
    for each in (Lesson("B", (run, slide)), replace(lesson, steps=(replace(run), replace(slide)))):
        save_lesson(each, path)
        again = read_lesson(path).steps
        assert (replace(again[0], experiment=run.experiment), again[1]) == (run, slide)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('start = "end"', "“experiment” is missing"),
        ('experiment = "a"\nplay = "fast"', "cannot play at “fast”"),
        ('question = {text = "?", options = ["x", "y"], answer = 3}', "from 1 to 2"),
        ('experiment = "a"\nview = {photo = "my.png"}', "photo"),
        ('experiment = "a"\nview = {centre = "middle"}', "centre cannot be “middle”"),
        ('experiment = "a"\nview = {axes = [0, 7]}', "from 0 to 6"),
        ('experiment = "a"\nview = {shows_map = "perhaps"}', "shows_map cannot be"),
        ('use = "circuit/gain"', "Only artsim's own lessons"),
    ],
)
def test_a_fault_is_named(written, keys, message):
    with pytest.raises(InputError, match=message):
        read_lesson(written(f'title = "S"\n{keys}'))


@pytest.mark.parametrize(
    "inside",
    [
        '<image href="photo.png"/>',
        '<image xmlns:x="http://www.w3.org/1999/xlink" x:href="photo.png"/>',
        '<use href="other.svg#a"/>',
        '<rect fill="url(other.svg#a)"/>',
        "<style>@import 'other.css';</style>",
    ],
)
def test_a_drawing_that_needs_another_file_is_refused(inside):
    with pytest.raises(InputError, match="loads nothing from outside"):
        read_picture(f"<svg>{inside}</svg>".encode())


def test_a_drawing_keeps_only_what_is_drawn():
    svg = b'<svg onload="a()"><script>b()</script><a href="page.html"><use href="#c"/></a></svg>'
    assert read_picture(svg).content.endswith(b'xlink"><g><use xlink:href="#c" /></g></svg>')
    assert b"a()" not in read_picture(svg).content


def test_html_links_and_prices_stay_text():
    text = "<b>a</b> [b](page.html) <http://c.invalid> $5 and $6"
    assert plain_text(text) == text
    assert {token.type for token in parser().parseInline(text)[0].children} == {"text"}


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from([*"\n $|*_\\[]()!#>`a-+=~1.<", "&amp;", "---", "\n\n"])))
def test_plain_text_stays_as_it_is(parts):
    text = "".join(parts)
    assert plain_text(text_of(Step("", text, is_markdown=False), None)).split() == text.split()


def test_version_1_is_plain_until_a_step_says_otherwise(written):
    lesson = read_lesson(path := written('title = "S"\ntext = "*{so_far}*"\nexperiment = "a"', version=1))
    save_lesson(replace(lesson, steps=(*lesson.steps, replace(lesson.steps[0], is_markdown=True))), path)
    steps = read_lesson(path).steps
    assert [plain_text(text_of(step, compute(step.experiment))) for step in steps] == ["*0*", "0"]


def test_a_formula_has_its_numbers_filled_in_and_keeps_its_own_braces():
    step = Step("", r"$\text{match} \geq {rho}$ at {rho}", example("slides"))
    assert text_of(step, compute(step.experiment)) == r"$\text{match} \geq \text{0.70}$ at 0.70"


def test_a_shared_step_brings_its_experiment_and_takes_changes(written):
    origin = written('id = "x"\ntitle = "S"\ntext = "t"\nexperiment = "a"\nstart = "end"', name="origin")
    path = written('use = "origin/x"\ntext = "mine"')
    path.write_text(path.read_text().replace("slides", "letters"))
    (step,) = LessonFile(path).lesson({"origin": LessonFile(origin)}.get).steps
    assert (step.title, step.text, step.start.at_end, step.experiment.data.rows) == ("S", "mine", True, 5)


def test_a_step_rests_at_each_phase_unless_it_plays(written):
    (step,) = read_lesson(written('title = "S"\nexperiment = "a"\nuntil = "input 1, phase 3"')).steps
    run = compute(step.experiment)
    assert [(frame.index, frame.step_number) for frame in frames_of(step, run)] == [
        (-1, 0),
        (0, 0),
        (0, 1),
        (0, 2),
    ]
    assert [frame.step_number for frame in frames_of(replace(step, play="1x"), run)] == [0, 2]


def test_the_player_knows_every_speed_of_a_lesson():
    assert set(PLAY_SPEEDS.values()) <= {speed.title for speed in SPEEDS}
