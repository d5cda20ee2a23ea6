"""What ART2, ART 2-A, ART3 and Simplified ART share: their view of the plane, and compiling."""

import numpy as np
import pytest

from artsim.core import engine
from artsim.core.choosing import BLANK, OUT_OF_RANGE
from artsim.core.display import display_of
from artsim.models.display.contours import contour
from artsim.sim.training import compute
from tests.core.test_compiled_loop import every_bit, interpreting
from tests.sim.support import labels, set_up, top_down, untrained

ANGULAR = ["art2", "art2a", "art3"]
LIFTED, FUZZY = {"coding": "lifted"}, {"similarity": "fuzzy"}
VARIANTS = [
    ("art2", {}),
    ("art2", {"k": 12, "theta": 0.3, "rho": 0.999}),
    ("art2", LIFTED),
    ("art2a", {"theta": 0.3}),
    ("art3", {}),
    ("art3", LIFTED),
    ("sart", {}),
    ("sart", {"rho": 0.3}),
    ("sart", FUZZY),
    ("sart", FUZZY | {"complement": True}),
]


def holds(polygon, points):
    """By the even-odd rule."""
    (x0, y0), (x1, y1), (x, y) = polygon.T, np.roll(polygon, 1, axis=0).T, points.T[..., None]
    is_left = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) * (y1 - y0) > 0
    return (((y0 > y) != (y1 > y)) & is_left).sum(axis=1) % 2 == 1


@pytest.mark.parametrize("model", ANGULAR)
def test_points_on_one_ray_are_one_category_and_the_origin_is_blank(model):
    rows = [(0.1, 0.05), (0, 0), (0.8, 0.4), (1e-200, 0)]
    run = compute(set_up(model, rows, rho=1, theta=0))
    assert run.labels.tolist() == [0, BLANK, 0, BLANK]
    assert run.stable
    assert run.network.classify(np.array([(8, 4), (-0.1, 0.5)])).tolist() == [0, OUT_OF_RANGE]
    assert labels(compute(set_up(model, rows[:3], rho=1, **LIFTED))) == [1, 2, 3]


@pytest.mark.parametrize("features", [1, 2, 4])
@pytest.mark.parametrize(("name", "parameters"), VARIANTS)
def test_a_point_is_in_the_region_when_it_passes_vigilance(name, parameters, features):
    rng = np.random.default_rng(features)
    axes = (features - 1, 0)[:features]
    for first in rng.random((3, features)):
        network = untrained(set_up(name, [first], **parameters))
        network.train(first[None])
        model, rho = network.model, network.model.parameters.rho
        a = np.clip(first + rng.normal(0, 0.03, features), 0.01, 1)
        polygon = display_of(model).acceptance(network.weights, a, axes, rho)

        points, rows = rng.random((150, 2)), np.tile(a, (150, 1))
        rows[:, axes] = points[:, :features]
        passed = np.array([network.explain(row, may_commit=False).M[0] >= rho for row in rows])
        for point in points[holds(polygon, points) != passed]:
            assert np.linalg.norm(polygon - point, axis=1).min() < 0.03
        assert (holds(polygon, points) != passed).sum() <= 1
        assert display_of(model).outlines(network.weights[:, :0], axes).polygons.shape[::2] == (0, 2)
        assert np.isfinite(display_of(model).outlines(network.weights, axes).polygons).all()


def outline(name, point, **parameters):
    network = compute(set_up(name, [point], **parameters)).network
    return display_of(network.model).outlines(network.weights, (0, 1)).polygons[0]


@pytest.mark.parametrize(
    ("bearing", "edges"), [(45, (35, 55)), (12, (np.degrees(np.arcsin(0.1)), 22)), (8, (0, 18))]
)
def test_a_wedge_gains_or_loses_the_points_that_denoising_moves_onto_an_axis(bearing, edges):
    point = np.cos(np.radians(bearing)), np.sin(np.radians(bearing))
    wedge = outline("art2a", point, rho=np.cos(np.radians(10)))
    assert wedge[1] == pytest.approx(point)
    assert np.angle(wedge[[3, 5]] @ (1, 1j), deg=True) == pytest.approx(edges, abs=1e-6)


def test_a_lifted_category_at_the_centre_is_a_circle():
    radii = np.linalg.norm(outline("art2a", (0.5, 0.5), rho=0.96, **LIFTED) - 0.5, axis=1)
    assert radii == pytest.approx(0.28 / 0.96 / np.sqrt(2), abs=0.001)


def test_a_complement_coded_prototype_has_a_diamond():
    rim = outline("sart", (0.3, 0.6), rho=0.81, complement=True, **FUZZY)
    assert np.abs(rim - (0.3, 0.6)).sum(axis=1) == pytest.approx(0.2, abs=0.002)


def test_a_contour_follows_holes_and_separate_pieces():
    def test(rows):
        radius = np.linalg.norm(rows - 0.5, axis=-1)
        return (radius < 0.1) | ((radius > 0.2) & (radius < 0.4))

    polygon = contour(test, np.zeros(2), np.zeros(2), (0, 1))
    points = 0.5 + np.outer([0.05, 0.15, 0.3, 0.45], (0.6, 0.8))
    assert holds(polygon, points).tolist() == [True, False, True, False]


def test_the_guides_lead_a_point_to_the_unit_arc():
    arc, way = display_of(set_up("art2", [(0.4, 0.3)]).model).guides(np.array([0.4, 0.3]), (0, 1))
    assert np.linalg.norm(arc, axis=1) == pytest.approx(1)
    assert way == pytest.approx(np.array([(0, 0), (0.4, 0.3), (0.8, 0.6), (0.8, 0.6)]))


@pytest.mark.parametrize(("name", "parameters"), VARIANTS)
def test_compiled_and_interpreted_give_the_same_bits(name, parameters):
    experiment = set_up(name, np.random.default_rng(0).random((16, 3)), epochs=2, **parameters)
    with interpreting():
        interpreted = every_bit(experiment)
    engine.compile_now(experiment.model)
    assert every_bit(experiment) == interpreted


def test_art2s_fast_learning_is_the_limit_of_slow_learning():
    rows = [(0.8, 0.6), (0.6, 0.8), (1, 0.05), (0.4, 0.3), (0.2, 0.9)]
    fast, slow = (compute(set_up("art2", rows, epochs=1, **given)) for given in ({}, {"k": 30_000}))
    assert top_down(slow.network) == pytest.approx(top_down(fast.network), abs=1e-6)
