"""The results of the tests on paper."""

from collections.abc import Iterator

import numpy as np

from artsim.analysis.marking import Basis
from artsim.analysis.recognition import Outcome, by_vigilance
from artsim.core.choosing import NO_CLASS
from artsim.core.numbers import accuracy_text, counted, vigilance_text
from artsim.files.solution.blocks import Block, Figure, Heading, Paragraph, Table, Together, Tone
from artsim.files.solution.findings import Findings
from artsim.files.solution.limits import MOST_ROWS, cut_name, left_out
from artsim.files.solution.rows import row_table
from artsim.files.solution.vectors import decimal

_MOST_IN_MATRIX = 12  # classes
_MOST_COMPARED = 200
_MOST_CONFUSIONS = 4
_MEANINGS = {
    Basis.TEACHER: "An answer is right if it is the row's class.",
    Basis.ORIGINAL: "A pattern is recognised if it goes where its clean original goes.",
    Basis.MAJORITY: "A category stands for the class of most of its training rows.",
    Basis.NOTHING: "",
}


def testing(findings: Findings) -> Iterator[Block]:
    end = findings.solution.end
    if findings.on_rows is None and not findings.series:
        return
    yield Heading(2, "Tests")
    if findings.on_rows is not None:
        yield from _on_rows(findings.on_rows, bool(end.experiment.test))
    if findings.series:
        yield from _series(findings.series)
        yield Figure("The share of right answers.", "accuracy", end)
    elif end.model.teacher:
        yield Figure("The network's answers as training goes on.", "accuracy", end)


def summary(outcome: Outcome) -> str:
    score = outcome.score
    unknown = f" For {score.unknown:,} the answer is “{outcome.basis.no_answer}”." if score.unknown else ""
    if score.rms is not None:
        return f"The root mean square error is {decimal(score.rms)}.{unknown}"
    if score.accuracy is None:
        return ""
    return f"{score.right:,} of {score.labelled:,} right: the accuracy is {_measure(outcome)}.{unknown}"


def _measure(outcome: Outcome) -> str:
    score = outcome.score
    if score.rms is not None:
        return decimal(score.rms)
    if score.accuracy is None:
        return "none"
    return accuracy_text(score.accuracy).replace(".0%", "%")


def _on_rows(outcome: Outcome, has_test_rows: bool) -> Iterator[Block]:
    rows = outcome.rows
    which = counted(rows.rows, f"{'test' if has_test_rows else 'training'} {rows.noun}")
    sentences = f"The trained network is shown the {which}, and learns nothing.", _MEANINGS[outcome.basis]
    yield Paragraph(" ".join(filter(None, (*sentences, summary(outcome)))))
    if has_test_rows:
        count = min(rows.rows, MOST_ROWS)
        marks = [mark(outcome, k) for k in range(count)]
        answers = [cut_name(outcome.answer(k)) for k in range(count)]
        tones = [Tone.RESET if each == "wrong" else Tone.PLAIN for each in marks]
        yield from left_out(count, rows.rows, f"test {rows.noun}")
        yield row_table(rows, count, Answer=answers, Mark=marks)._replace(tones=tones)
    if outcome.score.accuracy is not None and len(outcome.score.data.class_names or ()) <= _MOST_IN_MATRIX:
        yield _confusion_matrix(outcome)


def mark(outcome: Outcome, k: int) -> str:
    is_right = outcome.is_right(k)
    if is_right is None or outcome.score.predictions[k] == NO_CLASS:
        return ""
    return "right" if is_right else "wrong"


def _confusion_matrix(outcome: Outcome) -> Table:
    counts = outcome.score.confusion
    assert counts is not None
    columns = counts.shape[1] - (not counts[:, -1].any())
    names = map(cut_name, outcome.score.data.class_names or ())
    rows = [[name, *map(str, row[:columns])] for name, row in zip(names, counts.tolist(), strict=False)]
    header = ["", *map(cut_name, outcome.answers[:columns])]
    caption = "Confusions: a row for each right answer, a column for each answer given"
    return Table(caption, header, rows, text_columns=1)


def _series(series: list[Outcome]) -> Iterator[Block]:
    first = series[0]
    lines = by_vigilance(series)
    header = [each.title for each in lines[0]]
    rows = [[vigilance_text(each[0].rho), str(each[0].categories), *map(_measure, each)] for each in lines]
    lead = "The network is trained afresh at each vigilance."
    if first.copies is not None:
        noise = first.copies.noise
        times = counted(noise.repeats, "time")
        lead = f"Each pattern is tested {times} with each share of its pixels {noise.damage}."
    yield Together(
        [
            Heading(3, "Against noise" if first.copies is not None else "Against vigilance"),
            Paragraph(f"{lead} {_MEANINGS[first.basis]}".strip()),
            Table("", ["ρ", "Categories", *header], rows, text_columns=1),
        ]
    )
    confusions = [
        [vigilance_text(each.rho), each.title, text] for each in series if (text := _confusions(each))
    ]
    if confusions:
        caption = "The commonest confusions: the right answer → the answer given (how often)"
        yield Table(caption, ["ρ", "Test", "Confusions"], confusions)


def _confusions(outcome: Outcome) -> str:
    names = outcome.score.data.class_names or ()
    if outcome.score.accuracy is None or len(names) > _MOST_COMPARED or outcome.score.confusion is None:
        return ""
    counts = outcome.score.confusion.copy()
    np.fill_diagonal(counts[:, :-1], 0)
    worst = np.argsort(-counts, axis=None, kind="stable")[: min(_MOST_CONFUSIONS, np.count_nonzero(counts))]
    return "; ".join(
        f"{cut_name(names[i])} → {cut_name(outcome.answers[j])} ({counts[i, j]:,})"
        for i, j in zip(*np.unravel_index(worst, counts.shape), strict=True)
    )
