"""Why an input went to its category, and at which vigilance each verdict would change."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from artsim.analysis.costs import Cost, costliest
from artsim.analysis.decimals import MOST_PLACES, lowest_vigilance
from artsim.core.arrays import Ints
from artsim.core.choosing import TOLERANCE, outranks, passes
from artsim.core.model import AnyModel
from artsim.core.numbers import format_distinct, vigilance_text
from artsim.core.search import Search, Verdict
from artsim.narration import naming
from artsim.narration.phrases import JOINS, RESET, RESONATES, escaped, input_name
from artsim.narration.wording import wording_of
from artsim.sim.feature_names import are_worth_naming
from artsim.sim.frame import Frame
from artsim.sim.gauge import read_gauge
from artsim.sim.presentation import Presentation
from artsim.sim.steps import MOST_RESETS_SHOWN, Phase

_WORDS = {
    Verdict.RESET: "reset",
    Verdict.WRONG_CLASS: "wrong class",
    Verdict.RESONATE: "resonance",
    Verdict.JOIN: "join",
    Verdict.NEW: "new category",
}
_NEVER = "never", None
_FEW_CANDIDATES = 8
_NEAREST = 3


class Candidate(NamedTuple):
    category: int
    is_new: bool  # the uncommitted node
    choice: float
    match: float
    verdict: str
    passed: bool  # it took the input; if it was not tested, it would pass vigilance
    tested: bool
    flip_text: str
    flip_rho: float | None  # a vigilance at which its test ends the other way, given these weights
    step: int | None  # the step that shows its verdict


class Candidates:
    """The nodes that a frame's search tried, followed by the others in the order of their choice."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._shown = frame.presentation

    @cached_property
    def nodes(self) -> Ints:
        if not self._shown or not len(self._shown.search.T):
            return np.zeros(0, int)
        search = self._shown.search
        waiting = search.ranking
        new = search.count
        if len(search.T) > new:
            ahead = outranks(search.T[waiting], waiting, search.T[new], new).sum()
            waiting = np.insert(waiting, ahead if search.rules.competes else new, new)
        return np.append(search.tested, waiting[~np.isin(waiting, search.tested)])

    @cached_property
    def rivals(self) -> Ints:
        """The places of the categories that did not take the input, the best match first."""
        if not self._shown:
            return np.zeros(0, int)
        search = self._shown.search
        places = np.flatnonzero((self.nodes != search.winner) & (self.nodes < search.count))
        return places[np.argsort(-search.levels[self.nodes[places]], kind="stable")]

    @cached_property
    def nearest(self) -> Ints:
        """Of many candidates, the places of the nearest rivals and of those that the animation shows."""
        if len(self) <= _FEW_CANDIDATES or not self._shown:
            return np.arange(len(self))
        search = self._shown.search
        first = 0 if len(search.resets) <= MOST_RESETS_SHOWN else len(search.resets)
        active = [] if self._frame.step.attempt is None else [self._frame.step.attempt]
        return np.unique([*range(first, len(search)), *active, *self.rivals[:_NEAREST]])

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, k: int) -> Candidate:
        j = int(self.nodes[k])
        k = k % len(self)
        assert self._shown
        search = self._shown.search
        tested = k < len(search)
        is_new = j == search.count
        if tested:
            verdict = search[k].verdict
            words = _WORDS[verdict]
            passed = k >= len(search.resets)
            passes_test = verdict not in (Verdict.RESET, Verdict.JOIN)
        else:
            passed = passes_test = is_new or bool(passes(search.levels[j], search.level_after(k)))
            words = "would pass" if passed else "would fail"
            if passed and not passes(search.levels[j], search.rules.rho_learn):
                passes_test = False
                words = "would join"
        flip = _NEVER if is_new else self._flip(search, k, passes_test)
        step = verdict_step(self._shown, k) if tested else None
        return Candidate(
            j, is_new, float(search.T[j]), float(search.M[j]), words, passed, tested, *flip, step
        )

    def _flip(self, search: Search, k: int, passes_test: bool) -> tuple[str, float | None]:
        M = float(search.M[self.nodes[k]])
        raised_by = search.tracking_resets(k)
        if self._frame.probed and search.rules.rho == -np.inf and self._frame.model.teacher:
            return _NEVER
        if passes_test:  # the baseline must also exceed the matches that raised vigilance
            return _above(max([M, *search.M[raised_by]]), search.rules.strict)
        return _NEVER if len(raised_by) else _at_most(M, self._frame.model)


def _at_most(M: float, model: AnyModel) -> tuple[str, float | None]:
    """Thresholds are rounded to the side on which they are true."""
    scale = 10 ** _places(M)
    rho = math.floor(M * (1 + TOLERANCE / 2) * scale) / scale
    if model.parameters.strict:
        below = math.floor((M - 2 * TOLERANCE) * scale) / scale
        return _NEVER if below < lowest_vigilance(model) else (f"ρ < {vigilance_text(rho)}", below)
    if rho <= 0 and (M < -TOLERANCE or lowest_vigilance(model)):
        return _NEVER
    return f"ρ ≤ {vigilance_text(max(rho, 0.0))}", max(rho, 0.0)


