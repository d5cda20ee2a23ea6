"""What the first examples' notes claim."""

import numpy as np

from artsim.core.choosing import NO_WINNER
from artsim.files.examples import example
from artsim.sim import edits
from artsim.sim.training import compute


def test_letters_reset_at_the_second_pattern():
    assert compute(example("letters")).record.resets[1] == 1


def test_noise_wears_the_template_away_until_the_clean_letter_needs_its_own():
    assert compute(example("erosion")).record.winners[:6].tolist() == [0, 0, 0, 0, 0, 1]


def test_the_o_first_gives_fewer_categories():
    order = example("order")
    assert [compute(each).network.count for each in (order, edits.move(order, 2, 0))] == [3, 2]


def test_the_full_network_leaves_one_pattern_out_in_the_second_epoch():
    assert np.flatnonzero(compute(example("full")).record.winners == NO_WINNER).tolist() == [4]


def test_it_takes_many_boxes_to_keep_the_rings_apart():
    run = compute(example("rings"))
    assert len(set(zip(run.labels, run.experiment.data.classes, strict=True))) == len(set(run.labels)) > 15


def test_slow_learning_stretches_a_box_a_fifth_as_far():
    slow = example("slow")
    boxes = [
        compute(each).network_after(2).weights[:4, 0] for each in (slow, slow.with_parameters({"beta": 1}))
    ]
    first = compute(slow).network_after(1).weights[:4, 0]
    assert (first != boxes[1]).any()
    assert np.allclose(first - boxes[0], (first - boxes[1]) / 5)


def test_categories_proliferate_without_complement_coding():
    without = example("proliferation")
    assert (
        compute(without).network.count > compute(without.with_parameters({"complement": True})).network.count
    )
