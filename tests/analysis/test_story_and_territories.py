"""A category through time, and the categories over the plane."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsim.analysis.story import CategoryHistory
from artsim.analysis.territories import territories
from artsim.models import MODELS
from artsim.sim import navigation, training
from artsim.sim.dataset import Dataset
from artsim.sim.training import compute
from tests.analysis.cases import experiments, sample, silent, slides
from tests.sim.support import end_of, fuzzy, set_up


def assert_stories_are_true(run):
    for j in range(run.network.count):
        story = CategoryHistory(end_of(run), j)
        for k in np.random.default_rng(j).permutation(len(story.changes)):
            expected = run.network_after(story.changes[k] + 1).weights[:, j : j + 1]
            assert np.array_equal(story.column_after(k), expected)
        assert np.array_equal(story.column_after(-1), run.network.weights[:, j : j + 1])


@given(experiments(), st.sampled_from([10, 500_000]))
def test_each_chapter_ends_with_the_networks_own_weights(experiment, between_checkpoints):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "_REPLAY_WORK", between_checkpoints)
        assert_stories_are_true(compute(experiment))


@pytest.mark.parametrize("kind", MODELS.values())
def test_every_model_has_stories(kind):
    assert_stories_are_true(compute(sample(kind, 4, rows=3).edited(epochs=1)))


def test_members_are_of_the_moment_and_chapters_of_the_whole_run():
    story = CategoryHistory(navigation.frame_at(compute(slides(epochs=1)), 2, navigation.LAST), 1)
    assert (story.members.tolist(), story.changes.tolist()) == ([1, 2], [1, 3])


def test_territories_are_in_the_datas_units_and_teach_nothing():
    network = fuzzy([[0, 100], [10, 300]], rho=0.8).network
    weights = network.weights.copy()
    x, y = np.array([0.0, 5, 10]), np.array([110.0, 290])
    assert territories(network, (0, 1), x, y, np.zeros(2), silent).tolist() == [[0, -1, -1], [-1, -1, 1]]
    assert np.array_equal(network.weights, weights)


def test_the_plane_goes_through_the_given_row():
    network = fuzzy([[0.1, 0.1, 0.1], [0.1, 0.9, 0.1]], rho=0.9).network
    at = np.array([0.1])
    owners = [territories(network, (2, 0), at, at, np.full(3, level), silent) for level in (0.1, 0.5, 0.9)]
    assert np.ravel(owners).tolist() == [0, -1, 1]


def test_a_lone_feature_and_a_teachers_classes():
    data = Dataset.of([[0.1], [0.5], [0.9]], class_names="ab", classes=[1, 0, 1])
    network = compute(set_up("fuzzy-artmap", data)).network
    owners = territories(network, (0,), np.array([0, 0.5, 1]), np.zeros(2), np.zeros(1), silent)
    assert owners.tolist() == [[1, 0, 1]] * 2


@pytest.mark.parametrize("kind", [kind for kind in MODELS.values() if not kind.needs_bits])
def test_an_untrained_network_owns_nothing(kind):
    line = np.linspace(0, 1, 3)
    assert (territories(sample(kind, 0).network(), (0, 1), line, line, np.zeros(2), silent) < 0).all()
