"""The five patterns of the slides, at vigilance 0.7, number by number."""

from fractions import Fraction

import numpy as np
import pytest

from artsim.narration.phrases import match_words
from artsim.narration.wording import wording_of
from artsim.sim.presentation import Presentation
from tests.sim.support import SLIDES, art1, bits, bottom_up, frame_of, labels, templates, trace

# The activations of the committed nodes, the nodes tried, their matches, and the templates afterwards.
# Two entries correct the slides: the match 3/4 on slide 36, and the last search on slide 39.
STEPS = [
    ("", "1", "3/3", "1100001"),
    ("0", "1>2", "0/4 4/4", "1100001 0011110"),
    ("1/3.5 4/4.5", "2", "4/5", "1100001 0011110"),
    ("0 3/4.5", "2", "3/3", "1100001 0001110"),
    ("2/3.5 3/3.5", "2>1>3", "3/5 2/5 5/5", "1100001 0001110 1101110"),
    # Epoch 2
    ("3/3.5 0 2/5.5", "1", "3/3", "1100001 0001110 1101110"),
    ("0 3/3.5 3/5.5", "2", "3/4", "1100001 0001110 1101110"),
    ("1/3.5 3/3.5 4/5.5", "2>3", "3/5 4/5", "1100001 0001110 1001110"),
    ("0 3/3.5 3/4.5", "2", "3/3", "1100001 0001110 1001110"),
    ("2/3.5 3/3.5 4/4.5", "3", "4/5", "1100001 0001110 1001110"),
    # Epoch 3
    ("3/3.5 0 1/4.5", "1", "3/3", "1100001 0001110 1001110"),
    ("0 3/3.5 3/4.5", "2", "3/4", "1100001 0001110 1001110"),
    ("1/3.5 3/3.5 4/4.5", "3", "4/5", "1100001 0001110 1001110"),
    ("0 3/3.5 3/4.5", "2", "3/3", "1100001 0001110 1001110"),
    ("2/3.5 3/3.5 4/4.5", "3", "4/5", "1100001 0001110 1001110"),
]
BOTTOM_UP = {
    "1100001": [1 / 3.5, 1 / 3.5, 0, 0, 0, 0, 1 / 3.5],
    "0011110": [0, 0, 1 / 4.5, 1 / 4.5, 1 / 4.5, 1 / 4.5, 0],
    "0001110": [0, 0, 0, 1 / 3.5, 1 / 3.5, 1 / 3.5, 0],
    "1101110": [1 / 5.5, 1 / 5.5, 0, 1 / 5.5, 1 / 5.5, 1 / 5.5, 0],
    "1001110": [1 / 4.5, 0, 0, 1 / 4.5, 1 / 4.5, 1 / 4.5, 0],
}


def ratios(text):
    parts = (ratio.partition("/") for ratio in text.split())
    return pytest.approx([float(Fraction(top) / Fraction(bottom or 1)) for top, _, bottom in parts])


@pytest.fixture(scope="module")
def run():
    return art1(SLIDES)


@pytest.mark.parametrize("index", range(15), ids=lambda k: f"epoch {k // 5 + 1}, pattern {k % 5 + 1}")
def test_each_presentation_gives_the_slides_numbers(run, index):
    activations, tried, matches, learned = STEPS[index]
    shown = Presentation.of(run, index)

    assert shown.search.T[: shown.search.count].tolist() == ratios(activations)
    assert trace(shown.search) == tried
    assert run.record.resets[index] == tried.count(">")
    assert [attempt.match for attempt in shown.search] == ratios(matches)
    assert templates(shown.after) == learned
    np.testing.assert_allclose(bottom_up(shown.after), [BOTTOM_UP[word] for word in learned.split()])


def test_the_third_epoch_finds_it_stable(run):
    assert (run.epochs, run.stable, labels(run)) == (3, True, [1, 2, 3, 2, 3])


def test_the_first_node_starts_with_ones_and_eighths(run):
    top_down, bottom_up = run.experiment.model.uncommitted()
    assert top_down.tolist() == [1] * 7
    assert bottom_up.tolist() == [1 / 8] * 7
    assert Presentation.of(run, 0).search[0].choice == 3 / 8


def test_fractions_are_written_as_on_the_slides(run):
    model = run.experiment.model
    shown = Presentation.of(run, 4)
    assert [wording_of(model).choice_text(shown.a, shown.column(j)) for j in range(3)] == [
        "2/3.5",
        "3/3.5",
        "5/8",
    ]
    assert [wording_of(model).weight_text(weight) for weight in (1 / 3.5, 1 / 8, 0)] == ["1/3.5", "1/8", "0"]


def test_f1_keeps_what_input_and_expectation_share(run):
    frame = frame_of(run, 4, "match")
    comparison, words = frame.comparison, match_words(frame)
    np.testing.assert_array_equal([comparison.f1, comparison.unmatched], bits("0001110 1100000"))
    assert (words.ratio, words.demand.full) == ("3 / 5", "needs 4 pixels, has 3")
