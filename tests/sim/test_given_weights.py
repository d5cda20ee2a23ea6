"""A run that starts from given weights: what it computes, and what edits and files keep."""

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

from artsim.analysis.story import CategoryHistory
from artsim.analysis.trials import Trials
from artsim.core import engine
from artsim.core.errors import InputError
from artsim.core.progress import silent
from artsim.files.experiment_file import Saved, open_experiment, save
from artsim.files.tables import TABLES, write_csv
from artsim.files.typed.matrices import read_weights
from artsim.models import MODELS
from artsim.narration.formula import formula_of
from artsim.sim import edits
from artsim.sim.dataset import Dataset
from artsim.sim.given_weights import (
    continued,
    dropped_note,
    starting_weights,
    why_fixed,
    with_category,
    with_given,
    with_weight,
    without_category,
    without_given,
)
from artsim.sim.training import compute
from tests.core.test_compiled_loop import every_bit, interpreting
from tests.models.test_every_model import awkward, state
from tests.sim.strategies import art1_cases, cases
from tests.sim.support import (
    SLIDES,
    bits,
    bottom_up,
    end_of,
    frame_of,
    frames,
    labels,
    set_up,
    told,
    top_down,
    traces,
)

# These also count their members, which the two matrices do not tell.
COUNTING = {"sart", "gaussian-art", "gaussian-artmap", "mahalanobis-artmap"}
every_model = pytest.mark.parametrize("model", MODELS)


def after_one_epoch(model):
    return compute(set_up(model, awkward(model, 3), 1))


def slides(**parameters):
    return set_up("art1", bits(SLIDES), **parameters)


@given(cases)
def test_a_run_continued_from_its_own_weights_is_the_longer_run(case):
    whole = compute(case.experiment(3))
    rest = compute(continued(end_of(compute(case.experiment(1)))).edited(epochs=2))
    assert traces(rest) == traces(whole)[1:]
    assert_array_equal(rest.network.weights, whole.network.weights)


@every_model
def test_every_model_goes_on_from_its_own_weights(model):
    first = after_one_epoch(model)
    rest = compute(continued(end_of(first)))
    start = rest.network_after(0)
    assert_allclose([top_down(start), bottom_up(start)], [top_down(first.network), bottom_up(first.network)])
    if model not in COUNTING:
        whole = compute(first.experiment.edited(epochs=2))
        assert traces(rest) == traces(whole)[1:]
        assert_allclose(top_down(rest.network), top_down(whole.network), atol=1e-12)
        assert_array_equal(rest.colour_indices, whole.colour_indices)


@given(art1_cases(widths=(7, 3, 10)))
def test_art1_with_weights_of_its_own_searches_as_packed_bits_do(case):
    usual = case.experiment(2)
    unpacked = with_weight(usual, False, 0, 0, 0.9)
    assert type(unpacked.model) is not type(usual.model)
    assert traces(compute(unpacked)) == traces(compute(usual))
    assert_allclose(bottom_up(compute(unpacked).network), bottom_up(compute(usual).network))


def test_both_loops_give_the_same_bits_from_given_weights():
    experiment = with_given(slides(), [[0.9, 0.2, 1, 1, 0, 0, 1]], [[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]])
    with interpreting():
        interpreted = every_bit(experiment)
    engine.compile_now(experiment.model)
    assert every_bit(experiment) == interpreted


@every_model
def test_seeking_narrating_saving_and_the_map_all_start_from_them(model, tmp_path):
    experiment = with_category(continued(end_of(after_one_epoch(model))))
    run = compute(experiment)
    shown = frames(run)
    assert shown[0].network.count == experiment.model.given_count
    assert f"starts with {experiment.model.given_count} given categories" in told(shown[0])
    assert all(told(frame) and formula_of(frame) != "" for frame in shown)

    trained = experiment.network()
    trained.train(experiment.inputs, labels=experiment.labels)
    assert state(run.fork().network_after(len(run))) == state(trained)
    trained.forget()
    assert state(trained) == state(run.network_after(0))

    trials = Trials(experiment)
    trials.run(0.99, silent)
    assert trials.run(experiment.model.parameters.rho, silent).categories == run.network.count

    save(Saved(experiment), tmp_path / "given.artsim")
    assert state(compute(open_experiment(tmp_path / "given.artsim").experiment).network) == state(run.network)


@pytest.mark.parametrize("model", [name for name, kind in MODELS.items() if not kind.teacher])
def test_exported_weights_come_back(model, tmp_path):
    first = after_one_epoch(model)
    for name in ("top-down", "bottom-up"):
        write_csv(TABLES[name](end_of(first)), tmp_path / f"{name}.csv")
    matrices = (read_weights(tmp_path / f"{name}.csv") for name in ("top-down", "bottom-up"))
    start = with_given(first.experiment, *matrices).network()
    assert_allclose([top_down(start), bottom_up(start)], [top_down(first.network), bottom_up(first.network)])


def test_artlibs_model_takes_new_rows_as_it_would_there():
    artlib = pytest.importorskip("artlib")
    old, new = np.random.default_rng(0).random((2, 100, 3))
    theirs = artlib.FuzzyART(rho=0.8, alpha=0.001, beta=1.0).fit(np.hstack([old, 1 - old]))
    experiment = with_given(set_up("fuzzy-art", new, 1, rho=0.8, alpha=0.001), theirs.W)
    theirs.partial_fit(np.hstack([new, 1 - new]))
    run = compute(experiment)
    assert_array_equal(run.labels, theirs.labels_[100:])
    assert_allclose(top_down(run.network), theirs.W)


