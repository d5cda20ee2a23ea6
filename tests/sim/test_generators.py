"""Seeded point clouds."""

import numpy as np
import pytest

from artsim.sim.generators import SHAPES, generate


def groups_of(data):
    return [data.values[data.classes == k] for k in range(len(data.class_names))]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_seed_decides_the_points(shape):
    first, again, other = (generate(shape, 50, seed).values.tolist() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("count", "groups", "spread"), [(1, 5, 0.04), (300, 1, 0), (300, 7, 3)])
def test_points_lie_in_the_unit_square_without_piling_up_on_its_edge(shape, count, groups, spread):
    data = generate(shape, count, 0, groups, spread)
    assert (data.rows, data.features, data.noun, data.scale.is_unit) == (count, 2, "point", True)
    assert ((data.values >= 0) & (data.values <= 1)).all()
    assert np.isin(data.values, [0, 1]).sum() <= 2


@pytest.mark.parametrize("shape", ["blobs", "rings", "moons"])
def test_groups_are_even_in_size_and_mixed_in_order(shape):
    data = generate(shape, 100, 0, groups=3)
    assert [len(group) for group in groups_of(data)] == [34, 33, 33]
    assert set(data.classes[:20]) == {0, 1, 2}


def test_blobs_have_the_spread_asked_for():
    for blob in groups_of(generate("blobs", 3000, 0, groups=3, spread=0.02)):
        assert blob.std(axis=0) == pytest.approx([0.02, 0.02], rel=0.1)


def test_rings_are_concentric():
    inner, outer = (np.hypot(*(ring - 0.5).T) for ring in groups_of(generate("rings", 100, 0, spread=0)))
    assert inner == pytest.approx(0.2, abs=1e-4)
    assert outer == pytest.approx(0.4, abs=1e-4)


def test_moons_interlock_without_touching():
    upper, lower = groups_of(generate("moons", 200, 0, spread=0))
    assert (upper.max(axis=0) > lower.min(axis=0)).all()
    assert (lower.max(axis=0) > upper.min(axis=0)).all()
    assert np.linalg.norm(upper[:, None] - lower, axis=2).min() > 0.1


def test_uniform_noise_has_no_classes():
    assert generate("uniform", 10, 0).classes is None


def test_the_circle_covers_half_of_the_square():
    data = generate("circle", 4000, 0)
    inside, outside = (np.hypot(*(group - 0.5).T) for group in groups_of(data))
    assert inside.max() < 0.398943 < outside.min() + 1e-6
    assert len(inside) == pytest.approx(2000, abs=100)


@pytest.mark.parametrize("shape", ["circle", "spirals"])
def test_flipping_changes_that_share_of_the_classes_and_no_point(shape):
    clean, noisy = generate(shape, 200, 3), generate(shape, 200, 3, flipped=0.1)
    assert (clean.values == noisy.values).all()
    assert np.count_nonzero(clean.classes != noisy.classes) == 20
