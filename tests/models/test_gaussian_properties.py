"""What holds on any data for the models whose categories are bells."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

from artsim.core.choosing import CONFLICT, NO_WINNER, OUT_OF_RANGE
from artsim.core.display import display_of
from artsim.core.engine import compile_now
from artsim.core.errors import InputError
from artsim.models.gaussian import mahalanobis
from artsim.models.gaussian.base import COUNT, LOG_DET
from artsim.narration.wording import wording_of
from artsim.sim.training import compute
from tests.core.test_compiled_loop import every_bit, interpreting
from tests.models.teaching import answers, labelled, teach
from tests.models.test_acceptance_regions import contains
from tests.sim.support import bottom_up, frames, set_up, told, top_down

CLASSIFIERS = ["gaussian-artmap", "mahalanobis-artmap"]
seeds, widths = st.integers(0, 999), st.integers(1, 4)


def cloud(seed, features, rows=25):
    """Points with correlated features, and two classes."""
    rng = np.random.default_rng(seed)
    mixing = rng.dirichlet(np.full(features, 0.5), features)
    return rng.random((rows, features)) @ mixing.T, rng.integers(2, size=rows)


def full_covariances(network):
    return network.model.covariances(network.weights, tuple(range(network.model.features)))


@given(seeds, widths)
def test_the_rank_one_update_keeps_the_covariance_of_the_members(seed, features):
    rows, labels = cloud(seed, features)
    run = teach("mahalanobis-artmap", rows, labels)
    for j, S in enumerate(full_covariances(run.network)):
        members = rows[run.labels == j]
        e = members - members.mean(axis=0)
        assert_allclose(top_down(run.network)[j], members.mean(axis=0))
        assert_allclose(S, (0.01 * np.eye(features) + e.T @ e) / len(members), atol=1e-12)
        assert_allclose(run.network.weights[LOG_DET, j], np.linalg.slogdet(S)[1])
        assert_allclose(bottom_up(run.network)[j], np.linalg.inv(S).diagonal())


@pytest.mark.parametrize("model", CLASSIFIERS)
@given(seeds, widths)
def test_class_shares_are_the_posterior_of_the_mixture(model, seed, features):
    rows, labels = cloud(seed, features)
    network = teach(model, rows, labels).network
    bells = zip(top_down(network), full_covariances(network), network.weights[COUNT], strict=True)
    densities = np.array([n * multivariate_normal(mu, S).pdf(rows[:5]) for mu, S, n in bells])
    share = densities[network.links == 0].sum(axis=0) / densities.sum(axis=0)
    assert_allclose(network.scores(rows[:5])[:, 0], share, atol=1e-9)


@pytest.mark.parametrize("model", CLASSIFIERS)
@given(seeds, widths, st.sampled_from([0, 0.01, 0.1, 0.5]))
def test_the_picture_agrees_with_the_match(model, seed, features, rho):
    rows, labels = cloud(seed, features)
    network = teach(model, rows, labels).network
    axes, column = (features - 1, 0)[:features], network.weights[:, :1]
    for a in rows[:8]:
        M, region = (
            network.explain(a, may_commit=False).M[0],
            display_of(network.model).acceptance(column, a, axes, rho),
        )
        assert display_of(network.model).compare(a, column).f1.prod() ** (1 / features) == pytest.approx(M)
        if abs(M - rho) > 0.01 * rho:
            assert contains(region, [*a[list(axes)], 0.5][:2]) == (M >= rho)


def test_the_acceptance_region_is_the_outline_enlarged():
    network = teach("gaussian-artmap", [(0.2, 0.2), (0.4, 0.3)], "AA").network
    outline = display_of(network.model).outlines(network.weights, (0, 1)).polygons[0] - (0.3, 0.25)
    region = display_of(network.model).acceptance(network.weights, np.array([0.9, 0.9]), (0, 1), 0.1)
    assert_allclose(outline.max(axis=0), np.sqrt([0.01, 0.00625]))
    assert_allclose(region - (0.3, 0.25), 3.035 * outline, atol=1e-4)
    assert wording_of(network.model).vigilance_note(0.1) == "within 3.03σ"


@pytest.mark.parametrize("model", CLASSIFIERS)
@pytest.mark.parametrize(
    ("tracking", "categories", "conflicts"), [("mt+", 1, 10), ("mt-", 2, 0), ("off", 2, 0)]
)
def test_one_point_with_two_classes(model, tracking, categories, conflicts):
    run = teach(model, [(0.3, 0.6)] * 2, "AB", epochs=10, tracking=tracking)
    assert (run.network.count, np.sum(run.record.winners == CONFLICT)) == (categories, conflicts)
    assert answers(run, [(0.3, 0.6)]) == "A"


def test_a_constant_feature_keeps_some_variance():
    rows = np.column_stack([np.linspace(0, 1, 200), np.full(200, 0.5)])
    network = compute(set_up("gaussian-art", rows, rho=0, gamma=0.01)).network
    assert 1 / bottom_up(network)[0, 1] == pytest.approx(1e-6)


def test_collinear_points_leave_the_covariance_regular():
    network = teach("mahalanobis-artmap", np.linspace((0, 0), (1, 1), 500), "A" * 500, rho=0).network
    assert np.linalg.eigvalsh(full_covariances(network))[0, 0] == pytest.approx(0.01 / 500)


def test_densities_that_underflow_still_decide():
    rows = np.random.default_rng(0).random((3, 784))
    run = teach("gaussian-artmap", rows, "ABC", gamma=0.01)
    assert answers(run, 0.6 * rows + 0.4 * rows[[1, 2, 0]]) == "ABC"


@pytest.mark.parametrize("model", CLASSIFIERS)
def test_a_far_point_is_judged_by_its_true_distance(model):
    training = [(0.1, 0.1), (0.9, 0.9)], "AB"
    assert answers(teach(model, *training), [(-50, -50), (50, 50)]) == "AB"
    assert answers(teach(model, *training, rho=0.1, prediction="cautious"), [(5, 5), (1e300, 0)]) == "??"


def test_a_point_too_far_to_square_is_out_of_range():
    network = compute(set_up("gaussian-art", [(0.1, 0.1)])).network
    assert network.classify(np.array([(1e3, 0), (0, 1e300)])).tolist() == [NO_WINNER, OUT_OF_RANGE]


def test_at_full_vigilance_each_distinct_point_has_its_category():
    assert compute(set_up("gaussian-art", [(0.1, 0.1), (0.1, 0.11), (0.1, 0.1)], rho=1)).labels.tolist() == [
        0,
        1,
        0,
    ]


def test_memory_limits_mahalanobis_artmap(monkeypatch):
    with pytest.raises(InputError, match="at most 1,024 features, not 1,025"):
        set_up("mahalanobis-artmap", np.zeros((1, 1025)))
    monkeypatch.setattr(mahalanobis, "MOST_WEIGHTS", 30)
    assert teach("mahalanobis-artmap", *cloud(0, 2), rho=1).network.count == 3


def test_the_narration_gives_distances_and_spreads():
    sentences = list(map(told, frames(compute(set_up("gaussian-art", [(0.2, 0.2), (0.4, 0.3)])))))
    assert any("has its mean 2.24σ from point 2" in sentence for sentence in sentences)
    assert sentences[-2].endswith("moves 1/2 of the way there, and its spread goes from 0.100 to 0.089.")


@pytest.mark.parametrize("model", CLASSIFIERS)
def test_both_loops_give_the_same_bits(model):
    rows, labels = cloud(1, 3, rows=60)
    experiment = set_up(model, labelled(rows, labels), rho=0.95)
    with interpreting():
        interpreted = every_bit(experiment), compute(experiment).network.scores(rows).tobytes()
    compile_now(experiment.model)
    assert (every_bit(experiment), compute(experiment).network.scores(rows).tobytes()) == interpreted
