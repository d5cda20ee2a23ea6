"""A run as text and as JSON. Categories, epochs and rows count from 1."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.choosing import CONFLICT
from artsim.core.numbers import counted, short
from artsim.core.search import Search
from artsim.core.supervision import SupervisedNetwork
from artsim.sim import moves
from artsim.sim.dataset import Dataset
from artsim.sim.frame import Frame
from artsim.sim.gauge import vigilance_test
from artsim.sim.naming import NO_CATEGORY
from artsim.sim.narration import narrate, plain
from artsim.sim.presentation import Presentation
from artsim.sim.run import Run
from artsim.sim.scoring import score

_MOST_CATEGORIES, _MOST_LABELS, _WIDEST_TEMPLATE = 30, 60, 64


def as_json(run: Run, trace: bool) -> dict[str, Any]:
    data, network = run.experiment.data, run.network
    result = {
        "model": network.model.name,
        "parameters": network.model.parameters.in_use(),
        "rows": data.rows,
        "features": data.features,
        "grid": data.grid,
        "classes": data.class_names,
        "epochs": run.epochs,
        "stable": run.stable,
        "categories": network.count,
        "labels": _numbered(run.labels),
        "top_down": network.model.top_down(network.weights).tolist(),
        "bottom_up": network.model.bottom_up(network.weights).tolist(),
    }
    if trace:
        result["trace"] = [
            {"epoch": epoch, "row": row, "search": _attempts(shown.search)}
            for epoch, row, shown in _searches(run)
        ]
    if isinstance(network, SupervisedNetwork):
        result["category_classes"] = _answers(network, data, network.answers())
        result["conflicts"] = int(np.count_nonzero(run.labels == CONFLICT))
    return result


def _answers(network: SupervisedNetwork, data: Dataset, answers: Array) -> list[Any]:
    if network.outputs.is_continuous:
        return [None if math.isnan(value) else value for value in answers.tolist()]
    names = [*(data.class_names or ()), None]
    return [names[label] for label in answers.tolist()]


def test_results(run: Run, test: Dataset, progress: Callable[[], None]) -> dict[str, Any]:
    network = run.network
    if not isinstance(network, SupervisedNetwork):
        return {"predictions": _numbered(network.classify(test.values, lambda _: progress()))}
    scored = score(network, test, lambda _: progress())
    figures = {"accuracy": scored.accuracy, "rms": scored.rms}
    predictions = _answers(network, run.experiment.data, scored.predictions)
    return {"predictions": predictions} | {
        name: value for name, value in figures.items() if value is not None
    }


def test_lines(results: dict[str, Any]) -> Iterator[str]:
    if results:
        yield _listed("Predictions", results["predictions"])
    if "accuracy" in results:
        yield f"Test accuracy: {results['accuracy']:.2%}"
    if "rms" in results:
        yield f"Test RMS error: {results['rms']:.4g}"


def _numbered(winners: Ints) -> list[int | None]:
    return [winner + 1 if winner >= 0 else None for winner in winners.tolist()]


def _attempts(search: Search) -> list[dict[str, Any]]:
    return [attempt._replace(category=attempt.category + 1)._asdict() for attempt in search]


def _searches(run: Run) -> Iterator[tuple[int, int | None, Presentation]]:
    for index in range(len(run)):
        shown = Presentation.of(run, index)
        is_row = shown.source is not None and shown.source < run.experiment.data.rows
        yield run.locate(index)[0] + 1, (shown.source or 0) + 1 if is_row else None, shown


def trace_lines(run: Run) -> Iterator[str]:
    for epoch, row, shown in _searches(run):
        search, model = shown.search, shown.before.model
        yield f"Epoch {epoch}, {f'row {row}' if row else 'extra'} {shown.name}".rstrip()
        for k, (j, choice, _, verdict) in enumerate(search):
            test = " ".join(vigilance_test(search, k, model.parameters.rho))
            yield f"  category {j + 1}: {model.symbols.choice} = {choice:.4f}, match {test}, {verdict}"
        if search.winner < 0:
            yield f"  no category: {NO_CATEGORY[search.winner]}"
    yield ""


def summary_lines(run: Run) -> Iterator[str]:
    data, labels, frame = run.experiment.data, run.labels, moves.frame_at(run, len(run))
    settings = (
        f"{name}={value}" for name, value in frame.model.parameters.in_use().items() if value is not None
    )
    yield f"{frame.model.title} on {counted(data.rows, data.noun)} of {counted(data.features, 'feature')}"
    yield ", ".join(settings)
    yield plain(narrate(frame))
    yield ""
    yield from _table([("Category", "Rows", "Members", "Top-down weights"), *_categories(frame, labels)])
    if frame.network.count > _MOST_CATEGORIES:
        yield f"… and {frame.network.count - _MOST_CATEGORIES:,} more; --json lists them all."
    for outcome, reason in NO_CATEGORY.items():
        if rows := int(np.count_nonzero(labels == outcome)):
            yield f"No category ({reason}): {counted(rows, 'row')}"
    yield ""
    yield _listed("Labels", _numbered(labels[: _MOST_LABELS + 1]))


def _listed(title: str, values: list[Any]) -> str:
    shown = (
        "-" if x is None else f"{x:.4g}" if isinstance(x, float) else str(x) for x in values[:_MOST_LABELS]
    )
    return f"{title}: {' '.join(shown)}{' … (--json lists them all)' * (len(values) > _MOST_LABELS)}"


def _categories(frame: Frame, labels: Ints) -> Iterator[tuple[str, ...]]:
    for j, weights in enumerate(frame.model.top_down(frame.network.weights[:, :_MOST_CATEGORIES])):
        rows = np.flatnonzero(labels == j)
        yield (
            str(j + 1),
            f"{len(rows):,}",
            _members(frame.data, rows),
            _weights(weights),
        )


def _members(data: Dataset, rows: Ints) -> str:
    if data.classes is not None and data.class_names:
        counts = np.bincount(data.classes[rows] + 1, minlength=1)[1:]
        names = [
            f"{counts[k]:,} × {data.class_names[k]}" for k in np.argsort(-counts, kind="stable") if counts[k]
        ]
    else:
        names = [data.row_name(row) or str(row + 1) for row in rows[:7].tolist()]
    return ", ".join(names[:6]) + ", …" * (len(names) > 6)


def _weights(weights: Array) -> str:
    bits = np.isin(weights, (0, 1)).all()
    text = ("" if bits else " ").join(short(weight) for weight in weights[:_WIDEST_TEMPLATE])
    is_whole = len(weights) <= _WIDEST_TEMPLATE >= len(text)
    return text if is_whole else text[:_WIDEST_TEMPLATE].rsplit(" ", 1)[0] + " …"


def _table(rows: list[tuple[str, ...]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for number, count, members, weights in rows:
        yield f"{number:>{widths[0]}}  {count:>{widths[1]}}  {members:<{widths[2]}}  {weights}"
