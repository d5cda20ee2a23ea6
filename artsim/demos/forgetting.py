"""Back-propagation and ART learn task A and then task B, from one stream of points that passes once."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from artsim.core.arrays import Floats, Ints
from artsim.core.display import display_of
from artsim.core.progress import Progress, silent
from artsim.core.scale import Scale
from artsim.core.supervision import SupervisedNetwork, supervised
from artsim.models import find_model
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.training import compute

CLASSES = ("A1", "A2", "B1", "B2")
POINTS_PER_TASK = 300
HIDDEN_UNITS = 16
MAP_SIDE = 96

# Each class of B lies beside one of A. Tasks far apart share fewer weights, and are forgotten less.
CENTRES = np.array([(0.16, 0.72), (0.48, 0.27), (0.52, 0.73), (0.84, 0.28)])

_SPREAD = 0.045
_TESTS_PER_TASK = 40
_STRIDE = 5  # points between two measurements


class Answers(NamedTuple):
    """A learner's answers at one point of the stream."""

    answers: Ints  # for each test point
    regions: Ints  # for each cell of the unit square, from the top left
    on_a: float  # accuracy
    on_b: float


@dataclass(frozen=True)
class LearnerComparison:
    test: Dataset
    seen: Ints  # how many points each moment comes after
    backprop: list[Answers]
    art: list[Answers]
    boxes: list[Floats]  # ART's at each moment, as categories × corners × 2
    links: Ints  # the class of each of its categories
    mixed: Answers  # the control: back-propagation on the same points, shuffled


def _tasks(count: int, rng: np.random.Generator) -> Dataset:
    classes = np.concatenate([first + rng.permutation(count) % 2 for first in (0, 2)])
    points = np.clip(rng.normal(CENTRES[classes], _SPREAD), 0, 1).round(4)
    return Dataset.of(
        points, "Task A, then task B", scale=Scale.unit(2), class_names=CLASSES, classes=classes
    )


def two_tasks(seed: int = 0) -> Experiment:
    rng = np.random.default_rng(seed)
    experiment = Experiment.of(_tasks(POINTS_PER_TASK, rng), find_model("sfam"), rho=0.72)
    return experiment.edited(epochs=1, test=_tasks(_TESTS_PER_TASK, rng))


def _centred(points: Floats) -> Floats:
    """Gradient descent works best on inputs of mean 0 and a spread of about 1."""
    return 4 * (points - 0.5)


class _Backprop:
    """One hidden layer, and a step of gradient descent for every point."""

    def __init__(self, seed: int) -> None:
        from sklearn.neural_network import MLPClassifier

        self._network: Any = MLPClassifier(
            (HIDDEN_UNITS,),
            activation="tanh",
            solver="sgd",
            batch_size=1,
            learning_rate_init=0.03,
            momentum=0,
            shuffle=False,
            random_state=seed,
        )

    def learn(self, data: Dataset, rows: Ints) -> None:
        self._network.partial_fit(_centred(data.values[rows]), data.labels[rows], classes=range(len(CLASSES)))

    def predict(self, points: Floats) -> Ints:
        return np.asarray(self._network.predict(_centred(points)))


def compare_learners(experiment: Experiment, progress: Progress = silent, seed: int = 0) -> LearnerComparison:
    data = experiment.data
    test = experiment.test
    assert test
    y, x = (np.mgrid[MAP_SIDE - 1 : -1 : -1, :MAP_SIDE].reshape(2, -1) + 0.5) / MAP_SIDE
    queries = np.vstack([test.values, np.column_stack([x, y])])
    is_a = test.labels < 2

    def moment(learner: _Backprop | SupervisedNetwork) -> Answers:
        answers, regions = np.split(learner.predict(queries), [test.rows])
        right = answers == test.labels
        on_a, on_b = float(right[is_a].mean()), float(right[~is_a].mean())
        return Answers(answers, regions.reshape(MAP_SIDE, -1), on_a, on_b)

    run = compute(experiment)
    mlp = _Backprop(seed)
    seen = np.arange(_STRIDE, data.rows + 1, _STRIDE)
    backprop = []
    art = []
    boxes = []
    for done in seen.tolist():
        progress()
        network = supervised(run.network_after(done))
        outlines = display_of(network.model).outlines(network.weights, (0, 1))
        assert outlines
        network.prepare_for(len(seen) * len(queries))
        mlp.learn(data, experiment.order[done - _STRIDE : done])
        backprop.append(moment(mlp))
        art.append(moment(network))
        boxes.append(outlines.polygons)
    control = _Backprop(seed)
    control.learn(data, np.random.default_rng(seed).permutation(experiment.order))
    return LearnerComparison(test, seen, backprop, art, boxes, run.colour_indices, moment(control))
