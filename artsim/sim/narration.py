"""Each step in one sentence, with its real numbers.

A sentence is HTML with three tags: <b>, <reset> and <resonance>. Users' text is escaped.
"""

import html
import re

import numpy as np

from artsim.core.choosing import BLANK, CONFLICT, OUT_OF_RANGE, TOLERANCE, UNLABELLED
from artsim.core.model import Settling
from artsim.core.numbers import counted, match_text, told_apart, vigilance_text
from artsim.core.search import Attempt, Verdict
from artsim.sim import naming
from artsim.sim.frame import Frame
from artsim.sim.presentation import Presentation
from artsim.sim.steps import Phase

_RESET, _RESONATES = "<reset>reset</reset>", "<resonance>resonates</resonance>"


def narrate(frame: Frame) -> str:
    shown, attempt = frame.presentation, frame.attempt
    if not shown:
        return _ready(frame) if frame.phase is Phase.READY else _finish(frame)
    if not attempt:
        return _present(frame, shown) if frame.phase is Phase.PRESENT else _no_fit(frame, shown)
    tell = {
        Phase.CHOOSE: _choose,
        Phase.EXPECT: _expect,
        Phase.MATCH: _match,
        Phase.RESET: _reset,
        Phase.RESONATE: _resonate,
        Phase.LEARN: _learn,
    }
    return tell[frame.phase](frame, shown, attempt)


def plain(sentence: str) -> str:
    return html.unescape(re.sub("<[^>]*>", "", sentence))


def escaped(text: str) -> str:
    return html.escape(text, quote=False)


def _input(frame: Frame, shown: Presentation, capital: bool = False) -> str:
    label = escaped(naming.input_label(frame, shown))
    return label[0].upper() + label[1:] if capital else label


def _class(name: str) -> str:
    return f"<b>{escaped(naming.quoted(name))}</b>"


def _node(attempt: Attempt) -> str:
    return "The uncommitted node" if attempt.verdict is Verdict.NEW else f"Category {attempt.category + 1}"


def _vigilance(frame: Frame) -> str:
    return f"vigilance <b>{frame.gauge.rho_text}</b>"


def _ready(frame: Frame) -> str:
    data = frame.data
    if not len(frame.experiment.inputs):
        return "Draw a pattern to begin." if data.is_patterns else "Click the canvas to add points."
    if note := frame.experiment.note:
        return escaped(note)
    if frame.model.is_supervised() and data.labels.max(initial=-1) < 0:
        return (
            f"{frame.model.title} learns from a teacher, "
            f"and no {data.noun} has a class yet. Give them classes."
        )
    rows = counted(data.rows, data.noun)
    return f"The network has learned nothing yet. It will be shown the {rows} at {_vigilance(frame)}."


def _finish(frame: Frame) -> str:
    run, epochs, model = frame.run, frame.run.epochs, frame.model
    result = f"<b>{counted(frame.network.count, 'category')}</b> at {_vigilance(frame)}"
    conflicts, unplaced = (int(np.count_nonzero(marks)) for marks in (run.labels == CONFLICT, run.labels < 0))
    result += f"; {counted(conflicts, 'conflict')} of classes" * bool(conflicts)
    result += f"; {counted(unplaced - conflicts, frame.data.noun)} got none" * (unplaced > conflicts)
    if not run.stable and model.settling is Settling.NEVER:
        return (
            f"<b>Done</b> after {counted(epochs, 'epoch')}; these weights never quite come to rest. {result}."
        )
    if not run.stable:
        what = "labels" if model.settling is Settling.LABELS else "weights"
        return f"Stopped after {counted(epochs, 'epoch')}, with the {what} still changing: {result}."
    limit = f"no weight by more than {model.drift:f}" if model.drift else "no weights"
    since = f"after epoch {epochs - 1}" if epochs > 1 else "from the start"
    return (
        f"<b>Stable</b> {since}: epoch {epochs} changed "
        f"{'no label' if model.settling is Settling.LABELS else limit}. {result}."
    )


