"""Dual-vigilance Fuzzy ART: a worked example, artlib, and what is said of a join."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from artsim.core.engine import compile_now
from artsim.core.errors import InputError
from artsim.narration.formula import formula_of
from artsim.sim.gauge import vigilance_test
from artsim.sim.training import compute
from tests.core.test_compiled_loop import interpreting
from tests.sim.support import (
    end_of,
    frame_of,
    frames,
    fuzzy,
    labels,
    searches,
    set_up,
    told,
    top_down,
    traces,
)

POINTS = [(0.1, 0.1), (0.2, 0.15), (0.4, 0.2), (0.9, 0.8), (0.6, 0.3), (0.45, 0.25)]


def dual(points=POINTS, epochs=1, **parameters):
    return compute(set_up("dual-vigilance", points, epochs, **{"rho": 0.9, "rho_low": 0.78} | parameters))


def test_the_worked_example():
    run = dual()
    assert traces(run) == ["1 1 1>2 2>1>3 2>4 2"]
    assert [search.joined for search in searches(run)] == [None, None, 0, None, 1, None]
    assert labels(run) == [1, 1, 2, 3, 4, 2]
    assert run.clusters.tolist() == [0, 0, 0, 1, 0, 0]
    assert_allclose(top_down(run.network)[:2], [(0.1, 0.1, 0.8, 0.85), (0.4, 0.2, 0.55, 0.75)])
    assert_allclose(searches(run)[5].T[:4], [0.8104, 0.9495, 0.4998, 0.8996], atol=5e-5)
    assert_allclose(searches(run)[5].M[:4], [0.75, 0.95, 0.5, 0.9])


def test_it_agrees_with_artlib():
    artlib = pytest.importorskip("artlib")
    points = np.random.default_rng(0).random((300, 2))
    theirs = artlib.DualVigilanceART(artlib.FuzzyART(rho=0.93, alpha=0.001, beta=1.0), rho_lower_bound=0.86)
    theirs.fit(np.hstack([points, 1 - points]))
    run = dual(points, rho=0.93, rho_low=0.86)
    assert 1 < run.clusters.max() < run.labels.max()
    assert_array_equal(run.clusters, theirs.labels_)
    assert_allclose(top_down(run.network), theirs.W)


def test_the_compiled_loop_joins_too_although_fuzzy_arts_does_not():
    points = np.random.default_rng(3).random((60, 2))
    with interpreting():
        expected = dual(points).clusters
    compile_now(fuzzy(POINTS).experiment.model)
    compile_now(dual().experiment.model)
    assert_array_equal(dual(points).clusters, expected)


def test_a_join_is_shown_with_both_vigilances():
    run = dual()
    joining, learning = frame_of(run, 2, "resonate"), frame_of(run, 2, "learn")
    assert (joining.attempt.verdict, joining.active, joining.joined) == ("join", 0, 0)
    assert (joining.gauge.low_text, joining.gauge.match_text, joining.gauge.rho_text) == (
        "0.78",
        "0.80",
        "0.90",
    )
    assert told(joining).endswith("lower vigilance 0.78 but not 0.90, so a new category joins cluster 1.")
    assert formula_of(joining).endswith(r"0.80 \geq \rho_{\mathrm{low}} = 0.78, \quad M < \rho = 0.90")
    assert (learning.learner, learning.joined) == (1, 0)
    assert told(learning).startswith("New category 2, in cluster 1, learns")
    assert "is below the lower vigilance 0.78" in told(frame_of(run, 3, "reset"))
    assert vigilance_test(searches(run)[3], 0, 0.9) == ("0.45", "<", "0.78")
    assert "4 categories in 2 clusters" in told(end_of(run))


def test_colours_go_by_cluster_at_every_moment():
    for frame in frames(dual()):
        assert [frame.colour_index(j) for j in range(4)] == [0, 0, 1, 0]
        assert frame.network.clusters.tolist() == [0, 0, 1, 0][: frame.network.count]
    assert frame.point_colour_indices.tolist() == [0, 0, 0, 1, 0, 0]


@pytest.mark.parametrize("rho", [0, 0.5, 0.78])
def test_at_or_below_the_lower_vigilance_it_is_fuzzy_art(rho):
    points = np.random.default_rng(1).random((40, 2))
    lowered = dual(points).experiment.with_vigilance(rho)
    run = compute(lowered)
    assert traces(run) == traces(fuzzy(points, epochs=1, rho=rho, alpha=0.001, uncommitted="last"))
    assert_array_equal(run.clusters, run.labels)
    assert "nothing joins" in told(end_of(run))
    assert lowered.with_vigilance(0.9).model.lower_vigilance == 0.78


def test_stating_both_the_wrong_way_round_is_refused():
    with pytest.raises(InputError, match=r"rho_low cannot be 0\.9: it must be at most rho, 0\.8"):
        dual().experiment.with_parameters({"rho": 0.8, "rho_low": 0.9})


@pytest.mark.parametrize("rho", [0.6, 0.8, 0.9])
def test_the_run_holds_up_to_its_lowest_match_and_no_further(rho):
    points = np.random.default_rng(2).random((40, 2))
    run = dual(points, rho=rho)
    assert labels(dual(points, rho=run.lowest_match)) == labels(run)
    assert traces(dual(points, rho=run.lowest_match + 1e-9)) != traces(run)


def test_a_full_network_leaves_a_joining_row_in_its_cluster_unlearned():
    run = dual(POINTS[:4], max_categories=1)
    assert labels(run) == [1, 1, 1, None]
    assert_allclose(top_down(run.network), [(0.1, 0.1, 0.8, 0.85)])
    assert told(frame_of(run, 2, "learn")).startswith("Network full")


def test_a_new_row_gets_the_cluster_that_it_would_join():
    network = dual().network
    found = network.classify(np.array([(0.7, 0.5), (0.9, 0.8), (0.0, 1.0)]))
    assert network.cluster_labels(found).tolist() == [0, 1, -1]
