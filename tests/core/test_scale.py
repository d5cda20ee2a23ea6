"""From the data's own units to the unit cube."""

import numpy as np
import pytest

from artsim.core.errors import InputError
from artsim.core.scale import Scale


def scaled(rows, fit=Scale.fit):
    values = np.array(rows, float)
    return fit(values).apply(values).tolist()


def test_data_inside_the_unit_cube_is_used_as_it_is():
    assert scaled([(0.2, 0.3), (0.4, 1)]) == [[0.2, 0.3], [0.4, 1]]


def test_other_data_is_scaled_column_by_column():
    assert scaled([(-2, 0.25), (0, 0.75), (6, 0.5)]) == [[0, 0], [0.25, 1], [1, 0.5]]


def test_a_shared_scale_keeps_the_shape():
    assert scaled([(0, 2), (8, 4)], Scale.shared) == [[0, 0.25], [1, 0.5]]


@pytest.mark.parametrize("constant", [0, -7, 1e20])
def test_a_constant_column_lands_in_the_middle(constant):
    assert scaled([(constant, 2), (constant, 3)]) == [[0.5, 0], [0.5, 1]]


def test_values_beyond_the_bounds_are_not_clipped():
    assert Scale.between(0, [10, 20], 2).apply(np.array([-5, 30])).tolist() == [-0.5, 1.5]


@pytest.mark.parametrize(
    ("low", "high", "cause"),
    [(1, 1, "must be below"), (2, 1, "must be below"), ([0, 0, 0], 1, "one per"), (-1e308, 1e308, "finite")],
)
def test_unusable_bounds_are_refused(low, high, cause):
    with pytest.raises(InputError, match=cause):
        Scale.between(low, high, 2)