def _present(frame: Frame, shown: Presentation) -> str:
    name, outcome = _input(frame, shown, capital=True), shown.search.winner
    if outcome == BLANK:
        emptiness = "has no pixels on" if frame.data.is_patterns else "is all zeros"
        return f"{name} {emptiness}, so there is nothing to match. Skipped."
    if outcome == OUT_OF_RANGE:
        return f"{name} lies outside the data's range, which this coding cannot hold. Skipped."
    if outcome == UNLABELLED:
        return (
            f"{name} has no class, so it is not learned. "
            f"The network's answer is {_class(naming.answer_name(frame, shown))}."
        )
    if frame.model.is_supervised() and not shown.is_probe:
        name += f", taught as {_class(naming.class_name(frame, shown.label))},"
    return f"{name} {frame.model.present_clause(shown.a)}."


def _choose(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    search, symbol, winner = shown.search, frame.model.symbols.choice, _node(attempt)
    standing = np.arange(len(frame.choices)) != attempt.category
    standing[frame.inhibited] = False
    takes_over = f"so the uncommitted node, {attempt.category + 1}, becomes active."
    if attempt.verdict is Verdict.NEW and frame.step.attempt and search.rules.tests_one and standing.any():
        return f"Choice is match in this model, so no other category can do better: {takes_over[3:]}"
    if not standing.any():
        if attempt.verdict is Verdict.NEW:
            return (
                f"{'Every category has been reset' if search.count else 'There is no category yet'}, "
                f"{takes_over}"
            )
        when = "left" if frame.step.attempt else "so far"
        return f"{winner} wins with {symbol} = <b>{attempt.choice:.2f}</b>: it is the only category {when}."
    j = int(np.flatnonzero(standing & (frame.choices >= frame.choices[standing].max() - TOLERANCE))[0])
    rival = "the uncommitted node" if j == search.count else f"category {j + 1}"
    ours, theirs = told_apart(attempt.choice, float(search.T[j]))
    if ours == theirs and attempt.category < j:
        return f"{winner} ties with {rival} at {symbol} = <b>{ours}</b>, and wins as the lower number."
    values = f"{symbol} = <b>{ours}</b> against <b>{theirs}</b> for {rival}"
    if attempt.choice <= search.T[j] or attempt.category in frame.inhibited:
        return f"{winner} wins through the dynamics of F2, although at rest it has {values}."
    return f"{winner} is the most active {'of those left' if frame.step.attempt else 'in F2'}, with {values}."


def _expect(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    return f"{_node(attempt)} {frame.model.expect_clause(shown.column(attempt.category))}."


def _expected(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    assert frame.comparison
    return f"{_node(attempt)} {frame.comparison.clause} {_input(frame, shown)}"


def _match(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    test = f"to be tested against {_vigilance(frame)}"
    if shown.is_probe and shown.search.rules.rho == -np.inf:
        test = "and any match will do"
    return f"{_expected(frame, shown, attempt)}: the match is <b>{frame.gauge.match_text}</b>, {test}."


def _reset(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    search, match = shown.search, f"<b>{frame.gauge.match_text}</b>"
    if frame.resets_many:
        resets = search.resets[frame.step.attempt :]
        lead = (
            f"<reset>{len(resets):,} resets</reset>: "
            f"category {attempt.category + 1} and the next {len(resets) - 1:,} in turn."
        )
        if len(search.wrong):
            return (
                f"{lead} Each has the wrong class or too low a match; "
                f"vigilance ends at <b>{frame.gauge_after.rho_text}</b>."
            )
        return (
            f"{lead} Their best match, <b>{match_text(float(search.M[resets].max()), frame.rho)}</b>, "
            f"is below {_vigilance(frame)}."
        )
    if attempt.verdict is Verdict.WRONG_CLASS:
        predicted = _class(naming.prediction_name(frame, shown.before, attempt.category))
        fault = (
            f"{_node(attempt)} passes at {match} but predicts {predicted}, "
            f"not {_class(naming.class_name(frame, shown.label))}"
        )
        if not search.rules.tracks:
            return f"{fault}, so it is {_RESET} and the search moves on."
        return (
            f"{fault}. It is {_RESET}, "
            f"and match tracking moves vigilance to <b>{frame.gauge_after.rho_text}</b>."
        )
    return (
        f"{_expected(frame, shown, attempt)}: the match, {match}, "
        f"is below {_vigilance(frame)}, so it is {_RESET} and the search moves on."
    )


def _resonate(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    j, name, gauge = attempt.category + 1, _input(frame, shown), frame.gauge
    if attempt.verdict is Verdict.NEW:
        return (
            f"An uncommitted node matches any input, so it {_RESONATES} with {name} and becomes category {j}."
        )
    lead = f"Category {j} matches {name} at <b>{gauge.match_text}</b>"
    is_equal = not gauge.is_tracked and float(gauge.match_text) == float(gauge.rho_text)
    test = f"{'equal to' if is_equal else 'above'} {_vigilance(frame)}"
    if not frame.model.is_supervised():
        return f"{lead}, {test}, so it {_RESONATES}{f': the probe belongs to category {j}' * shown.is_probe}."
    predicted = _class(naming.prediction_name(frame, shown.before, attempt.category))
    if not shown.is_probe:
        return f"{lead}, {test}, and rightly predicts {predicted}, so it {_RESONATES}."
    if frame.model.sums_classes:
        return (
            f"{lead} and stands for {predicted}. Summed over all categories, "
            f"the answer is {_class(naming.answer_name(frame, shown))}."
        )
    return f"{lead} and {_RESONATES}: the answer is {predicted}."


def _learn(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    j, name = attempt.category, _input(frame, shown)
    if frame.learner is None:
        return f"Category {j + 1} takes {name}, and has nothing to learn from it: no weight changes."
    subject = f"Category {j + 1}"
    if attempt.verdict is Verdict.NEW:
        subject = f"<b>New category {j + 1}</b>"
        if frame.model.is_supervised():
            subject += f", linked to {_class(naming.prediction_name(frame, shown.after, j))},"
    return (
        f"{subject} learns {name}: "
        f"{frame.model.learning_clause(shown.a, shown.column(j), shown.after.weights[:, j : j + 1])}."
    )


def _no_fit(frame: Frame, shown: Presentation) -> str:
    search = shown.search
    if search.winner == CONFLICT:
        j = int(search.wrong[-1])
        holder = (
            f"category {j + 1} matches {_input(frame, shown)} perfectly "
            f"as {_class(naming.prediction_name(frame, shown.before, j))}"
        )
        return (
            f"<b>Conflict</b>: {holder}. Vigilance above 1 lets no category "
            f"take it as {_class(naming.class_name(frame, shown.label))}."
        )
    if not shown.is_probe and search.count < search.rules.capacity:
        return (
            "<b>No decision</b>: the search was still cycling after "
            f"{counted(len(search.resets), 'reset')}, and was ended. Nothing was learned."
        )
    if not shown.is_probe:
        resets = f"all {search.count:,} categories were" if search.count > 1 else "the only category was"
        return (
            "<b>Network full</b>: "
            f"{resets if len(search.resets) == search.count else 'every category that was tried was'} "
            f"{_RESET} and none is free. Nothing was learned."
        )
    verdict = "Don't know" if frame.model.is_supervised() else "No category fits"
    if not search.count:
        return f"<b>{verdict}</b>: the network has learned nothing yet."
    j = int(search.M.argmax())
    passing = np.floor((search.M[j] + TOLERANCE) * 1000) / 1000
    remedy = (
        f"it would pass at ρ ≤ {vigilance_text(passing)}" if passing >= 0 else "no vigilance would pass it"
    )
    if j not in search.resets and search.M[j] >= frame.rho - TOLERANCE:
        remedy = "it passes, but the uncommitted node is more active"
    return (
        f"<b>{verdict}.</b> The best match is category {j + 1} at "
        f"<b>{match_text(float(search.M[j]), frame.rho)}</b>; {remedy}."
    )
