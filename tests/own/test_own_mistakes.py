"""Beginners' mistakes, and weights whose length is not the input's."""

import numpy as np
import pytest

from artsim import Model, OwnClusterer
from artsim.core.display import display_of
from artsim.core.errors import InputError
from artsim.models import load_model
from tests.own.test_own_model import MATCH, experiment_of


class Nearest(Model):
    def match(self, x, w):
        return 1 - np.abs(x - w[: len(x)]).mean()

    def learn(self, x, w):
        return w


@pytest.mark.parametrize("value", ["85", "-1", "'high'", "0.85,", "None"])
def test_a_wrong_default_vigilance_is_named(model_file, value):
    with pytest.raises(InputError, match="In Prototypes, rho must be a number from 0 to 1, and is "):
        load_model(model_file("rho = 0.85", f"rho = {value}"))


def test_a_fault_in_match_is_not_blamed_on_the_default_choice():
    class Ratio(Nearest):
        def match(self, x, w):
            return np.minimum(x, w).sum() / x.sum()

    with pytest.raises(InputError, match=r"test_own_mistakes.py, line \d+: match returned nan"):
        OwnClusterer(Ratio).fit([(0, 0), (0, 0), (1, 1)])


@pytest.mark.parametrize("sign", ["", "-"])
def test_a_distance_is_refused_as_a_match(model_file, sign):
    with pytest.raises(InputError, match=r"mine.py, line \d+: match must be larger for a better fit"):
        assert experiment_of(model_file(MATCH, f"{sign}np.abs(x - w).mean()")).model


def test_a_match_that_is_defined_only_on_bits_is_accepted():
    class Bits(Nearest):
        def match(self, x, w):
            return np.sum((x == 1) & (w == 1)) / np.sum(x == 1)

    assert OwnClusterer(Bits).fit_predict([(1, 0), (0, 1), (1, 0)]).tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    ("more", "shown", "words"),
    [
        ([7], [7, 7, 7], "last number, repeated"),
        ([7, 8], [7, 8, 0], "the next 2, then zeros"),
        ([7, 8, 9, 10], [7, 8, 9], "the next 3"),
    ],
)
def test_the_legend_says_what_the_bottom_up_matrix_holds(more, shown, words):
    class Longer(Nearest):
        def new(self, x):
            return [*x, *more]

    model = experiment_of(Longer, [(0.1, 0.2, 0.3)]).model
    assert model.bottom_up(np.array([[0.1, 0.2, 0.3, *more]]).T).tolist() == [shown]
    assert words in display_of(model).bottom_up_legend


def test_the_trace_gives_no_choice_value_for_a_category_without_weights(artsim, model_file):
    model_file()
    lines = artsim("run example:blobs --model mine.py --epochs 1 --trace").out.splitlines()
    assert lines[1] == "  category 1: match 1.00 ≥ 0.85, new"
    assert lines[3].startswith("  category 1: T = 0.")
