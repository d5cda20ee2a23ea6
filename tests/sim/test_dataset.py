"""Data is checked once, and then cannot change."""

import numpy as np
import pytest

from artsim.core.errors import InputError
from artsim.sim.dataset import Dataset


def test_data_is_a_read_only_copy():
    rows = np.array([(0.1, 0.2)])
    data = Dataset.of(rows)
    rows[0] = 9
    assert data.values.tolist() == [[0.1, 0.2]]
    assert not data.values.flags.writeable


@pytest.mark.parametrize(
    ("rows", "grid", "noun"),
    [
        ([(0.0, 1.0)], None, "pattern"),
        ([(0, 0.5)], None, "point"),
        ([(0, 0.5)], (1, 2), "pattern"),
        (np.zeros((0, 2)), None, "point"),
        (np.zeros((0, 2)), (1, 2), "pattern"),
    ],
)
def test_bits_and_grids_are_patterns_and_the_rest_points(rows, grid, noun):
    assert Dataset.of(rows, grid=grid).noun == noun


@pytest.mark.parametrize(
    ("rows", "grid", "cause"),
    [
        ([(1, 2), (3, np.nan)], None, "Row 2 .* missing or infinite"),
        ([(np.inf, 2)], None, "Row 1 .* missing or infinite"),
        ([1, 2, 3], None, "table of numbers"),
        ([("a", "b")], None, "table of numbers"),
        ([(1, 2), (3,)], None, "table of numbers"),
        ([(0, 1, 1)], (2, 2), "4 cells, but each row has 3"),
        (np.zeros((1, 16_385)), None, "16,385 features; the limit is 16,384"),
    ],
)
def test_unusable_data_is_refused_with_its_cause(rows, grid, cause):
    with pytest.raises(InputError, match=cause):
        Dataset.of(rows, grid=grid)
