"""The results of a test: the table of a series, the confusions, the answers and the learning curve."""

from collections.abc import Sequence

import numpy as np

from artsim.analysis.recognition import Outcome, by_vigilance
from artsim.core.arrays import Ints
from artsim.core.errors import InputError
from artsim.files.tables.columns import Numbers, Text
from artsim.files.tables.file_columns import row_and_name
from artsim.files.tables.table import Columns, Table
from artsim.sim.experiment import MOST_CLASSES
from artsim.sim.scoring import LearningCurve


def series_table(outcomes: Sequence[Outcome]) -> Table:
    """A line for each vigilance, and a column for each percentage of noise. Accuracy runs from 0 to 1."""
    lines = by_vigilance(outcomes)
    columns: Columns = [
        ("vigilance", Numbers(np.array([line[0].rho for line in lines]))),
        ("categories", Numbers(np.array([line[0].categories for line in lines]))),
    ]
    for level in zip(*lines, strict=False):
        columns.append((level[0].title, Numbers(np.array([each.score.measure for each in level], float))))
    return Table(columns, len(lines))


def confusion_table(outcome: Outcome) -> Table:
    """A line for each right answer, and a column for each answer given."""
    score = outcome.score
    if score.outputs.labels > MOST_CLASSES or score.confusion is None:
        raise InputError(f"Confusions are counted for up to {MOST_CLASSES:,} classes or categories.")
    truths = score.data.class_names or ()
    counts = map(Numbers, score.confusion[: len(truths)].T)
    return Table([("is", Text.of(truths)), *zip(outcome.answers, counts, strict=True)], len(truths))


def answer_table(outcome: Outcome, inputs: Ints) -> Table:
    """A line for each of these inputs."""
    data = outcome.rows
    score = outcome.score
    rows = inputs % max(1, data.rows)
    columns = row_and_name(data, rows)
    if outcome.copies is not None:
        columns["copy"] = Numbers(inputs // max(1, data.rows) + 1)
    if score.labelled:
        columns["is"] = Text(score.data.class_names or (), score.data.labels[rows])
    answers = score.predictions[inputs]
    is_number = score.outputs.is_continuous
    columns["called"] = (
        Numbers(answers) if is_number else Text(outcome.answers, answers % len(outcome.answers))
    )
    return Table(list(columns.items()), len(inputs))


def curve_table(curve: LearningCurve) -> Table:
    measure = "RMS error" if curve.is_continuous else "accuracy"
    columns = {"presentations": curve.done, f"training {measure}": curve.training}
    return Table.of(columns | ({} if curve.test is None else {f"test {measure}": curve.test}))
