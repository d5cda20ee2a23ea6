import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from artsim.demos.classifying import digits, evaluate, tumours
from artsim.demos.compression import compress, prepared, sample_picture
from artsim.demos.forgetting import compare_learners, two_tasks
from artsim.demos.handwriting import digitised, read
from tests.demos.strokes import STROKES


@pytest.fixture(scope="module")
def reader():
    return evaluate(digits(), 0.8)


@pytest.mark.parametrize(("seed", "kept"), [(0, 0.05), (1, 0.5), (2, 0.5)])
def test_back_propagation_forgets_and_art_does_not(seed, kept):
    found = compare_learners(two_tasks(seed), seed=seed)
    halfway = found.seen.tolist().index(300)
    assert found.backprop[halfway].on_a == found.art[halfway].on_a == 1
    assert found.backprop[-1].on_b == found.art[-1].on_b == 1
    assert found.backprop[-1].on_a <= kept
    assert min(moment.on_a for moment in found.art[halfway:]) == 1
    assert found.mixed.on_a == found.mixed.on_b == 1


def test_two_colours_need_two_entries():
    picture = np.zeros((8, 16, 3), np.uint8)
    picture[4:, :4] = 255, 200, 0
    found = compress(picture, 0.9)
    assert (found.categories, found.size, found.error) == (2, 2 * 48 + 1, 0)
    assert np.array_equal(found.picture, picture)


def test_one_entry_is_the_mean():
    picture = np.repeat(np.array([100, 120], np.uint8), 48).reshape(8, 4, 3)
    found = compress(picture, 0.5)
    assert (found.categories, found.size, found.error, found.share) == (1, 48, 10, 0.5)


def worst_block(found):
    errors = np.abs(found.picture - found.original.astype(float))
    return errors.reshape(len(errors) // 4, 4, -1, 4, 3).mean(axis=(1, 3, 4)).max()


@given(arrays(np.uint8, (8, 12, 3)), st.floats(0, 1))
def test_vigilance_bounds_the_error_of_every_block(picture, rho):
    assert worst_block(compress(picture, rho)) <= 255 * (1 - rho) + 0.5


def test_it_does_so_on_the_photo():
    assert worst_block(compress(sample_picture(), 0.95)) <= 255 * 0.05


@pytest.mark.parametrize(
    ("shape", "expected"), [((1, 1), (4, 4)), ((3, 2000), (4, 384)), ((1000, 500), (384, 192))]
)
def test_any_picture_gets_whole_blocks(shape, expected):
    assert prepared(np.zeros((*shape, 3), np.uint8)).shape == (*expected, 3)


def test_diagnosis_is_tested_on_cases_it_has_not_learned():
    experiment = tumours()
    assert (experiment.data.rows, experiment.test.rows) == (398, 171)
    assert not {*map(bytes, experiment.data.values)} & {*map(bytes, experiment.test.values)}
    assert evaluate(experiment, 0.8).accuracy > 0.9


def test_drawn_digits_are_read_and_a_scribble_matches_worse(reader):
    assert reader.accuracy > 0.96
    readings = [read(reader.network, digitised(strokes)) for strokes in STROKES.values()]
    assert [reading.digit for reading in readings] == list(range(10))
    scribble = read(reader.network, digitised([np.random.default_rng(0).random((14, 2)).tolist()]))
    assert scribble.match < min(reading.match for reading in readings)


@given(st.sampled_from(list(STROKES.values())), st.floats(0.01, 100), st.floats(-500, 500))
def test_size_and_place_make_no_difference(strokes, zoom, shift):
    moved = [(np.array(stroke) * zoom + shift).tolist() for stroke in strokes]
    assert np.abs(digitised(moved) - digitised(strokes)).max() <= 1 / 16


@pytest.mark.parametrize("strokes", [[[(3, 3)]], [[(0, 1), (9, 1)]], [[(0, 0)], [(0, 5)]]])
def test_a_dot_or_a_dash_is_still_a_picture(strokes):
    assert 0 < digitised(strokes).mean() < 0.3
