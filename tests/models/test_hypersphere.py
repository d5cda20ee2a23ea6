"""Hypersphere ART, against an example worked by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from artsim import HypersphereART
from artsim.core.display import display_of
from artsim.sim.training import compute
from tests.sim.support import searches, set_up, traces

POINTS = [(0.2, 0.2), (0.4, 0.2), (0.8, 0.7), (0.3, 0.4), (0.3, 0.25), (0.6, 0.4)]


@pytest.fixture(scope="module")
def run():
    return compute(set_up("hypersphere-art", POINTS, epochs=1, rho=0.6))


def test_the_worked_example(run):
    assert traces(run) == ["1 1 1>2 1 1 1>2>3"]
    assert_allclose(run.network.weights.T, [(0.3, 0.25, 0.15), (0.8, 0.7, 0), (0.6, 0.4, 0)], atol=1e-12)
    last = searches(run)[-1]
    assert_allclose([last.T[:2], last.M[:2]], [(0.6660, 0.4894), (0.5257, 0.4901)], atol=1e-4)


def test_a_category_is_its_disc_and_accepts_a_concentric_one(run):
    display, column = display_of(run.experiment.model), run.network.weights[:, :1]

    def radii(polygon):
        return np.hypot(*(polygon - (0.3, 0.25)).T)

    assert_allclose(radii(display.outlines(column, (0, 1)).polygons[0]), 0.15)
    assert_allclose(radii(display.acceptance(column, np.zeros(2), (0, 1), 0.6)), 0.4 * np.sqrt(0.5))
    assert not len(display.acceptance(column, np.zeros(2), (0, 1), 0.9))


@given(st.integers(0, 999), st.integers(1, 9), st.sampled_from([0.3, 0.6, 0.8]))
def test_once_stable_every_row_lies_in_its_ball_and_no_ball_is_too_large(seed, features, rho):
    X = np.random.default_rng(seed).random((40, features))
    model = HypersphereART(rho).fit(X)
    assert model.stable_
    distances = np.linalg.norm(X - model.cluster_centers_[model.labels_], axis=1)
    assert (distances <= model.radii_[model.labels_] + 1e-9).all()
    assert model.radii_.max() <= (1 - rho) * np.sqrt(features) / 2 + 1e-9