def _above(M: float, strict: bool) -> tuple[str, float | None]:
    if M >= 1 - 2 * TOLERANCE and not strict:
        return _NEVER
    scale = 10 ** _places(M)
    stated = math.ceil(M * (1 - TOLERANCE / 2) * scale)
    if strict:
        return f"ρ ≥ {vigilance_text(stated / scale)}", stated / scale
    beyond = math.floor((M + 2 * TOLERANCE) * scale) + 1
    return f"ρ > {vigilance_text(stated / scale)}", beyond / scale


def _places(M: float) -> int:
    """At least three places, and enough to distinguish a match from 0 and 1."""
    room = min(M, 1 - M)
    return min(max(3, math.ceil(-math.log10(room) + 0.01)), MOST_PLACES) if room > TOLERANCE else 3


def verdict_step(shown: Presentation, attempt: int) -> int:
    """The step that shows an attempt's verdict. Without such an attempt, the last step."""
    for number, step in enumerate(shown.steps):
        is_verdict = step.phase in (Phase.RESET, Phase.RESONATE)
        if is_verdict and (attempt == step.attempt or attempt < step.inhibited):
            return number
    return len(shown.steps) - 1


def costs_of(frame: Frame, j: int, most: int = 2) -> list[Cost]:
    """The features that cost category `j` its match in the frame's search."""
    shown = frame.presentation
    if not shown or j >= shown.search.count or not len(shown.search.T) or not are_worth_naming(frame.data):
        return []
    return costliest(frame.model, frame.data, shown.values, shown.column(j), most)


def costs_in_words(frame: Frame, j: int, most: int = 2) -> str:
    """A sentence, or "" if no feature is to blame."""
    costs = costs_of(frame, j, most)
    texts = (
        f"<b>{escaped(cost.name.name)}</b>{escaped(cost.text.removeprefix(cost.name.name))}" for cost in costs
    )
    return f"What costs most: {', then '.join(texts)}." if costs else ""


def why_not(frame: Frame, j: int) -> str:
    """A sentence on what happened to category `j` in the frame's search."""
    shown = frame.presentation
    subject = f"Category {j + 1}"
    if not shown:
        return f"Go to a {frame.data.noun} to see how category {j + 1} fared in its search."
    search = shown.search
    name = input_name(frame, shown)
    if j == search.winner and search.is_new:
        return f"{subject} <b>won</b>: it was made for {name}, which no earlier category took."
    if j >= search.count:
        return f"{subject} <b>did not exist yet</b> when {name} came."
    if not len(search.T):
        return f"{subject} was never asked: {name} was skipped ({naming.NO_CATEGORY[search.winner]})."

    candidates = Candidates(frame)
    k = int(np.flatnonzero(candidates.nodes == j)[-1])
    candidate = candidates[k]
    gauge = read_gauge(frame.rho, search, k, candidate.category)
    test = f"<b>{gauge.match_text}</b> at vigilance <b>{gauge.rho_text}</b>"
    if j == search.joined:
        return (
            f"{subject} matches {name} with {test}. That passes only the lower vigilance, "
            f"<b>{gauge.low_text}</b>, so the input {JOINS} its cluster."
        )
    if j == search.winner:
        return f"{subject} <b>won</b>: it matches {name} with {test}, so it {RESONATES}."
    if j in search.wrong:
        predicted = escaped(naming.quoted(naming.prediction_name(frame, shown.before, j)))
        return (
            f"{subject} has the <reset>wrong class</reset>: it matches with {test}, but predicts {predicted}."
        )
    if candidate.tested:
        demand = wording_of(frame.model).match_words(shown.a, shown.column(j), gauge.least).demand.full
        test = (
            test
            if gauge.low is None
            else f"<b>{gauge.match_text}</b> at lower vigilance <b>{gauge.low_text}</b>"
        )
        return f"{subject} was {RESET}: its match is {test} ({demand})."
    prospect = f"It would have {'passed' if candidate.passed else 'failed anyway'}, with a match of {test}."
    if search.winner < 0:
        return f"{subject} was <b>never tried</b>: the search ended before its turn. {prospect}"
    return f"{subject} <b>lost the competition</b>: {_why_it_lost(frame, search, j)}. {prospect}"


def _why_it_lost(frame: Frame, search: Search, j: int) -> str:
    J = search.winner if search.joined is None else search.joined
    symbol = frame.display.symbols.choice
    rival = "the uncommitted node" if J == search.count else f"category {J + 1}"
    ours, theirs = format_distinct(float(search.T[j]), float(search.T[J]))
    if J == search.count and not search.rules.competes:
        return f"the search went on to {rival} without trying it"
    if ours == theirs and J < j:
        return f"it ties with {rival} at {symbol} = <b>{ours}</b>, and the lower number goes first"
    if search.T[j] >= search.T[J]:
        return f"the dynamics of F2 chose {rival} first"
    return f"it has {symbol} = <b>{ours}</b> against <b>{theirs}</b> for {rival}"


def presentation_of(frame: Frame, source: int) -> int:
    """An input's latest presentation up to the frame, or else its first; -1 if the run has none."""
    run = frame.run
    experiment = frame.experiment
    now = run.locate(frame.index)[0]
    extra = source - experiment.data.rows
    epochs = [experiment.inserted_inputs[extra].epoch] if extra >= 0 else [max(now - 1, 0), now]
    indices = [
        run.epoch_starts[epoch] + int(np.argmax(experiment.schedule(epoch) == source))
        for epoch in epochs
        if epoch < run.epochs
    ]
    return max((index for index in indices if index <= frame.index), default=min(indices, default=-1))
