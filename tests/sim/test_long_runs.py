"""A long run packs its record, and reads the same."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from artsim.analysis import breakpoints
from artsim.core.long_column import LongColumn
from artsim.core.progress import silent
from artsim.sim import navigation, training
from tests.sim.strategies import seeds
from tests.sim.support import fuzzy


@given(seeds, st.sampled_from([0, 0.02, 0.5]), st.sampled_from([1, 128, 129, 100_000]))
def test_a_packed_column_reads_like_its_array(seed, share, limit):
    rng = np.random.default_rng(seed)
    epochs = [rng.integers(-5, limit, 200, np.int32, endpoint=True)]
    packed = [LongColumn.of(epochs[0])]
    for length in 200, 200, 201, 200:
        epoch = np.resize(epochs[-1], length)
        epoch[rng.random(length) < share] = rng.integers(1000)
        epochs.append(epoch)
        packed.append(LongColumn.of(epoch, packed[-1]))
    column, array = LongColumn.joined(packed), np.concatenate(epochs)

    indices = rng.integers(len(array), size=30)
    for index in indices, indices[:0], indices[0], -1, slice(*indices[:2]), slice(indices[0], None):
        assert_array_equal(column[index], array[index], strict=True)
    assert_array_equal(column == 3, array == 3)
    assert_array_equal(column.nonzero(), array.nonzero())
    assert (len(column), column.sum()) == (len(array), array.sum())


@pytest.fixture(scope="module")
def runs():
    points = np.random.default_rng(0).random((40, 2))
    plain = fuzzy(points, epochs=8, beta=0.5)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "_MOST_UNPACKED", 0)
        return plain, fuzzy(points, epochs=8, beta=0.5)


def test_a_packed_run_has_the_same_record_and_weights(runs):
    plain, packed = runs
    assert isinstance(packed.record.winners, LongColumn)
    assert_array_equal(packed.record, plain.record)
    assert_array_equal(packed.labels, plain.labels)
    assert_array_equal(packed.network_after(170).weights, plain.network_after(170).weights)


@pytest.mark.parametrize("kind", breakpoints.Breakpoint)
def test_searching_a_record_in_parts_finds_the_same_steps(runs, kind, monkeypatch):
    def found(run):
        starts = range(-1, len(run), 29)
        steps = [breakpoints.find(run, k, 0, kind, way, 1, 0.01, silent) for k in starts for way in (1, -1)]
        return steps, [navigation.next_eventful(navigation.frame_at(run, k)) for k in starts]

    whole = found(runs[0])
    monkeypatch.setattr(breakpoints, "MAX_ROWS", 7)
    monkeypatch.setattr(navigation, "MAX_ROWS", 7)
    assert found(runs[1]) == whole
