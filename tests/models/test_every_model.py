"""What must hold for every model in the catalogue."""

import re
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from artsim.core.choosing import CONFLICT
from artsim.core.display import display_of
from artsim.files.experiment_file import Saved, open_experiment, save
from artsim.models import MODELS
from artsim.narration.wording import wording_of
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import VigilanceChange
from artsim.sim.presentation import Presentation
from artsim.sim.training import compute, matches_on_arrival
from tests.sim.support import frames, position, searches, set_up, told

pytestmark = pytest.mark.parametrize("model", MODELS)


def awkward(model, seed, features=4, binary=False):
    """Few distinct values, so that ties are common; a blank row, a repeat, and a row without a class."""
    rng = np.random.default_rng(seed)
    top = 1 if binary or MODELS[model].needs_bits else 4
    rows = rng.integers(top + 1, size=(7, features)) / top
    rows[2], rows[5] = 0, rows[1]
    return Dataset.of(rows, class_names=["A", "<b>", "-1"], classes=[0, 1, 2, -1, 0, 2, rng.integers(3)])


@cache
def usual_run(model):
    return compute(
        set_up(model, awkward(model, 3), 2).edited(vigilance_changes=(VigilanceChange(1, 2, 0.99),))
    )


def state(network):
    """All that it has learned."""
    artb = getattr(network, "artb", None)
    return network.weights.tolist(), list(getattr(network, "links", ())), artb and artb.weights.tolist()


@settings(max_examples=12)
@given(
    seed=st.integers(0, 999),
    features=st.integers(1, 4),
    binary=st.booleans(),
    rho=st.sampled_from([0.01, 0.5, 0.8, 0.99, 1]),
    limit=st.sampled_from([None, 2]),
    strict=st.booleans(),
)
def test_every_search_ends_and_its_trace_agrees_with_training(
    model, seed, features, binary, rho, limit, strict
):
    data = awkward(model, seed, features, binary)
    run = compute(set_up(model, data, 2, rho=rho, max_categories=limit, strict=strict))
    for search, winner, resets in zip(searches(run), run.record.winners, run.record.resets, strict=True):
        assert (search.winner, len(search.resets)) == (winner, resets)
        assert search.has_own_order or len(set(search.resets)) == resets <= search.count
        assert winner != CONFLICT or search[resets - 1].verdict == "wrong-class"
        for number, attempt in enumerate(search):
            assert (attempt.verdict in ("resonate", "join", "new")) == (number >= resets)
            lead = attempt.match - search.vigilance_after(number)
            passed = lead > 1e-11 if strict and attempt.verdict != "new" else lead >= -1e-11
            assert passed == (attempt.verdict != "reset")
    assert np.isfinite(run.network.weights).all()
    assert run.network.count <= (limit or 14)


def test_any_moment_is_rebuilt_as_training_left_it(model):
    run = usual_run(model)
    experiment, network = run.experiment, run.experiment.network()
    states = [state(network)]
    for index, row in enumerate(np.tile(experiment.order, 2)):
        network.model = experiment.models[experiment.period_at(*run.locate(index))]
        network.train(experiment.inputs, np.array([row]), labels=experiment.labels)
        states.append(state(network))
    assert network.count > 1
    for done in np.random.default_rng(0).permutation(len(states)):
        assert state(run.network_after(done)) == states[done]


def test_the_match_on_arrival_is_the_best_in_that_presentations_search(model):
    run = usual_run(model)
    found = [pair for epoch in (0, 1) for pair in zip(*matches_on_arrival(run, epoch), strict=True)]
    for search, (category, match) in zip(searches(run), found, strict=True):
        committed = search.M[: search.count]
        assert match == pytest.approx(committed.max(initial=0))
        assert match == pytest.approx(max(committed[category], 0)) if len(committed) else category < 0


def test_matches_against_fixed_weights(model):
    network, rows = usual_run(model).network, awkward(model, 8).values
    before = state(network)
    asked = np.arange(len(rows)) % network.count
    best, given = network.matches(rows), network.matches(rows, asked)
    for k, row in enumerate(rows):
        M = network.explain(row, may_commit=False).M.clip(0, 1)
        if best.categories[k] < 0:
            assert (best.values[k], given.values[k], len(M)) == (0, 0, 0)
        else:
            assert best.values[k] == pytest.approx(M.max()) == M[best.categories[k]]
            assert (given.categories[k], given.values[k]) == (asked[k], pytest.approx(M[asked[k]]))
    assert state(network) == before


def test_stepping_back_restores_the_state(model):
    forward = [(position(frame), state(frame.network), frame) for frame in frames(usual_run(model))]
    frame = forward.pop()[-1]
    for where, learned, earlier in reversed(forward):
        frame = navigation.previous_phase(frame)
        assert (position(frame), state(frame.network), told(frame)) == (where, learned, told(earlier))


def test_testing_learns_nothing(model):
    network, rows = usual_run(model).fork().network, awkward(model, 1).values
    before, winners = state(network), network.classify(rows)
    assert [Presentation.probe(network, row, "").search.winner for row in rows] == winners.tolist()
    if network.model.teacher:
        assert_array_equal(network.scores(rows).argmax(axis=1), np.maximum(network.predict(rows), 0))
    assert state(network) == before


@pytest.mark.parametrize(("features", "binary"), [(1, False), (2, False), (5, True)])
def test_every_frame_narrates_and_can_be_drawn(model, features, binary):
    for frame in frames(compute(set_up(model, awkward(model, 3, features, binary), 1))):
        sentence, portrait, W = told(frame), frame.model, frame.network.weights
        assert re.fullmatch(r"[A-Z0-9].*\.", sentence)
        assert not re.search(r"\b(nan|inf|None)\b", sentence)
        assert len(sentence) < 190
        assert portrait.top_down(W).shape == portrait.bottom_up(W).shape == (W.shape[1], portrait.components)
        if frame.comparison:
            shown = frame.presentation
            assert frame.comparison.f1.shape == shown.I.shape == (portrait.components,)
            assert all(wording_of(portrait).formulas(shown.a, shown.column(frame.active)))
        if outlines := display_of(portrait).outlines(W, (0, 1)[:features]):
            assert len(outlines.polygons) == W.shape[1]
            assert np.isfinite(outlines.polygons).all()


def test_saving_and_reopening_gives_the_same_run(model, tmp_path):
    run = usual_run(model)
    save(Saved(run.experiment), tmp_path / "run.artsim")
    again = compute(open_experiment(tmp_path / "run.artsim").experiment)
    assert again.experiment.model.parameters == run.experiment.model.parameters
    assert_array_equal(again.record, run.record)
    assert state(again.network) == state(run.network)


def test_it_describes_itself(model):
    kind = MODELS[model]
    assert kind.parent in {None, *MODELS} - {model}
    assert all(field.title and field.description for field in kind.parameter_type.model_fields.values())
