"""The rows on which the map and Order judge a model that has a teacher."""

from math import nan

import numpy as np

from artsim.core.choosing import NO_CLASS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import hold_out
from artsim.sim.scoring import Score

SET_ASIDE = 0.3  # the share of the rows, if there are no test rows


def _labelled(data: Dataset | None) -> int:
    return int(np.count_nonzero(data.labels != NO_CLASS)) if data else 0


def has_test_rows(experiment: Experiment) -> bool:
    return bool(_labelled(experiment.test))


def can_be_tested(experiment: Experiment) -> bool:
    return bool(experiment.model.teacher) and (has_test_rows(experiment) or _labelled(experiment.data) > 3)


def with_test_rows(experiment: Experiment) -> Experiment:
    """As it is if it has test rows with classes, or else with some of its rows set aside."""
    return experiment if has_test_rows(experiment) else hold_out(experiment.edited(test=None), SET_ASIDE)


def figure_of(score: Score) -> float:
    """The accuracy, or for a continuous target the RMS error. NaN if nothing was answered."""
    figure = score.measure
    return nan if figure is None else figure
