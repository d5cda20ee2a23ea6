"""Networks that learn the same rows in different orders, and their vote (Carpenter and others, 1992)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from artsim.analysis.held_out import figure_of, with_test_rows
from artsim.analysis.order import over_shuffles
from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import NO_CLASS
from artsim.core.progress import Progress
from artsim.core.supervision import supervised
from artsim.sim.experiment import Experiment
from artsim.sim.run import Run
from artsim.sim.scoring import Score, score
from artsim.sim.training import compute

MAP_SIDE = 96  # places along each side of a voter's decision map


class Vote(NamedTuple):
    answers: Ints  # NO_CLASS where every voter abstains
    votes: Ints  # for the answer


def vote(answers: Ints) -> Vote:
    """`answers` has a voter in each row. NO_CLASS abstains, and a tie goes to the lower class."""
    winners = np.full(answers.shape[1:], NO_CLASS)
    most = np.zeros(answers.shape[1:], int)
    for label in np.unique(answers[answers != NO_CLASS]):
        votes = np.count_nonzero(answers == label, axis=0)
        winners[votes > most] = label
        most = np.maximum(most, votes)
    return Vote(winners, most)


@dataclass(frozen=True, eq=False)
class Voters:
    """The shuffles with the seeds from 1 on. A figure is an accuracy, or for a continuous target an error."""

    experiment: Experiment  # with its test rows
    present: float  # the figure of the present order
    scores: tuple[Score, ...]
    maps: tuple[Ints, ...]  # each voter's class at [y, x] over the scale's range, if there are two features

    @property
    def figures(self) -> Floats:
        return np.array([figure_of(each) for each in self.scores])

    def figure_of_vote(self, voters: int) -> float:
        """Of the first so many. Values are averaged instead."""
        first = self.scores[0]
        answers = np.array([each.predictions for each in self.scores[:voters]])
        joint = _mean_answers(answers) if first.outputs.is_continuous else vote(answers).answers
        return figure_of(Score(first.data, first.outputs, joint))


def _mean_answers(answers: Array) -> Array:
    return np.asarray(np.ma.masked_invalid(answers).mean(axis=0).filled(np.nan))


def train_voters(experiment: Experiment, shuffles: int, progress: Progress) -> Iterator[Voters]:
    """Yield more and more voters."""
    experiment = with_test_rows(experiment)
    test = experiment.test
    assert test
    run = compute(experiment, progress)
    present = figure_of(score(run.network, test, progress))
    places = _map_places(experiment)

    def tested(voter: Run, report: Progress) -> tuple[Score, Ints | None]:
        network = supervised(voter.network)
        answers = None if places is None else network.predict(places, report).reshape(MAP_SIDE, MAP_SIDE)
        return score(network, test, report), answers

    for voters in accumulate(over_shuffles(run, shuffles, tested, progress)):
        scores, maps = zip(*voters, strict=True)
        yield Voters(experiment, present, scores, () if places is None else maps)


def _map_places(experiment: Experiment) -> Floats | None:
    data = experiment.data
    if data.features != 2 or data.is_patterns or experiment.outputs.is_continuous:
        return None
    shares = (np.arange(MAP_SIDE) + 0.5) / MAP_SIDE
    return np.asarray(
        data.scale.low + data.scale.span * np.stack(np.meshgrid(shares, shares), -1).reshape(-1, 2)
    )
