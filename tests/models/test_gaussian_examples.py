"""Gaussian ART, Gaussian ARTMAP and Mahalanobis ARTMAP on worked examples and reference problems."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from artsim.core.display import display_of
from artsim.models.gaussian.base import COUNT, LOG_DET
from artsim.sim.training import compute
from tests.models.teaching import answers, circle, events, iris, result, teach
from tests.sim.support import bottom_up, searches, set_up, top_down

ROWS, LABELS = [(0.2, 0.2), (0.4, 0.3), (0.5, 0.45), (0.35, 0.3), (0.55, 0.4)], "AABBB"
TRACKED = ["new 1", "resonate 1", "wrong-class 1, new 2", "wrong-class 1, reset 2, new 3", "resonate 2"]


def covariances(run):
    """(S_11, S_12, S_22) for each category."""
    return run.network.model.covariances(run.network.weights, (0, 1)).reshape(-1, 4)[:, [0, 1, 3]]


def chance_of_a(run, *points):
    return run.network.scores(np.array(points))[:, 0]


def committed(run, values):
    return np.concatenate([getattr(search, values)[: search.count] for search in searches(run)])


def test_gaussian_artmap_searches_as_worked_by_hand():
    run = teach("gaussian-artmap", ROWS, LABELS)
    assert events(run) == TRACKED
    assert_allclose(committed(run, "T"), [2.1052, -0.3598, 4.1097, 1.2566, -0.778, 2.9689, 0.7189], atol=5e-5)
    assert_allclose(committed(run, "levels"), [-1.25, -2.6, -0.1625, -1.125, -2.4625, -0.125, -1.25])
    assert np.log(searches(run)[3].vigilance_after(1)) == pytest.approx(-0.1625 + 1e-10, abs=1e-13)


def test_gaussian_artmap_learns_as_worked_by_hand():
    run = teach("gaussian-artmap", ROWS, LABELS)
    assert_allclose(top_down(run.network), [(0.3, 0.25), (0.525, 0.425), (0.35, 0.3)])
    assert_allclose(1 / bottom_up(run.network), [(0.01, 0.00625), (0.0053125, 0.0053125), (0.01, 0.01)])
    assert run.network.weights[COUNT].tolist() == [2, 2, 1]
    assert_allclose(chance_of_a(run, (0.3, 0.25), (0.4, 0.35)), [0.7642, 0.3486], atol=5e-5)


def test_the_sum_over_a_class_can_overrule_the_winner():
    """In the middle, A has evidence 1, and each category of B has exp(−1/2)."""
    training = [(0.4,), (0.5,), (0.6,)], "BAB"
    assert answers(teach("gaussian-artmap", *training), [(0.5,)]) == "B"
    assert answers(teach("gaussian-artmap", *training, answer="winner"), [(0.5,)]) == "A"


def test_mahalanobis_artmap_with_match_tracking():
    run = teach("mahalanobis-artmap", ROWS, LABELS, tracking="mt+")
    assert events(run) == TRACKED
    assert_allclose(-committed(run, "T"), [5, 5.7143, 0.3571, 4.5, 4.9286, 0.5, 5], atol=5e-5)
    assert_allclose(top_down(run.network)[:2], [(0.3, 0.25), (0.525, 0.425)])
    assert_allclose(covariances(run)[:2], [(0.015, 0.005, 0.0075), (0.005625, -0.000625, 0.005625)])
    assert run.network.weights[LOG_DET, 0] == pytest.approx(-9.343872, abs=5e-7)
    assert_allclose(chance_of_a(run, (0.4, 0.35)), 0.4624, atol=5e-5)


def test_a_tilted_ellipse_has_the_axes_of_its_covariance():
    network = teach("mahalanobis-artmap", ROWS, LABELS).network
    spokes = (display_of(network.model).outlines(network.weights, (0, 1)).polygons[0] - (0.3, 0.25)) @ [1, 1j]
    assert_allclose([abs(spokes).max(), abs(spokes).min()], [0.132288, 0.070711], rtol=2e-3)
    assert np.angle(spokes[abs(spokes).argmax()], deg=True) % 180 == pytest.approx(26.565, abs=1.5)


def test_mahalanobis_artmap_passes_over_a_wrong_class_by_default():
    run = teach("mahalanobis-artmap", ROWS, LABELS)
    assert events(run)[3:] == ["wrong-class 1, resonate 2", "resonate 2"]
    assert_allclose(top_down(run.network)[1], (0.466667, 0.383333), atol=5e-7)
    assert_allclose(covariances(run)[1], (0.010556, 0.004444, 0.007222), atol=5e-7)
    assert_allclose(chance_of_a(run, (0.4, 0.35)), 0.2450, atol=5e-5)
    assert answers(run, [(0.9, 0.1)]) != "?"
    assert answers(teach("mahalanobis-artmap", ROWS, LABELS, prediction="cautious"), [(0.9, 0.1)]) == "?"


@pytest.mark.parametrize(("rho", "categories"), [(0, 1), (0.1, 12), (0.3, 41)])
def test_gaussian_art_on_uniform_points(rho, categories):
    run = compute(set_up("gaussian-art", circle(0)[0], rho=rho))
    assert (run.epochs, run.network.count) == (1, categories)


@pytest.mark.parametrize(
    ("model", "settings", "on_iris", "on_circle"),
    [
        ("gaussian-artmap", {}, (0.96, 6), (0.97, 32)),
        ("mahalanobis-artmap", {}, (1.0, 6), (0.9725, 15)),
        ("mahalanobis-artmap", {"tracking": "mt+"}, (0.98, 13), (0.976, 78)),
    ],
)
def test_reference_scores(model, settings, on_iris, on_circle):
    assert result(model, iris(0), **settings) == on_iris
    assert result(model, circle(0), **settings) == on_circle


@pytest.mark.parametrize("model", ["gaussian-artmap", "mahalanobis-artmap"])
def test_ellipses_withstand_noisy_labels(model):
    rows, labels, test, truth = circle(0)
    flipped = labels ^ (np.random.default_rng(0).random(len(labels)) < 0.1)
    assert result(model, (rows, flipped, test, truth))[0] > 0.93
