"""Each step in one sentence, with its real numbers.

A sentence is HTML with three tags: <b>, <reset> and <resonance>. Users' text is escaped.
"""

import html
import re

import numpy as np

from artsim.core.loop import BLANK, CREATED, NO_WINNER, OUT_OF_RANGE, TOLERANCE
from artsim.core.numbers import counted, exact, match_text, told_apart, vigilance_text
from artsim.core.search import Attempt, Verdict
from artsim.sim.frame import Frame, template
from artsim.sim.presentation import Presentation
from artsim.sim.run import UNSEEN
from artsim.sim.steps import Phase

NO_CATEGORY = {
    NO_WINNER: "network full",
    BLANK: "blank",
    OUT_OF_RANGE: "out of range",
    UNSEEN: "not presented yet",
}
_LONGEST_NAME = 24
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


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


def whereabouts(frame: Frame) -> str:
    """Plain text: "Epoch 1 · pattern 7 of 12 · second try"."""
    data, shown = frame.data, frame.presentation
    if not shown:
        return f"{counted(data.rows, data.noun)}  ·  {counted(frame.network.count, 'category')}"
    epoch, place = frame.run.locate(frame.index)
    if shown.source is None:
        parts = ["Probe", "nothing is learned"]
    elif shown.source >= data.rows:
        parts = [f"Epoch {epoch + 1}", f"an extra {data.noun}"]
    else:
        number = np.count_nonzero(frame.experiment.schedule(epoch)[: place + 1] < data.rows)
        parts = [f"Epoch {epoch + 1}", f"{data.noun} {number:,} of {data.rows:,}"]
    if (k := frame.step.attempt) is not None and len(shown.search) > 1:
        parts.append(f"{_ORDINALS[k]} try" if k < len(_ORDINALS) else f"try {k + 1:,}")
    return "  ·  ".join(parts)


def input_label(frame: Frame, shown: Presentation) -> str:
    """Plain text: “B”, or "point 110"."""
    if shown.name:
        return (
            f"“{shown.name if len(shown.name) <= _LONGEST_NAME else shown.name[: _LONGEST_NAME - 1] + '…'}”"
        )
    if shown.source is None:
        return "the probe"
    noun = frame.data.noun
    return f"{noun} {shown.source + 1:,}" if shown.source < frame.data.rows else f"the extra {noun}"


def describe_input(frame: Frame, source: int) -> str:
    """Plain text: who an input is and where it stands, and for a point its values."""
    data, label, values = frame.data, int(frame.labels[source]), frame.experiment.inputs[source]
    title = f"{data.noun.capitalize()} {source + 1:,}" if source < data.rows else f"Extra {data.noun}"
    names = title, frame.experiment.input_name(source), data.class_name(source) if source < data.rows else ""
    outcome = f"category {label + 1}" if label >= 0 else NO_CATEGORY[label]
    numbers = (
        "" if data.is_patterns else f"\n({', '.join(map(exact, values[:8]))}{', …' * (len(values) > 8)})"
    )
    return f"{', '.join(filter(None, names))}: {outcome}{numbers}"


def _input(frame: Frame, shown: Presentation, capital: bool = False) -> str:
    label = html.escape(input_label(frame, shown), quote=False)
    return label[0].upper() + label[1:] if capital else label


def _vigilance(frame: Frame) -> str:
    return f"vigilance <b>{vigilance_text(frame.rho)}</b>"


def _ready(frame: Frame) -> str:
    data = frame.data
    if not len(frame.experiment.inputs):
        return "Draw a pattern to begin." if data.is_patterns else "Click the canvas to add points."
    if note := frame.experiment.note:
        return f"{html.escape(note, quote=False)} Press <b>Play</b>."
    rows = counted(data.rows, data.noun)
    return f"The network has learned nothing yet. <b>Play</b> presents the {rows} at {_vigilance(frame)}."


def _finish(frame: Frame) -> str:
    run, epochs = frame.run, frame.run.epochs
    result = f"<b>{counted(frame.network.count, 'category')}</b> at {_vigilance(frame)}"
    if unplaced := np.count_nonzero(run.labels < 0):
        result += f"; {counted(int(unplaced), frame.data.noun)} got none"
    if not run.stable:
        return f"Stopped after {counted(epochs, 'epoch')}, with the weights still changing: {result}."
    limit = f"no weight by more than {frame.model.drift:f}" if frame.model.drift else "no weights"
    since = f"after epoch {epochs - 1}" if epochs > 1 else "from the start"
    return f"<b>Stable</b> {since}: epoch {epochs} changed {limit}. {result}."


def _present(frame: Frame, shown: Presentation) -> str:
    name = _input(frame, shown, capital=True)
    if shown.search.winner == BLANK:
        emptiness = "has no pixels on" if frame.data.is_patterns else "is all zeros"
        return f"{name} {emptiness}, so there is nothing to match. Skipped."
    if shown.search.winner == OUT_OF_RANGE:
        return f"{name} lies outside the data's range, which this coding cannot hold. Skipped."
    coding = "gains its complement in F0 and rises" if frame.model.complement_coded else "enters F0 and rises"
    size = f"|{frame.model.symbols.input}| = <b>{shown.I.sum():.4g}</b>"
    return f"{name} {coding} to F1, with {size}. Gain control is on, so F1 copies it."


