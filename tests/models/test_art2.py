"""ART2 and ART 2-A: worked examples, parameters, and F1 sweep by sweep."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsim.core.display import display_of
from artsim.core.errors import InputError
from artsim.files.examples import example
from artsim.narration.phrases import match_words
from artsim.narration.wording import wording_of
from artsim.sim.presentation import Presentation
from artsim.sim.training import compute
from tests.sim.support import bottom_up, frame_of, labels, set_up, told, top_down, trace, traces

# The point, every node's choice value, the nodes tried, the first one's ‖r‖, and the winner's z afterwards.
STEPS = [
    ((0.8, 0.6), [4.9497], "1", 1, (8, 6)),
    ((0.6, 0.8), [9.6, 4.9497], "1", 0.9918, (6, 8)),
    ((1, 0.05), [6, 3.5355], "1>2", 0.9123, (10, 0)),
    ((0.4, 0.3), [9.6, 8, 4.9497], "1", 0.9918, (8, 6)),
    ((0.2, 0.9), [7.5926, 2.1693, 4.2183], "1>3", 0.9489, (2.1693, 9.7619)),
]
POINTS = [point for point, *_ in STEPS]
SLOW_TEMPLATES = [(7.9223, 6.0883), (9.0537, 0), (1.9640, 8.8381)]


def once(model, rows, **parameters):
    return compute(set_up(model, rows, epochs=1, **parameters))


def near(values):
    return pytest.approx(np.array(values), abs=0.00005)


def sublayers(shown):
    """For each sublayer, sweeps × components."""
    return {c.title[0]: np.column_stack([curve.values for curve in c.curves]) for c in shown.dynamics.charts}


@pytest.mark.parametrize("index", range(5))
def test_fast_learning_step_by_step(index):
    _, choices, tried, r, z = STEPS[index]
    shown = Presentation.of(once("art2", POINTS), index)
    assert shown.search.T == near(choices)
    assert trace(shown.search) == tried
    assert shown.search[0].match == near(r)
    assert top_down(shown.after)[shown.search.winner] == near(z)
    assert bottom_up(shown.after)[shown.search.winner] == near(z)


def test_slow_learning():
    run = once("art2", POINTS, learning="slow")
    assert traces(run) == ["1 1 1>2 1 1>3"]
    assert top_down(run.network) == near(SLOW_TEMPLATES)


@pytest.mark.parametrize(("h", "k", "second"), [(1, 7, 2), (1, 8, 1), (0.1, 70, 2), (0.1, 90, 1)])
def test_after_too_short_a_presentation_the_uncommitted_node_beats_an_exact_copy(h, k, second):
    assert labels(once("art2", [(0.5, 0.5)] * 2, h=h, k=k)) == [1, second]


def test_strength_does_not_count_and_a_lost_feature_stays_lost():
    first = np.array([0.2, 0.7, 0.1, 0.5, 0.4])
    rows = np.array([first, 2 * first, (0.1, 0.7, 0.1, 0.5, 0), (0.9, 0.1, 0.8, 0, 0.1)]) / 2
    run = once("art2", rows, theta=0.2, rho=0.95)
    assert labels(run) == [1, 1, 1, 2]
    assert top_down(run.network) == near([(0, 8.1373, 0, 5.8124, 0), (7.4741, 0, 6.6436, 0, 0)])
    again = once("art2", rows[[2, 0]], theta=0.2, rho=0.9)
    assert top_down(again.network) == near([(0, 8.1373, 0, 5.8124, 0)])


@pytest.mark.parametrize(
    ("rho", "angle"),
    [(0.7457, 90), (0.8, 79.9), (0.9, 56.7), (0.95, 40.2), (0.98, 25.4), (0.995, 12.7), (0.999, 5.7), (1, 0)],
)
def test_vigilance_as_an_angle(rho, angle):
    assert wording_of(set_up("art2", POINTS).model).vigilance_note(rho) == f"{angle:.1f}°"


def test_the_uncommitted_node_takes_a_far_input_at_any_vigilance():
    assert traces(once("art2", [(0.9, 0), (0.2, 0.9)], rho=0)) == ["1 2"]


@given(st.lists(st.integers(1, 10), min_size=6, max_size=6), st.integers(1, 30))
def test_the_match_is_the_length_of_r(tenths, k):
    rows = np.reshape(tenths, (2, 3)) / 10
    shown = Presentation.of(once("art2", rows, theta=0, k=k, c=0.2, delta=0.8), 1)
    u = rows[1] / np.linalg.norm(rows[1])
    p = u + 0.8 * top_down(shown.before)[0]
    assert shown.search.M[0] == pytest.approx(np.linalg.norm((u + 0.2 * p) / (1 + 0.2 * np.linalg.norm(p))))


def test_f1_settles_without_its_noise_and_is_tested_before_the_template_moves_it():
    shown = Presentation.of(once("art2", POINTS), 2)
    F1, ((_, reset), (_, passed)) = sublayers(shown), shown.dynamics.attempts
    I = np.array([1, 0.05]) / np.hypot(1, 0.05)
    assert list(F1) == list("wxvupq")
    assert [chart.threshold for chart in shown.dynamics.charts] == [None, 0.1, None, None, None, 0.1]
    assert F1["x"][1] == pytest.approx(I)
    assert F1["w"][2] == pytest.approx(np.add(I, (10, 0)))
    assert F1["v"][2] == near((11, 0))
    assert (F1["u"][1:] == (1, 0)).all()
    assert F1["p"][int(reset)] == pytest.approx((1 + 0.9 * 6, 0.9 * 8))
    assert F1["p"][int(passed)] == pytest.approx((1, 0))


def test_the_sweeps_on_show_are_those_of_slow_learning():
    shown = Presentation.of(once("art2", POINTS, k=8), 1)
    z = top_down(shown.before)[0].copy()
    for p in sublayers(shown)["p"][-8:]:
        z += 0.9 * (p - z)
    assert z == pytest.approx(top_down(shown.after)[0])


def test_of_many_components_the_charts_show_the_strongest_and_the_noise():
    row = np.full(30, 0.5)
    row[[11, 17, 23]] = 0, 1, 0.2
    curves = Presentation.of(once("art2", [row]), 0).dynamics.charts[0].curves
    assert len(curves) == 8
    assert {"w₁₈", "w₂₄"} <= {curve.label for curve in curves}


def test_the_comparison_shows_noise_suppressed():
    frame = frame_of(once("art2", POINTS), 2, "reset")
    assert frame.presentation.I[1] > 0
    assert frame.comparison.f1 + frame.comparison.unmatched == pytest.approx((1, 0))
    assert match_words(frame).matched.full == "cosine 0.6, 1 suppressed"
    assert match_words(frame).demand.full == "allows 25.4°, is 53.1° off"
    assert "points 53.1° away from the denoised" in told(frame)


def test_art2a():
    run = once("art2a", POINTS, rho=0.95, beta=0.5)
    assert traces(run) == ["1 1 1>2 1 1>3"]
    assert top_down(run.network) == near([(0.7555, 0.6552), (1, 0), (0.2169, 0.9762)])


def test_art2a_can_behave_as_art2():
    run = once("art2a", POINTS, rho=0.903, beta=1)
    assert traces(run) == ["1 1 1>2 1 1>3"]
    assert 10 * top_down(run.network) == near([(8, 6), (10, 0), (2.1693, 9.7619)])


def test_art2a_learns_only_where_its_template_is_above_the_threshold():
    run = once("art2a", [(0.8, 0.6, 0), (0.6, 0.8, 0.2)], rho=0.9, beta=1)
    assert top_down(run.network) == near([(0.6, 0.8, 0)])


def test_art2a_at_rate_0_keeps_its_first_member():
    run = once("art2a", POINTS[:2], rho=0.9, beta=0)
    assert run.changes.tolist() == [0]


def test_a_cosine_equal_to_vigilance_on_paper_passes():
    assert labels(once("art2a", POINTS[:2], rho=0.96)) == [1, 1]


@pytest.mark.parametrize(
    ("model", "given", "cause"),
    [
        ("art2", {"theta": 0.71}, "at most 1/√2 = 0.7071"),
        ("art2", {"c": 0.2}, "is 1.8 and must be at most 1"),
        ("art2", {"learning": "fast", "k": 5}, "belong to slow learning"),
        ("art2", {"coding": "lifted", "theta": 0.1}, "must be 0 with lifted coding"),
        ("art2a", {"alpha": 0.6, "coding": "lifted"}, "at most 1/√4 = 0.5"),
        ("art3", {"beta": 0.3}, "beta cannot be 0.3"),
    ],
)
def test_an_illegal_value_is_refused_with_its_reason(model, given, cause):
    with pytest.raises(InputError, match=cause):
        set_up(model, POINTS, **given)


def test_a_change_lets_go_of_the_parameters_that_it_switches_off():
    slow = set_up("art2", POINTS, theta=0.2).model.changed({"k": 50})
    assert (slow.parameters.learning, slow.theta) == ("slow", 0.2)
    assert slow.changed({"rho": 0.9}).parameters.k == 50
    assert "k" not in slow.changed({"learning": "fast"}).parameters.in_use()
    assert slow.changed({"coding": "lifted"}).theta == 0


def test_the_cones_of_the_example_narrow_and_multiply():
    counts, widths = [], []
    for rho in (0.9, 0.995, 0.9995):
        network = compute(example("cones").with_vigilance(rho)).network
        edges = display_of(network.model).outlines(network.weights, (0, 1)).polygons[:, [3, 5]] @ (1, 1j)
        counts.append(network.count)
        widths.append(np.ptp(np.angle(edges), axis=1).max())
    assert counts[0] < counts[1] == 3 < counts[2]
    assert widths[0] > widths[1] > widths[2]
