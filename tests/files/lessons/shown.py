"""The steps of the bundled lessons with their runs, for the tests of what they say."""

from functools import cache

import numpy as np

from artsim.files.lessons import bundled_lesson, text_of
from artsim.sim.scoring import score
from artsim.sim.training import compute

lesson, run_of = cache(bundled_lesson), cache(compute)


class Shown:
    """A step, found by the start of its title."""

    def __init__(self, name, title):
        (self.step,) = (step for step in lesson(name).steps if step.title.startswith(title))
        self.run, self.data = run_of(self.step.experiment), self.step.experiment.data
        self.frame, self.text = self.step.start.frame_in(self.run), text_of(self.step, self.run)
        self.input, self.count = self.frame.presentation, self.run.network.count

    @property
    def search(self):
        return [(attempt.category + 1, attempt.verdict) for attempt in self.input.search]

    @property
    def groups(self):
        return {
            "".join(sorted(np.array(self.data.row_names)[self.run.labels == j])) for j in range(self.count)
        }

    @property
    def pairs(self):
        """Which true groups lie in which categories."""
        known = self.data.labels >= 0
        return set(zip(self.data.labels[known].tolist(), self.run.labels[known].tolist(), strict=True))

    @property
    def accuracy(self):
        return score(self.run.network, self.run.experiment.test).accuracy


def templates(network):
    return network.model.top_down(network.weights)


def sizes(network):
    """Width plus height of each box."""
    return 2 - templates(network).sum(axis=1)
