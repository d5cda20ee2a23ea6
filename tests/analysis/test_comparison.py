"""Two runs, and many orders."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from artsim.analysis import order
from artsim.analysis.comparison import compare
from artsim.analysis.groupings import agreement, regrouped
from artsim.analysis.order import band, sensitivity
from artsim.core.errors import InputError
from artsim.models import MODELS
from artsim.narration import plain
from artsim.sim.navigation import frame_at
from artsim.sim.ordering import shuffled
from artsim.sim.steps import Phase
from artsim.sim.training import compute
from tests.analysis.cases import allowed, experiments, fresh, silent, slides
from tests.sim.strategies import seeds, vigilances
from tests.sim.support import art1, set_up

labellings = st.lists(st.tuples(st.integers(-1, 3), st.integers(-1, 3)), min_size=1, max_size=14).map(
    lambda pairs: np.array(pairs).T
)


@given(labellings, st.permutations(range(4)))
def test_as_few_rows_as_possible_are_regrouped_whatever_the_numbers(pair, renumbering):
    a, b = pair
    fewest = min(np.sum(np.array([*pairing, -1])[a] != b) for pairing in permutations(range(4)))
    moved = regrouped(a, b)
    assert moved.sum() == fewest
    assert np.array_equal(moved, regrouped(np.array([*renumbering, -1])[b], a))


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@given(labellings)
def test_agreement_is_the_adjusted_rand_index(pair):
    assert agreement(*pair) == pytest.approx(adjusted_rand_score(*pair))


def assert_shows_verdicts(a, b, found):
    shown = frame_at(a, found.first, found.steps[0]), frame_at(b, found.first_in_b, found.steps[1])
    assert shown[0].presentation.source == shown[1].presentation.source
    assert all(frame.phase in (Phase.RESET, Phase.RESONATE) or frame.is_last_step for frame in shown)
    return shown[0].presentation.source


@given(experiments(), vigilances, st.booleans())
def test_the_first_difference_is_real_and_first(experiment, rho, another_model):
    other = experiment.with_model(MODELS["fuzzy-art"]) if another_model else experiment
    a, b = compute(experiment), compute(other.with_vigilance(allowed(other, rho)))
    found = compare(a, b, silent)
    same = [x == y for x, y in zip(a.record.winners, b.record.winners, strict=False)]
    assert found.first == (None if all(same) else same.index(False))
    if found.first is not None:
        assert_shows_verdicts(a, b, found)


@given(experiments(), seeds)
def test_two_orders_part_at_the_first_row_with_other_companions(experiment, seed):
    experiment = experiment.edited(epochs=1, inserted_inputs=(), vigilance_changes=())
    a, b = compute(experiment), compute(shuffled(experiment, seed))
    found, rows = compare(a, b, silent), experiment.order.tolist()

    def companions(run, k):
        return [row for row in rows[: k + 1] if run.labels[row] == run.labels[rows[k]] >= 0]

    differing = [k for k in range(len(rows)) if companions(a, k) != companions(b, k)]
    assert found.first == min(differing, default=None)
    assert found.regrouped.any() == bool(differing)
    if differing:
        assert assert_shows_verdicts(a, b, found) == rows[differing[0]]


def test_two_vigilances_on_the_slides():
    found = compare(compute(slides(epochs=1)), compute(slides(epochs=1, rho=0.5)), silent)
    assert (found.first, found.steps, found.regrouped.tolist()) == (4, (4, 4), [False] * 4 + [True])
    assert plain(found.sentence) == (
        "The runs part at pattern 5: new category 3 in A, category 2 in B. "
        "In A, category 2 was reset: its match is 0.60 at vigilance 0.70 (needs 4 pixels, has 3)."
    )


def test_runs_of_no_rows_and_of_other_rows():
    empty = compute(set_up("fuzzy-art", np.zeros((0, 2))))
    assert compare(empty, empty, silent).first is None
    with pytest.raises(InputError, match="same number of rows"):
        compare(art1("10 01"), art1("10"), silent)


def test_a_seed_is_one_order():
    once = shuffled(slides(), 3)
    assert sorted(once.order) == [0, 1, 2, 3, 4]
    assert np.array_equal(shuffled(shuffled(slides(), 8), 3).order, once.order)


def test_only_the_point_between_two_clumps_is_unstable():
    experiment = set_up("fuzzy-art", [[0.1], [0.1], [0.3], [0.5], [0.5]], rho=0.75, epochs=1)
    results = list(sensitivity(compute(experiment), 12, silent))
    assert results[-1].seeds.tolist() == list(range(1, 13))
    runs = [compute(shuffled(experiment, seed)) for seed in results[-1].seeds]
    assert results[-1].counts.tolist() == [run.network.count for run in runs]
    goes_right = np.mean([run.labels[2] == run.labels[3] for run in runs])
    assert 0 < goes_right < 1
    assert results[-1].instability.tolist() == [0, 0, goes_right, 0, 0]


def test_the_band_spans_the_counts_of_its_shuffles(monkeypatch):
    *_, found = band(slides(), silent, shuffles=4)
    assert found.rho.tolist() == [n / 100 for n in range(101)]
    for k in range(0, 101, 10):
        counts = [fresh(shuffled(slides(), seed), k / 100).network.count for seed in range(1, 5)]
        assert (found.fewest[k], found.most[k]) == (min(counts), max(counts))
    monkeypatch.setattr(order, "_BAND_COST", 0)
    assert [len(each.rho) for each in band(slides(), silent)] == [0]
