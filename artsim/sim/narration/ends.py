"""Before the first presentation, and after the last."""

import numpy as np

from artsim.core.choosing import CONFLICT
from artsim.core.model import Settling
from artsim.core.numbers import counted
from artsim.sim.frame import Frame
from artsim.sim.narration.phrases import escaped, vigilance


def ready(frame: Frame) -> str:
    data = frame.data
    if not len(frame.experiment.inputs):
        return "Draw a pattern to begin." if data.is_patterns else "Click the canvas to add points."
    if note := frame.experiment.note:
        return escaped(note)
    if frame.model.is_supervised() and data.labels.max(initial=-1) < 0:
        lack = f"no {data.noun} has a class yet"
        return f"{frame.model.title} learns from a teacher, and {lack}. Give them classes."
    rows = counted(data.rows, data.noun)
    return f"The network has learned nothing yet. It will be shown {rows} at {vigilance(frame)}."


def finish(frame: Frame) -> str:
    model, last, result = frame.model, frame.run.epochs, _result(frame)
    epochs, by_labels = counted(last, "epoch"), model.settling is Settling.LABELS
    if frame.run.stable:
        since = f"after epoch {last - 1}" if last > 1 else "from the start"
        weights = f"no weight by more than {model.drift:f}" if model.drift else "no weights"
        return (
            f"<b>Stable</b> {since}: epoch {last} changed {'no label' if by_labels else weights}. {result}."
        )
    if model.settling is Settling.NEVER:
        return f"<b>Done</b> after {epochs}; these weights never quite come to rest. {result}."
    return (
        f"Stopped after {epochs}, with the {'labels' if by_labels else 'weights'} still changing: {result}."
    )


def _result(frame: Frame) -> str:
    labels = frame.run.labels
    parts = [f"<b>{counted(frame.network.count, 'category')}</b> at {vigilance(frame)}"]
    if conflicts := int(np.count_nonzero(labels == CONFLICT)):
        parts.append(f"{counted(conflicts, 'conflict')} of classes")
    if unplaced := int(np.count_nonzero(labels < 0)) - conflicts:
        parts.append(f"{counted(unplaced, frame.data.noun)} got none")
    return "; ".join(parts)
