"""Why a search ended without a category."""

import numpy as np

from artsim.core.choosing import CONFLICT, STRICT_MARGIN, TOLERANCE
from artsim.core.numbers import counted, match_text, vigilance_text
from artsim.narration.phrases import RESET, input_name, prediction, taught
from artsim.sim.frame import Frame
from artsim.sim.presentation import Presentation


def no_fit(frame: Frame, shown: Presentation) -> str:
    search = shown.search
    if search.winner == CONFLICT:
        return _conflict(frame, shown)
    if shown.is_probe:
        return _unrecognised(frame, shown)
    if search.count < search.rules.capacity:
        cycling = f"the search was still cycling after {counted(len(search.resets), 'reset')}"
        return f"<b>No decision</b>: {cycling}, and was ended. Nothing was learned."
    tried = "every category that was tried was"
    if len(search.resets) == search.count:
        tried = f"all {search.count:,} categories were" if search.count > 1 else "the only category was"
    return f"<b>Network full</b>: {tried} {RESET} and none is free. Nothing was learned."


def _conflict(frame: Frame, shown: Presentation) -> str:
    j = int(shown.search.wrong[-1])
    name = input_name(frame, shown)
    predicted = prediction(frame, shown.before, j)
    return (
        f"<b>Conflict</b>: category {j + 1} matches {name} perfectly as {predicted}. "
        f"Vigilance above 1 lets no category take it as {taught(frame, shown)}."
    )


def _unrecognised(frame: Frame, shown: Presentation) -> str:
    search = shown.search
    verdict = "Don't know" if frame.model.teacher else "No category fits"
    if not search.count:
        return f"<b>{verdict}</b>: the network has learned nothing yet."
    j = int(search.M.argmax())
    strict = search.rules.strict
    passing = np.floor((search.M[j] + (-STRICT_MARGIN if strict else TOLERANCE)) * 1000) / 1000
    if j not in search.resets and frame.model.passes(search.M[j], frame.rho):
        remedy = "it passes, but the uncommitted node is more active"
    elif passing >= 0:
        remedy = f"it would pass at ρ ≤ {vigilance_text(passing)}"
    else:
        remedy = "no vigilance would pass it"
    best = match_text(float(search.M[j]), frame.model.lower_vigilance)
    return f"<b>{verdict}.</b> The best match is category {j + 1} at <b>{best}</b>; {remedy}."
