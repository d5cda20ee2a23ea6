"""The slips of Check my working, against numbers worked out by hand."""

import numpy as np
import pytest

from artsim.analysis.working import mark, task_at
from artsim.files.examples import example
from artsim.files.typed.numbers import typed_vector
from artsim.models import MODELS
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.steps import Phase
from artsim.sim.training import compute


def tasks_of(experiment, index):
    run = compute(experiment)
    steps = len(navigation.frame_at(run, index, 0).presentation.steps)
    return list(filter(None, (task_at(navigation.frame_at(run, index, k)) for k in range(steps))))


def marked(blank, text):
    return mark(blank, typed_vector(text, len(blank.values)))


@pytest.fixture(scope="module")
def bits():
    """111100 meets t₁ = 100000 and t₂ = 011011. Node 1 wins with 1/1.5, matches 1/4, and is reset."""
    data = Dataset.of([[1, 0, 0, 0, 0, 0], [0, 1, 1, 0, 1, 1], [1, 1, 1, 1, 0, 0]])
    return tasks_of(Experiment.of(data, rho=0.5), 2)


def test_a_search_with_a_reset_asks_in_this_order(bits):
    symbols = [[blank.symbol for blank in task.blanks] for task in bits]
    assert symbols == [["y₁", "y₂"], ["match"], ["J"], ["match"], ["t₂", "b₂"]]


@pytest.mark.parametrize(
    ("task", "blank", "text"),
    [
        (0, 0, "0.67"),
        (0, 1, "2/4.5"),
        (0, 1, "0,44"),
        (1, 0, "1/4"),
        (2, 0, "2"),
        (3, 0, ".5"),
        (4, 0, "011000"),
        (4, 0, "(0, 1, 1, 0, 0, 0)"),
        (4, 0, "0,1,1,0,0,0"),
        (4, 1, "0 1/2.5 0,4 0 0 0"),
        (4, 1, "0.4"),
    ],
)
def test_right_answers_as_students_write_them(bits, task, blank, text):
    assert marked(bits[task].blanks[blank], text).is_right


@pytest.mark.parametrize(
    ("task", "blank", "text", "slip"),
    [
        (0, 1, "4/4.5", "adds all the weights"),
        (0, 1, "2", "top-down weights"),
        (0, 1, "0.5", "wrong denominator"),
        (0, 1, "0.67", "another node"),
        (0, 0, "0.66", "close"),
        (0, 0, "7", "none of the usual"),
        (1, 0, "1", "size of the template"),
        (1, 0, "1/6", "number of components"),
        (2, 0, "1", "was reset"),
        (2, 0, "3", "uncommitted"),
        (3, 0, "0.25", "node 1, which was reset"),
        (3, 0, "0.44", "activation"),
        (4, 0, "111111", "OR"),
        (4, 0, "111100", "copy of the input"),
        (4, 0, "011011", "had before"),
        (4, 0, "1", "has 1 number"),
        (4, 0, "011001", "place 6"),
        (4, 1, "1/4.5", "wrong denominator"),
        (4, 1, "0 .5 .5 0 0 0", "wrong denominator"),
    ],
)
def test_a_wrong_answer_gets_its_slip_named(bits, task, blank, text, slip):
    found = marked(bits[task].blanks[blank], text)
    assert not found.is_right
    assert slip in found.remark


def test_fuzzy_slips():
    """I = (.3, .6, .7, .4) meets w = (.2, .4, .8, .6), so |I∧w| = 1.7."""
    data = Dataset.of([[0.2, 0.4], [0.3, 0.6]])
    activations, _, weights = tasks_of(Experiment.of(data, rho=0.5, alpha=1), 1)
    T = activations.blanks[0]
    assert marked(T, "1.7/3").is_right
    assert "complement" in marked(T, "0.6/3").remark
    assert "multiplies" in marked(T, "1.1/3").remark
    (w,) = weights.blanks
    assert marked(w, ".2 .4 .7 .4").is_right
    assert "OR" in marked(w, ".3 .6 .8 .6").remark


@pytest.mark.parametrize("name", MODELS)
def test_every_model_asks_for_the_numbers_that_the_search_then_shows(name):
    kind = MODELS[name]
    source = example("slides" if kind.needs_bits and not kind.teacher else "iris")
    experiment = source.with_model(kind).edited(order=source.order[::-1], epochs=1)
    frame = navigation.frame_at(compute(experiment), 2, 0)
    search = frame.presentation.search
    tasks = tasks_of(experiment, 2)
    assert tasks[-1].phase is Phase.LEARN
    assert tasks[0].blanks[0].values == pytest.approx(search.T[:1])
    matches = [task.blanks[0].values[0] for task in tasks if task.phase is Phase.MATCH]
    assert matches[0] == search[0].match
    for blank in (blank for task in tasks for blank in task.blanks):
        assert mark(blank, blank.values.round(2)).is_right
        assert not mark(blank, blank.values + np.float64(0.011)).is_right
