"""Each candidate call is made, compared with the wanted experiment, and given the keywords that it lacks."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from artsim.core.errors import InputError
from artsim.core.progress import Progress
from artsim.files.python.opening import Call, open_call
from artsim.files.python.repeating.differences import (
    arrangement_keywords,
    keywords_of_test,
    moment_keywords,
    parameter_keywords,
    weight_keywords,
)
from artsim.files.python.repeating.sameness import are_same_scale, have_same_rows, have_same_run
from artsim.files.python.repeating.sources import bounds_of, candidate_calls
from artsim.files.sources import Origin
from artsim.models import find_model
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import HeldRows, all_rows


def repeating_call(wanted: Experiment, origin: Origin | None, saved: Path | None, progress: Progress) -> Call:
    """From the data file, the saved experiment or the example, if that has the rows. Or else from numbers."""
    if not wanted.data.rows:
        raise InputError("There is nothing to repeat yet. Add some data first.")
    wanted = _with_held_rows_in_place(wanted)
    for call in candidate_calls(wanted, origin, saved):
        with suppress(InputError):  # such as for a file that is gone
            if found := _completed(call, wanted, progress):
                return found
    raise InputError("No file holds this as it is now. Save the experiment, and copy it again.")


def _with_held_rows_in_place(experiment: Experiment) -> Experiment:
    """Rows that were deleted after others were held out have shifted the places that those return to."""
    if not isinstance(held := experiment.test, HeldRows):
        return experiment
    before = np.searchsorted(np.sort(experiment.data.row_numbers), np.sort(held.row_numbers))
    return replace(experiment, test=replace(held, indices=before + np.arange(held.rows)))


def _completed(call: Call, wanted: Experiment, progress: Progress) -> Call | None:
    """Add keywords until nothing differs. None if the call's source has other rows."""

    def made() -> Experiment:
        return open_call(call, progress).opened.experiment

    call = call._replace(model=find_model(wanted.model.kind.saved_name))
    start = made()
    missing = np.setdiff1d(all_rows(start).row_numbers, all_rows(wanted).row_numbers)
    if all_rows(start).rows > all_rows(wanted).rows:
        call = call.giving(drop=missing.tolist())
    call = call.giving(**parameter_keywords(start, wanted), **weight_keywords(start, wanted))
    if wanted.epochs != start.epochs:
        call = call.giving(epochs=wanted.epochs or "stable")
    start = made()
    if not have_same_rows(all_rows(start), all_rows(wanted)):
        return None
    call = call.giving(**arrangement_keywords(start, wanted, progress), **moment_keywords(start, wanted))
    opened = open_call(call, progress).opened
    call = call.giving(**keywords_of_test(opened, wanted))
    if wanted.data.grid not in (None, start.data.grid):
        call = call.giving(grid=wanted.data.grid)
    elif have_same_run(opened.experiment, wanted):
        return call
    if not are_same_scale(made().scale, wanted.scale):
        call = call.giving(bounds=bounds_of(wanted.scale))
        call = call._replace(
            keywords={name: value for name, value in call.keywords.items() if name != "scaling"}
        )
    return call if have_same_run(made(), wanted) else None
