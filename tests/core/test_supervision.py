"""A long run looks up ARTb's winners, which must change nothing."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from artsim.core.network import Record
from tests.models.teaching import labelled
from tests.sim.support import set_up


@pytest.mark.parametrize("model", ["artmap", "fuzzy-artmap"])
@pytest.mark.parametrize("rho_b", [1, 0.3, 0])
@pytest.mark.parametrize("first_of_last_class", [2, 1400])
def test_many_rows_at_once_are_learned_as_in_small_batches(model, rho_b, first_of_last_class):
    rows = np.random.default_rng(0).random((1500, 2))
    labels = (rows[:, 0] > 0.5).astype(int)
    labels[first_of_last_class::20] = 2
    experiment = set_up(model, labelled(rows, labels), rho_b=rho_b)
    at_once, in_batches = experiment.network(), experiment.network()

    whole = at_once.train(rows, labels=experiment.labels)
    batches = np.split(experiment.order, 15)
    parts = [in_batches.train(rows, batch, labels=experiment.labels) for batch in batches]
    assert_array_equal(whole, Record.joined(parts))
    assert_array_equal(at_once.links, in_batches.links)
    assert_array_equal(at_once.artb.weights, in_batches.artb.weights)