def _choose(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    search, symbol = shown.search, frame.model.symbols.choice
    standing = np.ones(len(frame.choices), bool)
    standing[frame.inhibited] = standing[attempt.category] = False
    is_new = attempt.verdict is Verdict.NEW
    winner = "The uncommitted node" if is_new else f"Category {attempt.category + 1}"
    if not standing.any():
        if is_new:
            reason = "Every category has been reset" if search.count else "There is no category yet"
            return f"{reason}, so the uncommitted node, {attempt.category + 1}, becomes active."
        value = f"{symbol} = <b>{attempt.choice:.2f}</b>"
        when = "left" if frame.step.attempt else "so far"
        return f"{winner} wins with {value}: it is the only category {when}."
    j = int(np.flatnonzero(standing & (frame.choices >= frame.choices[standing].max() - TOLERANCE))[0])
    rival = "the uncommitted node" if j == search.count else f"category {j + 1}"
    ours, theirs = told_apart(attempt.choice, float(search.T[j]))
    if ours == theirs:
        return f"{winner} ties with {rival} at {symbol} = <b>{ours}</b>, and wins as the lower number."
    among = "of those left" if frame.step.attempt else "in F2"
    values = f"{symbol} = <b>{ours}</b> against <b>{theirs}</b>"
    return f"{winner} is the most active {among}, with {values} for {rival}."


def _expect(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    sender = f"Category {attempt.category + 1} sends its template"
    size = frame.model.size_text(template(shown.before, attempt.category))
    if attempt.verdict is Verdict.NEW:
        sender, size = "The uncommitted node sends its weights", "all 1"
    return (
        f"{sender} (<b>{size}</b>) down to F1. Gain control turns off, so F1 will keep only what both have."
    )


def _expected(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    assert frame.comparison
    subject = "The uncommitted node" if attempt.verdict is Verdict.NEW else f"Category {attempt.category + 1}"
    return f"{subject} {frame.comparison.clause} {_input(frame, shown)}"


def _match(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    match = f"<b>{match_text(attempt.match, frame.rho)}</b>"
    return (
        f"{_expected(frame, shown, attempt)}: the match is {match}, to be tested against {_vigilance(frame)}."
    )


def _reset(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    if frame.resets_many:
        resets = shown.search.resets
        best = match_text(float(shown.search.M[resets].max()), frame.rho)
        return (
            f"<reset>{len(resets):,} resets</reset>: category {attempt.category + 1} and the next "
            f"{len(resets) - 1:,} in turn. Their best match, <b>{best}</b>, is below {_vigilance(frame)}."
        )
    return (
        f"{_expected(frame, shown, attempt)}: the match, <b>{match_text(attempt.match, frame.rho)}</b>, "
        f"is below {_vigilance(frame)}, so it is <reset>reset</reset> and the search moves on."
    )


def _resonate(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    j, name = attempt.category + 1, _input(frame, shown)
    if attempt.verdict is Verdict.NEW:
        return (
            "An uncommitted node matches any input, so it <resonance>resonates</resonance> "
            f"with {name} and becomes category {j}."
        )
    relation = "above" if attempt.match > frame.rho + TOLERANCE else "equal to"
    outcome = f": the probe belongs to category {j}" if shown.is_probe else ""
    return (
        f"Category {j} matches {name} at <b>{match_text(attempt.match, frame.rho)}</b>, {relation} "
        f"{_vigilance(frame)}, so it <resonance>resonates</resonance>{outcome}."
    )


def _learn(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    j, name = attempt.category, _input(frame, shown)
    before, after = template(shown.before, j), template(shown.after, j)
    if frame.run.record.events[frame.index] == CREATED:
        how = "a copy of" if np.array_equal(after, shown.I) else "part of the way from all 1 to"
        size = frame.model.size_text(after)
        return f"<b>New category {j + 1}</b> learns: its template is now {how} {name} (<b>{size}</b>)."
    if frame.learner is None:
        return f"Category {j + 1} takes {name}, which has all that its template expects: no weight changes."
    return f"Category {j + 1} learns {name}: {frame.model.learning_text(before, after)}."


def _no_fit(frame: Frame, shown: Presentation) -> str:
    search = shown.search
    assert search.winner == NO_WINNER
    if not shown.is_probe:
        all_reset = f"all {search.count:,} categories were" if search.count > 1 else "the only category was"
        return f"<b>Network full</b>: {all_reset} <reset>reset</reset> and none is free. Nothing was learned."
    if not search.count:
        return "<b>No category fits</b>: the network has learned nothing yet."
    j = int(search.M.argmax())
    best = match_text(float(search.M[j]), frame.rho)
    passing = np.floor((search.M[j] + TOLERANCE) * 1000) / 1000
    remedy = (
        f"it would pass at ρ ≤ {vigilance_text(passing)}" if passing >= 0 else "no vigilance would pass it"
    )
    return f"<b>No category fits.</b> The best match is category {j + 1} at <b>{best}</b>; {remedy}."
