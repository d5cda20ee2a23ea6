"""The phases of a presentation, from present to learn."""

import numpy as np

from artsim.core.choosing import BLANK, OUT_OF_RANGE, TOLERANCE, UNLABELLED
from artsim.core.numbers import format_distinct, match_text
from artsim.core.search import Attempt, Verdict
from artsim.narration.phrases import (
    JOINS,
    RESET,
    RESONATES,
    answer,
    cluster,
    falls_short,
    input_name,
    lower_vigilance,
    match_words,
    node,
    prediction,
    taught,
    vigilance,
)
from artsim.narration.wording import wording_of
from artsim.sim.frame import Frame
from artsim.sim.presentation import Presentation


def present(frame: Frame, shown: Presentation) -> str:
    name = input_name(frame, shown, capital=True)
    outcome = shown.search.winner
    if outcome == BLANK:
        emptiness = "has no pixels on" if frame.data.is_patterns else "is all zeros"
        return f"{name} {emptiness}, so there is nothing to match. Skipped."
    if outcome == OUT_OF_RANGE:
        return f"{name} lies outside the data's range, which this coding cannot hold. Skipped."
    if outcome == UNLABELLED:
        return f"{name} has no class, so it is not learned. The network's answer is {answer(frame, shown)}."
    if frame.model.teacher and not shown.is_probe:
        name += f", taught as {taught(frame, shown)},"
    return f"{name} {wording_of(frame.model).present_clause(shown.a)}."


