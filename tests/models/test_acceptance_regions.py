"""What is drawn for a Fuzzy ART category is what the network does."""

from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from artsim.core.display import display_of
from artsim.gui.panels.points.regions import Region
from artsim.narration.wording import wording_of
from artsim.sim.training import compute
from tests import exact
from tests.sim.strategies import fuzzy_cases, vigilances
from tests.sim.support import fuzzy

TENTHS = [k / 10 for k in range(11)]


def contains(polygon, point):
    """Whether a point is on the border of a polygon or inside it. The polygon may have no area."""
    if not len(polygon):
        return False
    starts = polygon - point
    ends = np.roll(starts, 1, axis=0)
    edges = ends - starts
    along = np.clip(-(starts * edges).sum(axis=1) / np.maximum((edges**2).sum(axis=1), 1e-30), 0, 1)
    if np.linalg.norm(starts + along[:, None] * edges, axis=1).min() < 1e-9:
        return True
    vigilance_changes = np.angle((ends @ [1, 1j]) / (starts @ [1, 1j]))
    return abs(vigilance_changes.sum()) > np.pi


def vertices(polygon):
    return {tuple(vertex) for vertex in polygon.round(9).tolist()}


def region_of(run, point, **changes):
    model = run.experiment.with_parameters(changes).model
    column, a, rho = run.network.weights[:, :1], np.array(point), model.parameters.rho
    return Region(
        display_of(model).acceptance(column, a, (0, 1), rho), *wording_of(model).region_words(a, column, rho)
    )


@pytest.mark.parametrize("features", [1, 2, 4])
@given(data=st.data(), rho=vigilances)
def test_a_point_is_in_the_region_exactly_when_it_passes_vigilance(features, data, rho):
    case = data.draw(fuzzy_cases(widths=[features], most_rows=4))
    run, reference = compute(case.experiment(epochs=1)), case.reference()
    reference.train(case.rows, epochs=1)
    assume(reference.weights)
    axes = tuple(data.draw(st.permutations(range(features)))[:2])
    model = run.experiment.with_parameters({"rho": rho}).model
    point = np.array(case.rows[-1])
    polygon = display_of(model).acceptance(run.network.weights[:, :1], point, axes, model.parameters.rho)

    for plotted in product(TENTHS, TENTHS[::2] if features > 1 else [0.5]):
        point[list(axes)] = plotted[: len(axes)]
        I = reference.code(point.tolist())
        passes = sum(exact.meet(I, reference.weights[0])) >= exact.decimal(rho) * sum(I)
        assert contains(polygon, plotted) == passes


def test_a_box_accepts_an_octagon():
    region = region_of(fuzzy([(0.2, 0.2), (0.3, 0.4)]), (0.8, 0.7))
    assert vertices(region.polygon) == {
        *[(0, 0.2), (0, 0.4), (0.2, 0.6), (0.3, 0.6)],
        *[(0.5, 0.4), (0.5, 0.2), (0.3, 0), (0.2, 0)],
    }
    assert region.refusal == "its reach is 0.200, the point is 0.800 away"


def test_a_box_too_large_for_the_vigilance_accepts_nothing():
    assert len(region_of(fuzzy([(0.2, 0.2), (0.3, 0.4)]), (0.25, 0.3), rho=0.9).polygon) == 0


def test_without_complement_coding_the_region_reaches_down_to_the_origin():
    region = region_of(fuzzy([(0.2, 0.4)], rho=0.5, complement=False), (0.5, 0.5))
    assert vertices(region.polygon) == {(0, 0), (0.4, 0), (0.8, 0.4), (0.2, 1), (0, 0.8)}


def test_a_box_is_drawn_around_its_members_on_the_chosen_axes():
    network = fuzzy([(0.1, 0.5, 0.8), (0.2, 0.5, 0.6)]).network
    outlines = display_of(network.model).outlines(network.weights, (2, 0))
    assert vertices(outlines.polygons[0]) == {(0.6, 0.1), (0.6, 0.2), (0.8, 0.1), (0.8, 0.2)}
    assert outlines.unsettled.tolist() == [False]


def test_a_young_box_under_slow_learning_is_marked_unsettled():
    network = fuzzy([(0.2, 0.6)], beta=0.5, epochs=1).network
    assert display_of(network.model).outlines(network.weights, (0, 1)).unsettled.tolist() == [True]
