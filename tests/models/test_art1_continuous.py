"""The differential equations search and learn as discrete ART1 does, unless time is short."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from artsim.core import engine
from artsim.core.errors import InputError
from artsim.files.examples import example
from artsim.models.art1_continuous.equations import MOST_NODES
from artsim.sim.presentation import Presentation
from artsim.sim.training import compute
from tests.core.test_compiled_loop import every_bit, interpreting
from tests.models.test_art1_examples import FAUSETT, HAGAN, LETTERS
from tests.sim.support import SLIDES, bits, bottom_up, frame_of, labels, set_up, told, top_down, traces

PRESETS = ["slides", "fausett", "hagan"]


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    engine.compile_now(example("continuous").model)


def continuous(patterns, **settings):
    return compute(set_up("art1-continuous", bits(patterns), **settings))


def assert_as_discrete(rows, **settings):
    ours, discrete = (compute(set_up(model, rows, **settings)) for model in ("art1-continuous", "art1"))
    assert traces(ours) == traces(discrete)
    assert ours.network.classify(rows).tolist() == discrete.network.classify(rows).tolist()
    for weights in (top_down, bottom_up):
        assert_allclose(weights(ours.network), weights(discrete.network), atol=1e-6)


def curves(dynamics, title):
    chart = next(chart for chart in dynamics.charts if chart.title.startswith(title))
    return {curve.label: curve.values for curve in chart.curves}


@pytest.mark.parametrize(
    ("patterns", "rho", "expected"),
    [("110 001", 1e-9, [1, 2]), ("110 011", 1e-9, [1, 1]), ("110 011", 0.5 + 1e-9, [1, 2])],
)
def test_a_match_just_below_vigilance_resets(patterns, rho, expected):
    assert labels(continuous(patterns, rho=rho, epochs=1)) == expected


def test_the_example_finds_the_winners_and_resets_of_the_slides():
    run = compute(example("continuous"))
    assert traces(run) == ["1 1>2 2 2 2>1>3", "1 2 2>3 2 3", "1 2 3 2 3"]
    assert run.stable


@pytest.mark.parametrize("preset", PRESETS)
def test_worked_examples_go_as_in_the_discrete_model(preset):
    assert_as_discrete(bits(SLIDES), preset=preset)
    assert_as_discrete(bits(FAUSETT), preset=preset, max_categories=3)
    assert_as_discrete(bits(HAGAN), preset=preset, rho=0.6)
    for rho in (0.5, 0.7, 0.8, 0.9):
        assert_as_discrete(bits(" ".join(LETTERS.values())), preset=preset, rho=rho)


@settings(max_examples=60)
@given(st.integers(0, 999), st.sampled_from([3, 7, 25, 64]), st.integers(2, 10), st.sampled_from(PRESETS))
def test_random_patterns_go_as_in_the_discrete_model(seed, n, tenths, preset):
    rows = np.random.default_rng(seed).random((10, n)) < 0.5
    assert_as_discrete(rows, preset=preset, rho=tenths / 10, epochs=2)


def test_the_largest_network_resolves_a_tie_of_all_its_nodes():
    """Every template lacks another bit, so all get the same input, and nearly the largest there is."""
    n = 4 * MOST_NODES
    rows = np.vstack([1 - np.eye(MOST_NODES, n), np.ones(n)])
    run = compute(set_up("art1-continuous", rows, 1, rho=1))
    assert labels(run) == [*range(1, MOST_NODES + 1), None]
    assert Presentation.of(run, MOST_NODES).search.resets.tolist() == list(range(MOST_NODES))


def test_a_match_equal_to_vigilance_resonates():
    assert labels(continuous("1111111000 1111111111", rho=0.7, epochs=1)) == [1, 1]


def test_at_vigilance_zero_one_category_takes_all_but_a_blank():
    assert labels(continuous("110 000 001", rho=0)) == [1, None, 1]


def test_more_nodes_than_can_compete_are_refused():
    with pytest.raises(InputError, match="max_categories cannot be 61"):
        continuous(SLIDES, max_categories=61)


def test_a_change_of_preset_keeps_the_learning_time():
    assert example("brief").with_parameters({"preset": "hagan"}).model.parameters.D == 0.5


def test_nodes_come_on_and_are_reset_on_time():
    dynamics = Presentation.of(continuous(SLIDES), 4).dynamics
    assert_allclose(dynamics.attempts, [(0.405, 0.46), (0.86, 0.91), (1.335, 1.935)], atol=0.02)
    assert dynamics.times[-1] == pytest.approx(6.93, abs=0.02)

    y, gain = curves(dynamics, "F2"), curves(dynamics, "Gain")["gain"]
    for node, (on, judged) in zip("213", dynamics.attempts, strict=True):
        is_on = dynamics.times[y[f"node {node}"] > 0.5]
        assert (is_on[0], is_on[-1]) == (on, judged if node != "3" else dynamics.times[-1])
    assert np.array_equal(gain == 0, np.max(list(y.values()), axis=0) > 0.5)
    assert curves(dynamics, "Reset")["wave"].sum() == pytest.approx(3 * 60, abs=3)


def test_f1_follows_the_two_thirds_rule():
    x = curves(Presentation.of(continuous("1100 1010", rho=0.5), 1).dynamics, "F1")
    assert_allclose([x[f"bit {i}"][-1] for i in "123"], [0.5 / 4, -1.5 / 2, -0.5 / 3], atol=1e-6)
    assert x["bit 3"].max() == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize("D", [0.5, 20, 100])
def test_the_curves_end_at_the_weights_that_were_learned(D):
    run = continuous(SLIDES, D=D, epochs=1)
    for index in range(len(run)):
        shown = Presentation.of(run, index)
        for title, weights in (("Top-down", top_down), ("Bottom-up", bottom_up)):
            for label, values in curves(shown.dynamics, title).items():
                i = int(label.split()[1].strip(",")) - 1
                assert values[-1] == pytest.approx(weights(shown.after)[shown.search.winner, i], abs=1e-12)


@pytest.mark.parametrize(("pattern", "attempts"), [("1100001", 1), ("1111111", 3)])
def test_a_probe_has_activities_but_no_learning(pattern, attempts):
    dynamics = Presentation.probe(continuous(SLIDES).network, bits(pattern)[0], "").dynamics
    assert len(dynamics.attempts) == attempts
    assert not any("weights" in chart.title for chart in dynamics.charts)


def test_a_brief_presentation_leaves_the_template_too_wide():
    run = compute(example("brief"))
    on = bits(SLIDES)[:1]
    assert_allclose(top_down(run.network_after(1)), np.where(on, 1, 0.6065), atol=5e-5)
    assert_allclose(bottom_up(run.network_after(1)), 0.2361 * on, atol=5e-5)
    assert told(frame_of(run, 0, "learn")).endswith(
        "t falls to 0.607 on 4 others, too little to drop them all."
    )
    winners = (run.record.winners + 1).reshape(-1, 5).tolist()
    assert winners == [[1, 1, 1, 1, 2], [2, 1, 2, 1, 2]] + [[3, 1, 2, 1, 2]] * (run.epochs - 2)
    assert run.stable


@pytest.mark.parametrize("D", [1, 3])
def test_a_longer_presentation_gives_the_labels_of_fast_learning(D):
    assert (continuous(SLIDES, D=D, epochs=3).record.winners + 1).tolist() == [1, 2, 2, 2, 3] + [
        1,
        2,
        3,
        2,
        3,
    ] * 2


def test_both_loops_give_the_same_bits():
    def everything():
        experiment = set_up("art1-continuous", bits(SLIDES), 1, D=1)
        charts = Presentation.of(compute(experiment), 4).dynamics.charts
        return every_bit(experiment), [curve.values.tobytes() for chart in charts for curve in chart.curves]

    with interpreting():
        interpreted = everything()
    assert everything() == interpreted
