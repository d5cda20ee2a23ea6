"""A run's results as plain values, and as JSON. Categories, epochs and rows count from 1."""

import json
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from artsim.analysis.recognition import outcome_on_rows
from artsim.core.arrays import Array, Ints
from artsim.core.choosing import CONFLICT
from artsim.core.model import Settling
from artsim.core.progress import Progress
from artsim.core.supervision import supervised
from artsim.sim.dataset import Dataset
from artsim.sim.run import Run
from artsim.sim.trace import trace

Results = dict[str, Any]

_SETTLED = {Settling.WEIGHTS: "weights", Settling.LABELS: "labels", Settling.NEVER: None}


def run_results(run: Run) -> Results:
    data = run.experiment.data
    network = run.network
    results = {
        "model": network.model.name,
        "parameters": network.model.parameters.in_use(),
        "rows": data.rows,
        "features": data.features,
        "grid": data.grid,
        "classes": data.class_names,
        "epochs": run.epochs,
        "stable": run.stable,
        "settled": _SETTLED[run.settled],
        "categories": network.count,
        "labels": numbered(run.labels),
        "row_numbers": data.row_numbers.tolist(),
        "left_out_rows": data.left_out.tolist(),
        "top_down": network.model.top_down(network.weights).tolist(),
        "bottom_up": network.model.bottom_up(network.weights).tolist(),
    }
    if network.model.joins:
        results["clusters"] = numbered(run.clusters)
    if run.settled is Settling.LABELS:
        results["predicted_elsewhere"] = run.predicted_elsewhere
    if network.model.teacher:
        results["category_classes"] = _answers(run, supervised(network).answers())
        results["conflicts"] = int(np.count_nonzero(run.labels == CONFLICT))
    return results


def test_results(run: Run, test: Dataset, progress: Progress) -> Results:
    network = run.network
    score = outcome_on_rows(run.experiment.edited(test=test), network, progress).score
    if network.model.teacher:
        predictions = _answers(run, score.predictions)
    else:  # the categories themselves, and not the classes or clusters that they stand for
        predictions = numbered(network.classify(test.values, progress))
    results = {"predictions": predictions, "accuracy": score.accuracy, "rms": score.rms}
    if test.numbering and test.numbering.last != test.rows:
        results["test_rows"] = test.row_numbers.tolist()
    return {name: value for name, value in results.items() if value is not None}


def json_pieces(results: Results, traced: Run | None = None) -> Iterator[str]:
    """One object. A trace can be far larger than its run, so it is never held whole."""
    if traced is None:
        yield json.dumps(results) + "\n"
        return
    yield json.dumps(results).removesuffix("}") + ', "trace": ['
    for index, (epoch, source, _, search) in enumerate(trace(traced)):
        attempts = [attempt._asdict() | {"category": attempt.category + 1} for attempt in search]
        row = traced.experiment.input_number(source)
        presentation = {"epoch": epoch + 1, "row": row, "search": attempts}
        yield (", " if index else "") + json.dumps(presentation)
    yield "]}\n"


def numbered(winners: Ints) -> list[int | None]:
    return [winner + 1 if winner >= 0 else None for winner in winners.tolist()]


def _answers(run: Run, answers: Array) -> list[Any]:
    if run.experiment.outputs.is_continuous:
        return [None if math.isnan(value) else value for value in answers.tolist()]
    names = [*(run.experiment.data.class_names or ()), None]
    return [names[label] for label in answers.tolist()]