def choose(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    search = shown.search
    symbol = frame.display.symbols.choice
    winner = node(attempt)
    remaining = np.arange(len(frame.choices)) != attempt.category
    remaining[frame.inhibited] = False
    if attempt.verdict is Verdict.NEW:
        takes_over = f"the uncommitted node, {attempt.category + 1}, becomes active."
        if not remaining.any():
            reason = "Every category has been reset" if search.count else "There is no category yet"
            return f"{reason}, so {takes_over}"
        if frame.step.attempt and search.rules.tests_best_only:
            return f"Choice is match in this model, so no other category can do better: {takes_over}"
    if not remaining.any():
        when = "left" if frame.step.attempt else "so far"
        return f"{winner} wins with {symbol} = <b>{attempt.choice:.2f}</b>: it is the only category {when}."
    j = int(np.flatnonzero(remaining & (frame.choices >= frame.choices[remaining].max() - TOLERANCE))[0])
    rival = "the uncommitted node" if j == search.count else f"category {j + 1}"
    ours, theirs = format_distinct(attempt.choice, float(search.T[j]))
    if ours == theirs and attempt.category < j:
        return f"{winner} ties with {rival} at {symbol} = <b>{ours}</b>, and wins as the lower number."
    values = f"{symbol} = <b>{ours}</b> against <b>{theirs}</b> for {rival}"
    if attempt.choice <= search.T[j] or attempt.category in frame.inhibited:
        return f"{winner} wins through the dynamics of F2, although at rest it has {values}."
    return f"{winner} is the most active {'of those left' if frame.step.attempt else 'in F2'}, with {values}."


def expect(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    return f"{node(attempt)} {wording_of(frame.model).expect_clause(shown.column(attempt.category))}."


def _expected(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    words = match_words(frame)
    assert words
    return f"{node(attempt)} {words.clause} {input_name(frame, shown)}"


def match(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    test = f"to be tested against {vigilance(frame)}"
    if frame.gauge.low is not None:
        test += f" and {lower_vigilance(frame)}"
    if shown.is_probe and shown.search.rules.rho == -np.inf:
        test = "and any match will do"
    return f"{_expected(frame, shown, attempt)}: the match is <b>{frame.gauge.match_text}</b>, {test}."


def reset(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    if frame.resets_many:
        return _many_resets(frame, shown, attempt)
    M = f"<b>{frame.gauge.match_text}</b>"
    moves_on = f"so it is {RESET} and the search moves on."
    if attempt.verdict is not Verdict.WRONG_CLASS:
        fails = f"{falls_short(frame)} {lower_vigilance(frame)}"
        return f"{_expected(frame, shown, attempt)}: the match, {M}, {fails}, {moves_on}"
    predicted = prediction(frame, shown.before, attempt.category)
    fault = f"{node(attempt)} passes at {M} but predicts {predicted}, not {taught(frame, shown)}"
    if not shown.search.rules.tracks:
        return f"{fault}, {moves_on}"
    raised = frame.gauge_after.rho_text
    return f"{fault}. It is {RESET}, and match tracking moves vigilance to <b>{raised}</b>."


def _many_resets(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    resets = shown.search.resets[frame.step.attempt :]
    which = f"category {attempt.category + 1} and the next {len(resets) - 1:,} in turn"
    lead = f"<reset>{len(resets):,} resets</reset>: {which}."
    if len(shown.search.wrong):
        raised = frame.gauge_after.rho_text
        return f"{lead} Each has the wrong class or too low a match; vigilance ends at <b>{raised}</b>."
    best = match_text(float(shown.search.M[resets].max()), frame.gauge.least)
    return f"{lead} Their best match, <b>{best}</b>, {falls_short(frame)} {lower_vigilance(frame)}."


def resonate(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    j = attempt.category + 1
    name = input_name(frame, shown)
    gauge = frame.gauge
    if attempt.verdict is Verdict.JOIN:
        return _join(frame, shown, attempt)
    if attempt.verdict is Verdict.NEW:
        becomes = f"{RESONATES} with {name} and becomes category {j}"
        if frame.model.joins:
            becomes += f", the first of {cluster(shown.after, attempt.category)}"
        return f"An uncommitted node matches any input, so it {becomes}."
    lead = f"Category {j} matches {name} at <b>{gauge.match_text}</b>"
    is_equal = not gauge.is_tracked and float(gauge.match_text) == float(gauge.rho_text)
    test = f"{'equal to' if is_equal else 'above'} {vigilance(frame)}"
    if not frame.model.teacher:
        ending = f": the probe belongs to category {j}." if shown.is_probe else "."
        return f"{lead}, {test}, so it {RESONATES}{ending}"
    predicted = prediction(frame, shown.before, attempt.category)
    if not shown.is_probe:
        return f"{lead}, {test}, and rightly predicts {predicted}, so it {RESONATES}."
    if frame.model.sums_classes:
        summed = answer(frame, shown)
        return f"{lead} and stands for {predicted}. Summed over all categories, the answer is {summed}."
    return f"{lead} and {RESONATES}: the answer is {predicted}."


def _join(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    gauge = frame.gauge
    lead = f"{node(attempt)} matches {input_name(frame, shown)} at <b>{gauge.match_text}</b>"
    test = f"that passes the lower vigilance <b>{gauge.low_text}</b> but not <b>{gauge.rho_text}</b>"
    newcomer = "a new category" if shown.search.is_new else "the input"
    return f"{lead}: {test}, so {newcomer} {JOINS} {cluster(shown.before, attempt.category)}."


def learn(frame: Frame, shown: Presentation, attempt: Attempt) -> str:
    j = attempt.category
    name = input_name(frame, shown)
    if attempt.verdict is Verdict.JOIN:
        return (
            f"<b>Network full</b>: no node is free for {name}, which stays with category {j + 1} unlearned."
        )
    if frame.learner is None:
        return f"Category {j + 1} takes {name}, and has nothing to learn from it: no weight changes."
    subject = f"Category {j + 1}"
    if attempt.verdict is Verdict.NEW:
        subject = f"<b>New category {j + 1}</b>"
        if frame.model.teacher:
            subject += f", linked to {prediction(frame, shown.after, j)},"
        elif frame.model.joins:
            subject += f", in {cluster(shown.after, j)},"
    learned = shown.after.weights[:, j : j + 1]
    change = wording_of(frame.model).learning_clause(shown.a, shown.column(j), learned)
    return f"{subject} learns {name}: {change}."
