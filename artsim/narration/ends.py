"""Before the first presentation, and after the last."""

import numpy as np

from artsim.core.choosing import CONFLICT
from artsim.core.model import Settling
from artsim.core.numbers import counted
from artsim.narration.phrases import escaped, vigilance
from artsim.sim.frame import Frame
from artsim.sim.run import Run


def ready(frame: Frame) -> str:
    data = frame.data
    if not len(frame.experiment.inputs):
        return f"Draw or type a {data.noun} to begin."
    if note := frame.experiment.note:
        return escaped(note)
    if frame.model.teacher and data.labels.max(initial=-1) < 0:
        lack = f"no {data.noun} has a class yet"
        return f"{frame.model.title} learns from a teacher, and {lack}. Give them classes."
    rows = counted(data.rows, data.noun)
    given = counted(frame.model.given_count, "given category")
    start = f"starts with <b>{given}</b>" if frame.model.given_count else "has learned nothing yet"
    return f"The network {start}. It will be shown {rows} at {vigilance(frame)}."


def finish(frame: Frame) -> str:
    run = frame.run
    model = frame.model
    result = _result(frame)
    last = run.epochs
    epochs = counted(run.epochs, "epoch")
    since = f"after epoch {last - 1}" if last > 1 else "from the start"
    if run.settled is Settling.LABELS:
        moving = _weights_still_move(run)
        return f"<b>Labels settled</b> {since}: epoch {last} changed no label. {moving}. {result}."
    if run.settled is Settling.WEIGHTS:
        weights = f"no weight by more than {model.drift:f}" if model.drift else "no weights"
        return f"<b>Stable</b> {since}: epoch {last} changed {weights}. {result}."
    if model.passes_nothing:
        return f"Stopped after {epochs}: no match exceeds 1, so every input makes a category. {result}."
    if model.settling is Settling.NEVER:
        return f"<b>Done</b> after {epochs}; these weights never quite come to rest. {result}."
    if model.settling is Settling.WEIGHTS:
        return f"Stopped after {epochs}, with the weights still changing: {result}."
    state = "with the labels still changing" if last > 1 else "too soon to tell whether the labels settle"
    return f"Stopped after {epochs}, {state}: {result}."


def _weights_still_move(run: Run) -> str:
    if not run.predicted_elsewhere:
        return "The weights still move"
    data = run.experiment.data
    rows = f"<b>{run.predicted_elsewhere:,}</b> of the {counted(data.rows, data.noun)}"
    return f"The weights still move, and now give {rows} another answer"


def last_epoch_remarks(run: Run) -> tuple[str, str]:
    """What has settled in a stable run: in full, and in short."""
    if run.settled is Settling.LABELS:
        return "same labels, but the weights still move", "same labels"
    drift = run.experiment.model.drift
    limit = f" by more than {drift:f}" if drift else ""
    return f"no weight changes{limit}: stable", "stable"


def _result(frame: Frame) -> str:
    labels = frame.run.labels
    made = f"<b>{counted(frame.network.count, 'category')}</b>"
    if frame.model.joins:
        made += f" in <b>{counted(len(np.unique(frame.network.clusters)), 'cluster')}</b>"
    parts = [f"{made} at {vigilance(frame)}"]
    if frame.model.joins and frame.gauge.low is None:
        parts.append("that is not above the lower vigilance, so nothing joins")
    if conflicts := int(np.count_nonzero(labels == CONFLICT)):
        parts.append(f"{counted(conflicts, 'conflict')} of classes")
    if unplaced := int(np.count_nonzero(labels < 0)) - conflicts:
        parts.append(f"{counted(unplaced, frame.data.noun)} got none")
    return "; ".join(parts)
