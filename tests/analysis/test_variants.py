import numpy as np
import pytest

from artsim.analysis.variants import variants
from artsim.core.errors import InputError
from artsim.core.progress import silent
from artsim.files.examples import example
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.given_weights import with_given
from artsim.sim.training import compute
from tests.sim.every_model import small_run
from tests.sim.support import SLIDES, art1, bits, fuzzy, searches, set_up


def rows_of(runs):
    return [run.experiment.data.values.tobytes() for run in runs]


def check(original, count):
    found = variants(original, count, 0, silent)
    assert len(set(rows_of([original, *found]))) == count + 1
    for run in found:
        data, given = run.experiment.data, original.experiment.data
        assert (data.values.shape, data.values.dtype, data.grid) == (
            given.values.shape,
            given.values.dtype,
            given.grid,
        )
        assert sorted(data.labels) == sorted(given.labels)
        assert run.experiment.model is original.experiment.model
        assert any(len(search.resets) for search in searches(run)[: data.rows])
    return found


def test_twenty_versions_of_the_slides_are_alike_and_have_other_answers():
    found = check(art1(SLIDES), 20)
    assert {run.network.count for run in found} <= {2, 3, 4}
    assert all(sorted(run.experiment.data.values.sum(axis=1)) == [3, 3, 4, 5, 5] for run in found)
    assert len({tuple(run.labels) for run in found}) >= 10


@pytest.mark.parametrize("model", MODELS)
def test_every_model_has_versions(model):
    check(small_run(model), 2)


def test_the_seed_decides_and_more_versions_leave_the_first_ones_alone():
    run = art1(SLIDES)
    assert rows_of(variants(run, 3, 7, silent)) == rows_of(variants(run, 5, 7, silent))[:3]
    assert rows_of(variants(run, 3, 7, silent)) != rows_of(variants(run, 3, 8, silent))


def test_points_keep_their_decimals_and_their_range():
    points = np.array([[12, 0.5], [40, 0.25], [33, 0.9], [18, 0.1], [25, 0.75]])
    for run in check(fuzzy(points, rho=0.8), 10):
        values = run.experiment.data.values
        assert np.array_equal(values, np.column_stack([values[:, 0].round(), values[:, 1].round(2)]))
        assert ((values >= points.min(axis=0)) & (values <= points.max(axis=0))).all()


def test_letters_stay_recognisable_under_their_names():
    letters = example("letters").data
    for run in check(compute(example("letters")), 5):
        data = run.experiment.data
        originals = letters.values[[letters.row_names.index(name) for name in data.row_names]]
        assert (data.values != originals).mean() < 0.1


def test_one_input_meets_the_same_given_weights():
    problem = set_up("art1", Dataset.of(bits("0011"), row_names=["s"]), 1, rho=0.7)
    for run in check(compute(with_given(problem, bits("1000 0001") * 1.0)), 6):
        assert run.experiment.model.given_count == 2


@pytest.mark.parametrize(
    ("run", "count", "message"),
    [
        (lambda: art1("1100"), 3, "no other version"),
        (lambda: art1("1100 0011", rho=0), 3, "raise vigilance"),
        (lambda: art1("10 01"), 20, r"only \d different versions .* not 20"),
        (lambda: compute(set_up("art1", Dataset.of(np.zeros((0, 4)), grid=(2, 2)))), 1, "has none"),
        (lambda: art1(SLIDES), 201, "from 1 to 200"),
        (lambda: fuzzy(np.full((2001, 1), 0.5), epochs=1), 1, "at most 2,000 rows"),
    ],
)
def test_refusals_name_their_cause(run, count, message):
    with pytest.raises(InputError, match=message):
        variants(run(), count, 0, silent)
