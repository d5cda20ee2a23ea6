"""The tests of the trained network that a solution reports, for every format."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from artsim.analysis.recognition import (
    Conditions,
    Outcome,
    at_vigilance,
    conditions_for,
    outcome_on_rows,
    outcomes,
)
from artsim.core.errors import InputError
from artsim.files.solution.content import Solution
from artsim.sim.run import Run
from artsim.sim.training import compute

_VIGILANCES = 11
_MOST_ROWS_RERUN = 30


@dataclass(frozen=True, eq=False)
class Findings:
    solution: Solution

    def _check_cancelled(self, share: float = 0, epoch: int | None = None) -> None:
        self.solution.progress(1)

    @cached_property
    def on_rows(self) -> Outcome | None:
        """On the test rows or, under a teacher, on the training rows."""
        run = self.solution.run
        is_tested = run.experiment.test or run.experiment.model.teacher
        return outcome_on_rows(run.experiment, run.network, self._check_cancelled) if is_tested else None

    @cached_property
    def series(self) -> list[Outcome]:
        """Against noise and vigilance, if that is asked for."""
        run = self.solution.run
        conditions = conditions_for(run.experiment, self.solution.request.conditions or Conditions())
        return list(outcomes(run, conditions, self._check_cancelled)) if conditions.is_series else []

    @cached_property
    def reruns(self) -> dict[float, Run]:
        """For a problem of homework's size, its run at evenly spaced vigilances."""
        end = self.solution.end
        runs = {}
        if 1 < end.data.rows <= _MOST_ROWS_RERUN and not self.solution.request.has_sheet:
            for rho in np.linspace(end.display.lowest_vigilance, 1, _VIGILANCES).round(6).tolist()[1:]:
                try:
                    runs[rho] = compute(at_vigilance(end.experiment, rho), self._check_cancelled)
                except InputError:  # the model does not take this vigilance
                    continue
        return runs
