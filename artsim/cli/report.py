"""A run as text. Categories, epochs and rows count from 1."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from artsim.analysis.categories.class_mix import ClassCount, ClassMix
from artsim.cli.results import Results, numbered
from artsim.core.arrays import Array, Ints
from artsim.core.display import display_of
from artsim.core.numbers import counted, short
from artsim.narration import narrate, plain
from artsim.narration.naming import NO_CATEGORY
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.frame import Frame
from artsim.sim.gauge import vigilance_test
from artsim.sim.run import Run
from artsim.sim.text import shortened
from artsim.sim.trace import trace

_MOST_CATEGORIES = 30
_MOST_LABELS = 60
_MOST_MEMBERS = 6
_WIDEST_TEMPLATE = 64
_LONGEST_NAME = 40


def trace_lines(run: Run) -> Iterator[str]:
    for epoch, source, model, search in trace(run):
        row = run.experiment.input_number(source)
        name = run.experiment.input_name(source)
        yield f"Epoch {epoch + 1}, {f'row {row}' if row else 'extra'} {name}".rstrip()
        symbol = display_of(model).symbols.choice
        for k, (j, choice, _, verdict) in enumerate(search):
            test = " ".join(vigilance_test(search, k, model.parameters.rho))
            has_choice = j < search.count or model.has_uncommitted_weights
            value = f"{symbol} = {choice:.4f}, " if has_choice else ""
            yield f"  category {j + 1}: {value}match {test}, {verdict}"
        if search.winner < 0:
            yield f"  no category: {NO_CATEGORY[search.winner]}"
    yield ""


def summary_lines(run: Run) -> Iterator[str]:
    data = run.experiment.data
    labels = run.labels
    frame = navigation.frame_at(run, len(run))
    parameters = frame.model.parameters.in_use()
    if not parameters.get("strict"):  # the usual test needs no mention
        parameters.pop("strict", None)
    yield f"{frame.model.title} on {counted(data.rows, data.noun)} of {counted(data.features, 'feature')}"
    yield ", ".join(f"{name}={value}" for name, value in parameters.items() if value is not None)
    yield plain(narrate(frame))
    yield ""
    yield from _table([("Category", "Rows", "Members", "Top-down weights"), *_categories(frame, labels)])
    if frame.network.count > _MOST_CATEGORIES:
        yield f"… and {frame.network.count - _MOST_CATEGORIES:,} more; --json lists them all."
    for outcome, reason in NO_CATEGORY.items():
        if rows := int(np.count_nonzero(labels == outcome)):
            yield f"No category ({reason}): {counted(rows, 'row')}"
    yield ""
    yield _listed("Labels", numbered(labels[: _MOST_LABELS + 1]))
    if frame.model.joins:
        yield _listed("Clusters", numbered(run.clusters[: _MOST_LABELS + 1]))


def test_lines(results: Results) -> Iterator[str]:
    if "predictions" in results:
        yield _listed("Predictions", results["predictions"])
    if "accuracy" in results:
        yield f"Test accuracy: {results['accuracy']:.2%}"
    if "rms" in results:
        yield f"Test RMS error: {results['rms']:.4g}"
    for level in results.get("noise", ()):
        accuracy = (
            "no pattern to go by" if level["accuracy"] is None else f"{level['accuracy']:.2%} recognised"
        )
        yield f"With {level['percent']:g}% of the pixels flipped: {accuracy}"


def _listed(title: str, values: list[Any]) -> str:
    def formatted(value: object) -> str:
        return "-" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)

    line = f"{title}: {' '.join(map(formatted, values[:_MOST_LABELS]))}"
    return f"{line} … (--json lists them all)" if len(values) > _MOST_LABELS else line


def _categories(frame: Frame, labels: Ints) -> Iterator[tuple[str, ...]]:
    data = frame.data
    templates = frame.model.top_down(frame.network.weights[:, :_MOST_CATEGORIES])
    are_bits = data.is_binary and np.isin(templates, (0, 1)).all()
    mix = ClassMix(labels, data.labels, frame.network.count)
    for j, template in enumerate(templates):
        rows = np.flatnonzero(labels == j)
        weights = _weights(template, "" if are_bits else " ")
        yield str(j + 1), f"{len(rows):,}", _members(data, rows, mix.of(j)), weights


def _members(data: Dataset, rows: Ints, classes: list[ClassCount]) -> str:
    if data.class_names:
        names = [f"{count:,} × {data.class_names[label]}" for label, count in classes]
    else:
        first = rows[: _MOST_MEMBERS + 1].tolist()
        names = [data.row_name(row) or str(data.row_number(row)) for row in first]
    listed = ", ".join(shortened(name, _LONGEST_NAME) for name in names[:_MOST_MEMBERS])
    return f"{listed}, …" if len(names) > _MOST_MEMBERS else listed


def _weights(template: Array, separator: str) -> str:
    text = separator.join(map(short, template[: _WIDEST_TEMPLATE + 1]))
    return text if len(text) <= _WIDEST_TEMPLATE else text[:_WIDEST_TEMPLATE].rsplit(" ", 1)[0] + " …"


def _table(rows: list[tuple[str, ...]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for number, count, members, weights in rows:
        yield f"{number:>{widths[0]}}  {count:>{widths[1]}}  {members:<{widths[2]}}  {weights}"
