"""Fill in what a file of version 1 lacks, without changing its run."""

from dataclasses import replace

import numpy as np

from artsim.core.scale import Scale
from artsim.files.experiment_file.description import Saved
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import HeldRows, all_rows, with_scale
from artsim.sim.numbering import Numbering


def from_version_1(saved: Saved) -> Saved:
    experiment = _numbered(saved.experiment, is_loaded=saved.layout is not None)
    scale = experiment.data.scale
    whole = all_rows(experiment)
    # Version 1 moved the origin for every model. Only a later change of model may keep it.
    if whole.rows and not experiment.model.compares_directions:
        fitted = Scale.fit(whole.values)
        if np.array_equal((fitted.low, fitted.high), (scale.low, scale.high)):
            experiment = with_scale(experiment, fitted)
    return saved._replace(experiment=experiment)


def _numbered(experiment: Experiment, is_loaded: bool) -> Experiment:
    """Version 1 kept no numbers, so rows are counted as they stood before any were held out."""
    data = replace(experiment.data, is_loaded=is_loaded)
    test = experiment.test
    if not isinstance(test, HeldRows):
        return replace(experiment, data=data.numbered() if is_loaded else data)
    whole = Numbering.counting(data.rows + test.rows)
    held = test.positions_among(data.rows)
    kept = np.delete(np.arange(whole.last), held)
    return replace(
        experiment,
        data=replace(data, numbering=whole.subset(kept)),
        test=replace(test, numbering=whole.subset(held)),
    )
