"""What a learner can be asked to predict before the next step is shown."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from artsim.core.choosing import CONFLICT
from artsim.core.numbers import counted
from artsim.core.search import Verdict
from artsim.narration import naming, narrate
from artsim.narration.phrases import JOINS, RESET, RESONATES, match_words, prediction
from artsim.narration.template_options import Option, template_options
from artsim.sim.frame import Frame
from artsim.sim.gauge import vigilance_test
from artsim.sim.presentation import Presentation
from artsim.sim.steps import Phase

Key = TypeVar("Key")

MOST_OPTIONS = 4
_USUAL_QUESTIONS = 3  # about one input
_GOLDEN_RATIO = (1 + 5**0.5) / 2
_SIGN_WORDS = {"<": "is below", "≤": "does not exceed", "≥": "reaches", ">": "exceeds"}


@dataclass(frozen=True, eq=False)
class Question:
    prompt: str  # plain text
    options: tuple[Option, ...]
    answer: int  # an index into the options
    reason: str  # with the narration's tags
    reveal_step: int  # the step of this presentation to show with the answer


def question_after(frame: Frame) -> Question | None:
    """With its options rotated, so that the right one is not always in the same place."""
    if not (question := _in_natural_order(frame)):
        return None
    frames = (replace(frame, step_number=step) for step in range(frame.step_number))
    earlier = filter(None, map(_in_natural_order, frames))
    place = _place(frame.index, [len(each.options) for each in (*earlier, question)])
    first = (question.answer - place) % len(question.options)
    return replace(question, options=question.options[first:] + question.options[:first], answer=place)


def _in_natural_order(frame: Frame) -> Question | None:
    shown = frame.presentation
    if not shown or frame.is_last_step:
        return None
    # After a reset the choice values are on show, so the next winner is no question.
    ask = {Phase.PRESENT: _winner, Phase.EXPECT: _verdict, Phase.RESET: _ending, Phase.RESONATE: _template}
    return ask[frame.phase](frame, shown) if frame.phase in ask else None


def _later(frame: Frame, steps: int) -> Frame:
    return replace(frame, step_number=frame.step_number + steps)


def _question(prompt: str, texts: dict[Key, str], right: Key, reason: str, reveal: Frame) -> Question:
    options = tuple(map(Option, texts.values()))
    return Question(prompt, options, list(texts).index(right), reason, reveal.step_number)


def _place(index: int, sizes: list[int]) -> int:
    """Where the right option of an input's last question goes. `sizes` counts each question's options.

    Steps of the golden ratio spread the places evenly, and in no cycle that a student would notice.
    """
    places: list[int] = []
    for number, size in enumerate(sizes, _USUAL_QUESTIONS * index):
        place = int(number * _GOLDEN_RATIO % 1 * size)
        places.append((place + (places[-2:] == [place, place])) % size)
    return places[-1]


def _winner(frame: Frame, shown: Presentation) -> Question | None:
    chosen = _later(frame, 1)
    T = chosen.choices
    J = chosen.active
    if J is None or len(T) < 2:
        return None
    rivals = [j for j in np.argsort(-T, kind="stable")[:MOST_OPTIONS].tolist() if j != J]
    texts = {
        j: f"Category {j + 1}" if j < shown.search.count else "The uncommitted node"
        for j in sorted([J, *rivals[: MOST_OPTIONS - 1]])
    }
    prompt = f"Which category wins the competition for {naming.input_label(frame, shown)}?"
    return _question(prompt, texts, J, narrate(chosen), chosen)


def _test(frame: Frame, shown: Presentation, k: int) -> str:
    """The vigilance test of attempt `k`."""
    match, sign, rho = vigilance_test(shown.search, k, frame.rho)
    which = "the lower vigilance" if rho == frame.gauge.low_text else "vigilance"
    return f"match <b>{match}</b> {_SIGN_WORDS[sign]} {which} <b>{rho}</b>"


def _verdict(frame: Frame, shown: Presentation) -> Question | None:
    k = frame.step.inhibited
    judged = _later(frame, 2)
    j, _, _, verdict = shown.search[k]
    is_taught = frame.model.teacher and not shown.is_probe
    may_fail = is_taught or frame.gauge.rho or shown.search.rules.strict
    if verdict is Verdict.NEW or not may_fail:
        return None
    words = match_words(judged)
    assert words
    texts = {Verdict.RESONATE: "Yes: it resonates", Verdict.RESET: "No: it is reset"}
    if is_taught:
        texts[Verdict.WRONG_CLASS] = "It passes, but has the wrong class"
    if frame.gauge.low is not None:
        texts[Verdict.JOIN] = f"Only the lower one, {frame.gauge.low_text}: a join"
    outcome = f", so it {RESONATES}" if verdict is Verdict.RESONATE else f", so it is {RESET}"
    if verdict is Verdict.WRONG_CLASS:
        outcome = f", but it predicts {prediction(frame, shown.before, j)}{outcome}"
    if verdict is Verdict.JOIN:
        outcome = f" but not <b>{frame.gauge.rho_text}</b>, so the input {JOINS} its cluster"
    lead = f"{words.ratio}: the" if words.ratio else "The"
    reason = f"{lead} {_test(frame, shown, k)}{outcome}."
    prompt = f"Will category {j + 1} pass vigilance {frame.gauge.rho_text}?"
    return _question(prompt, texts, verdict, reason, judged)


def _ending(frame: Frame, shown: Presentation) -> Question | None:
    if frame.step.attempt:
        return None
    search = shown.search
    name = naming.input_label(frame, shown)
    J = max(search.winner, -1)
    first = int(search.resets[0])
    resets = len(search.resets)
    out = frame.inhibited if frame.resets_many else [first]
    remaining = search.ranking[~np.isin(search.ranking, out)][:2].tolist()
    winner = [J] if 0 <= J < search.count else []
    categories = list(dict.fromkeys(winner + remaining))[:2]
    texts = {j: f"In category {j + 1}" for j in sorted(categories)}
    texts |= {-1: "In no category at all", search.count: f"In a new category, {search.count + 1}"}

    resets_text = f"After <reset>{counted(resets, 'reset')}</reset>"
    if resets == 2 and search[1].verdict is Verdict.RESET:
        second = f"Category {search[1].category + 1} is {RESET} too"
        resets_text = f"{second}: its {_test(frame, shown, 1)}. Then"
    if search.joined is not None:
        cluster = f"the cluster of category <b>{search.joined + 1}</b>"
        end = f"the input {JOINS} {cluster}: its {_test(frame, shown, resets)}"
    elif search.is_new:
        end = f"the uncommitted node {RESONATES} and becomes category <b>{J + 1}</b>"
    elif J >= 0:
        end = f"category <b>{J + 1}</b> {RESONATES}: its {_test(frame, shown, resets)}"
    elif search.winner == CONFLICT:
        end = "vigilance is above <b>1</b>, which no category can reach"
    else:
        end = "the search ends, as " + ("a probe makes no category" if shown.is_probe else "no node is free")
    lead = f"{len(out):,} categories are" if frame.resets_many else f"Category {first + 1} is"
    prompt = f"{lead} out. Where does {name} end up?"
    return _question(prompt, texts, J, f"{resets_text} {end}.", frame)


def _template(frame: Frame, shown: Presentation) -> Question | None:
    if frame.joined is not None:  # the category on show learns nothing
        return None
    options = template_options(frame, shown)[:MOST_OPTIONS]
    if len(options) < 2:
        return None
    learned = _later(frame, 1)
    prompt = f"What will the template of category {shown.search.winner + 1} become?"
    return Question(prompt, tuple(options), 0, narrate(learned), learned.step_number)