def test_bottom_up_weights_follow_the_rule_until_they_are_given():
    experiment = with_given(slides(), bits("1100001"))
    assert_allclose(starting_weights(experiment)[1], [bits("1100001")[0] / 3.5, np.full(7, 1 / 8)])
    experiment = with_weight(experiment, False, 0, 6, 0)
    assert_allclose(starting_weights(experiment)[1][0], bits("1100000")[0] / 2.5)
    experiment = with_weight(with_weight(experiment, True, 0, 0, 0.1), False, 0, 1, 0)
    assert_allclose(starting_weights(experiment)[1][0], [0.1, 0.4, 0, 0, 0, 0, 0])


def test_learned_weights_that_follow_the_rule_go_on_following_it():
    experiment = continued(end_of(compute(slides()))).with_parameters({"alpha": 2})
    assert_allclose(starting_weights(experiment)[1][0], bits("1100001")[0] / 5)


def test_a_category_is_added_and_removed():
    one = with_category(slides())
    assert_array_equal(starting_weights(one)[0], np.ones((2, 7)))
    assert without_category(one, 0).given is None
    assert labels(compute(without_given(one))) == labels(compute(slides()))


def test_edits_keep_them_while_they_fit():
    experiment = with_given(set_up("fuzzy-art", Dataset.of(bits("1100 0011"))), np.ones((1, 8)))
    for kept in (
        experiment.with_parameters({"rho": 0.2, "alpha": 1}),
        edits.add_rows(experiment, bits("1111")),
        experiment.with_model(MODELS["fuzzy-art"]),
    ):
        assert kept.given is experiment.given
        assert (kept.network().count, dropped_note(experiment, kept)) == (1, "")
    for dropped in (
        experiment.with_model(MODELS["art1"]),
        experiment.with_parameters({"complement": False}),
        edits.resize_grid(experiment, (2, 2), (2, 3)),
    ):
        assert dropped.given is None
        assert "dropped" in dropped_note(experiment, dropped)
    assert dropped_note(experiment, without_given(experiment)) == ""


def test_the_story_of_a_given_category_begins_with_its_weights():
    run = compute(with_given(slides(), bits("1110001 1111111 0000001")))
    changed, untouched = (CategoryHistory(end_of(run), j) for j in (0, 2))
    assert changed.is_given
    assert run.network.model.top_down(changed.column_after(0)).tolist() == bits("1100001").tolist()
    assert len(untouched.changes) == 0


def test_under_a_teacher_a_column_gives_each_categorys_class():
    data = Dataset.of([(0.1,), (0.9,)], class_names=["low", "high"], classes=[0, 1])
    experiment = set_up("fuzzy-artmap", data)
    run = compute(with_given(experiment, read_weights("x,not x,class\n0.8,0,high\n0,0.8,low")))
    assert (labels(run), run.network.answers().tolist()) == ([2, 1], [1, 0])
    with pytest.raises(InputError, match="need a column headed “class”"):
        with_given(experiment, [(0.8, 0)])
    with pytest.raises(InputError, match="the class “mid”, which the data does not have"):
        with_given(experiment, read_weights("x,not x,class\n0.8,0,mid"))


@pytest.mark.parametrize(
    ("model", "t", "b", "cause"),
    [
        ("art1", [(1, 0, 0)], None, "have 3 numbers in a row, and must have 2: one for each feature"),
        ("art1", [(1, 0, 0), (0, 1, 0)], None, "may need transposing"),
        ("fuzzy-art", [(1, 0)], None, "must have 4: .* one for each complement"),
        ("art1", [(1, 0), (1,)], None, "rows of numbers, all of one length"),
        ("art1", [(1, 0), (1, 2)], None, "Weight 2 of category 2 cannot be 2: .* from 0 to 1"),
        ("art1", [(1, np.nan)], None, "cannot be nan"),
        ("art1", [(1, 0)], [(-1, 0)], "cannot be -1: a bottom-up weight"),
        ("art1", [(1, 0)], [(1, 0), (0, 1)], "2 rows of bottom-up weights and 1 of top-down"),
        ("art1", np.ones((4, 2)), None, "given for 4 categories, but F2 has 3 nodes"),
        ("fuzzy-art", np.ones((1, 4)), np.ones((1, 4)), "do not agree with its top-down ones"),
        ("fuzzy-art", None, np.ones((1, 4)), "needs the top-down weights too"),
        ("art3", [(0, 0)], None, "cannot all be 0"),
        ("gaussian-art", [(0, 0)], [(0, 1)], "must be at least 0.000001"),
        ("hypersphere-art", [(0, 0)], [(0, 1)], "one bottom-up number"),
    ],
)
def test_weights_that_do_not_suit_are_refused_with_the_cause(model, t, b, cause):
    with pytest.raises(InputError, match=cause):
        with_given(set_up(model, bits("10 01"), max_categories=3), t, b)


def test_an_unused_node_must_take_any_input():
    with pytest.raises(InputError, match=r"must be above 0\.5"):
        with_weight(slides(), False, 0, 0, 0)
    fuzzy = set_up("fuzzy-art", bits(SLIDES))
    with pytest.raises(InputError, match=why_fixed(fuzzy.model, False, True)):
        with_weight(fuzzy, False, 0, 0, 0.9)


def test_an_art2_category_with_only_bottom_up_weights_has_no_direction_yet():
    run = compute(with_given(set_up("art2", [(0.8, 0.6)], 1), bottom_up=[(7, 7)]))
    assert labels(run) == [1]
    assert "Category 1 has no direction yet" in told(frame_of(run, 0, "match"))
