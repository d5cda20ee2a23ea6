"""Growth, and training in pieces."""

import numpy as np
import pytest

from artsim.core.choosing import NO_WINNER
from artsim.core.engine import compile_now
from tests.sim.support import set_up, top_down, untrained


def distinct_patterns(count):
    """Numbers in binary beside their complement, so that no pattern is part of another."""
    digits = np.arange(count)[:, None] >> np.arange(17) & 1
    return np.hstack([digits, 1 - digits])


@pytest.mark.parametrize("model", ["art1", "fuzzy-art"])
def test_growing_keeps_every_category(model):
    experiment = set_up(model, distinct_patterns(2500), rho=1)
    network = untrained(experiment)
    assert network.train(experiment.inputs).winners.tolist() == list(range(2500))
    np.testing.assert_array_equal(top_down(network)[:, :34], experiment.inputs)


def test_the_network_is_full_at_a_hundred_thousand_categories():
    experiment = set_up("art1", distinct_patterns(100_002), rho=1)
    compile_now(experiment.model)
    network, rows = untrained(experiment), experiment.inputs
    network.relearn(rows[:99_998], None, np.arange(99_998))

    record = network.train(rows[99_998:])
    assert record.winners.tolist() == [99_998, 99_999, NO_WINNER, NO_WINNER]
    assert record.resets.tolist() == [99_998, 99_999, 100_000, 100_000]
    assert network.count == 100_000
    assert network.classify(rows[[0, 99_999]]).tolist() == [0, 99_999]


def test_training_in_pieces_equals_training_at_once():
    rng = np.random.default_rng(2)
    experiment, order = set_up("fuzzy-art", rng.random((700, 300)), rho=0.3), rng.permutation(700)
    whole, in_pieces = untrained(experiment), untrained(experiment)

    winners = whole.train(experiment.inputs, order).winners
    pieces = [in_pieces.train(rows).winners for rows in np.array_split(experiment.inputs[order], 9)]
    np.testing.assert_array_equal(np.concatenate(pieces), winners)
    np.testing.assert_array_equal(in_pieces.weights, whole.weights)
