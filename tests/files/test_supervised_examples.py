"""The examples with a teacher show what their notes say."""

import numpy as np

from artsim.core.loop import CREATED
from artsim.files.examples import example, example_groups, example_titles
from artsim.models import find_model
from artsim.sim.scoring import score
from artsim.sim.training import compute


def accuracies(experiment):
    network = compute(experiment).network
    return [score(network, data).accuracy for data in (experiment.data, experiment.test)]


def test_every_example_is_in_one_group():
    groups = example_groups()
    assert sorted(item for group in groups.values() for item in group.items()) == sorted(
        example_titles().items()
    )
    assert "letters" in groups["Clustering"]
    assert "circle" in groups["With a teacher"]


def test_most_new_boxes_begin_near_the_circles_edge():
    experiment = example("circle")
    run = compute(experiment)
    firsts = experiment.inputs[run.sources(np.flatnonzero(run.record.events == CREATED))]
    assert np.mean(np.abs(np.hypot(*(firsts - 0.5).T) - 0.4) < 0.05) > 0.5
    assert accuracies(experiment)[1] > 0.88


def test_boxes_learn_the_wrong_labels_and_ellipses_hold():
    experiment = example("noisy-circle")
    training, boxes = accuracies(experiment)
    _, ellipses = accuracies(experiment.with_model(find_model("gaussian-artmap")))
    assert training == 1
    assert boxes < 0.85 < 0.92 < ellipses


def test_the_spirals_take_five_epochs_or_three_times_the_boxes():
    spirals = example("spirals")
    assert [accuracies(spirals.edited(epochs=epochs))[0] == 1 for epochs in (4, 5)] == [False, True]
    fine = spirals.with_vigilance(0.95).edited(epochs=1)
    assert accuracies(fine)[0] == 1
    assert round(compute(fine).network.count / compute(spirals).network.count) == 3


def test_one_box_holds_every_setosa():
    experiment = example("iris")
    setosa, *others = np.bincount(compute(experiment).network.answers())
    assert experiment.data.class_names[0] == "setosa"
    assert setosa == 1 < min(others)
    assert accuracies(experiment)[1] > 0.9


def test_artb_vigilance_sets_the_height_of_the_steps():
    for rho_b in 0.8, 0.9:
        run = compute(example("sine").with_parameters({"rho_b": rho_b}))
        assert (1 - rho_b) / 2 < np.ptp(run.network.node_intervals(), axis=1).max() <= 1 - rho_b + 1e-12
        assert score(run.network, run.experiment.test).rms < 1 - rho_b
