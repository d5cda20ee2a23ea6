"""Candidates, their flips, and the sentences about them."""

from copy import deepcopy

import pytest
from hypothesis import given

from artsim.analysis.why import Candidates, presentation_of, why_not
from artsim.core.search import Verdict
from artsim.models import MODELS
from artsim.narration import plain
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.training import compute
from tests.analysis.cases import experiments, sample, slides
from tests.sim.support import art1, fuzzy, set_up


def clears_at(frame, j, rho):
    """Whether a new search at that vigilance lets j pass: as tried, or else by its match."""
    network, shown = deepcopy(frame.presentation.before), frame.presentation
    network.model = network.model.changed({"rho": rho})
    search = network.explain(shown.values, label=shown.label)
    verdicts = {attempt.category: attempt.verdict not in (Verdict.RESET, Verdict.JOIN) for attempt in search}
    if search.rules.strict or network.model.joins:
        return verdicts.get(j, network.model.passes(search.M[j], rho))
    return verdicts.get(j, search.M[j] >= search.vigilance_after(len(search)) * (1 - 1e-12))


def assert_true_of(frame):
    search, candidates = frame.presentation.search, list(Candidates(frame))
    assert {each.category for each in candidates} == set(range(len(search.T)))
    assert [each.category for each in candidates if each.tested] == [each.category for each in search]
    for each in candidates:
        assert why_not(frame, each.category).startswith(f"Category {each.category + 1} ")
        if each.tested:
            shown = navigation.frame_at(frame.run, frame.index, each.step)
            assert shown.passed == each.passed
            assert shown.active == each.category or each.category in shown.inhibited
        if each.flip_rho is not None:
            cleared = (each.passed and "join" not in each.verdict) or each.verdict == "wrong class"
            signs = ("ρ <", "ρ ≥") if search.rules.strict else ("ρ ≤", "ρ >")
            assert each.flip_text[:3] == signs[cleared]
            # A lower baseline may let in a wrong class first, and match tracking then sets another bar.
            if cleared or not search.rules.tracks:
                assert clears_at(frame, each.category, each.flip_rho) != cleared
            else:
                assert each.match >= each.flip_rho - 1e-12


@given(experiments())
def test_every_stated_flip_is_real(experiment):
    run = compute(experiment)
    for index in range(0, len(run), 2):
        assert_true_of(navigation.frame_at(run, index))


@pytest.mark.parametrize("kind", MODELS.values())
def test_every_model_can_be_asked(kind):
    run = compute(sample(kind, 2, rows=4).edited(epochs=1))
    frame = navigation.frame_at(run, 3)
    assert_true_of(frame)
    probe = navigation.probe(frame, frame.presentation.values)
    assert all(why_not(probe, each.category) for each in Candidates(probe))


def test_the_fifth_pattern_of_the_slides():
    frame = navigation.frame_at(compute(slides()), 4)
    assert [(each.category, each.verdict, each.flip_text, each.step) for each in Candidates(frame)] == [
        (1, "reset", "ρ ≤ 0.60", 4),
        (0, "reset", "ρ ≤ 0.40", 8),
        (2, "new category", "never", 12),
    ]
    assert "needs 4 pixels, has 3" in why_not(frame, 1)
    assert "won" in why_not(frame, 2)
    assert "did not exist yet" in why_not(frame, 3)


def test_a_competing_uncommitted_node_stands_at_its_rank():
    frame = navigation.frame_at(fuzzy([[0.1, 0.1], [0.9, 0.9], [0.2, 0.2]], rho=0.75), 2)
    rows = [(each.category, each.verdict, each.flip_text, each.flip_rho) for each in Candidates(frame)]
    assert rows == [
        (0, "resonance", "ρ > 0.90", 0.901),
        (2, "would pass", "never", None),
        (1, "would fail", "ρ ≤ 0.30", 0.3),
    ]
    assert "lost the competition: it has T = 0.30 against 0.90 for category 1" in plain(why_not(frame, 1))


def test_thresholds_are_rounded_to_their_true_side():
    run = art1("111 110", rho=0.5, epochs=2)
    assert Candidates(navigation.frame_at(run, 2))[0].flip_text == "ρ > 0.667"
    run = art1("110 111", rho=0.7)
    assert Candidates(navigation.frame_at(run, 1))[0].flip_text == "ρ ≤ 0.666"


def test_a_wrong_class_is_named_as_text():
    data = Dataset.of([[0.1, 0.1], [0.2, 0.2]], class_names=["<b>", "x"], classes=[0, 1])
    sentence = why_not(navigation.frame_at(compute(set_up("fuzzy-artmap", data)), 1), 0)
    assert "wrong class" in sentence
    assert "“&lt;b&gt;”" in sentence


def test_frames_without_a_search():
    run = art1("11 00")
    assert [len(Candidates(navigation.frame_at(run, index))) for index in (-1, 1, len(run))] == [0, 0, 0]
    assert "skipped" in why_not(navigation.frame_at(run, 1), 0)


@given(experiments())
def test_an_input_leads_to_its_latest_presentation_or_else_its_first(experiment):
    run = compute(experiment)
    sources = [source for epoch in range(run.epochs) for source in experiment.schedule(epoch)]
    for index in (-1, 0, len(run) // 2, len(run)):
        frame = navigation.frame_at(run, index)
        for source in set(sources):
            own = [k for k, each in enumerate(sources) if each == source]
            assert presentation_of(frame, source) == max((k for k in own if k <= index), default=own[0])
