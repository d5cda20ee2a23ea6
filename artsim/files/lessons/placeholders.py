"""The numbers in a step's text, which the engine computes. A name is looked up, and never evaluated."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from artsim.core.engine import is_compiled
from artsim.core.numbers import exact, vigilance_text
from artsim.core.supervision import supervised
from artsim.files.lessons.lesson import Step
from artsim.files.lessons.markdown import FORMULA, escaped
from artsim.narration.naming import input_label
from artsim.sim.frame import Frame
from artsim.sim.run import Run
from artsim.sim.scoring import Score

PENDING = "…"
NOTHING = "–"

# The weight reads that take a few hundredths of a second. Beyond that, test rows are sampled.
_INTERPRETED_WORK = 60_000
_COMPILED_WORK = 100_000_000
_FEWEST_SAMPLED = 30
_MOST_SCORES = 6

_accuracies: WeakKeyDictionary[Run, str | None] = WeakKeyDictionary()


def _accuracy(run: Run) -> str | None:
    if run not in _accuracies:
        _accuracies[run] = _measured_accuracy(run)
    return _accuracies[run]


def _measured_accuracy(run: Run) -> str | None:
    test = run.experiment.test
    if test is None or not run.network.model.teacher:
        return None
    network = supervised(run.network)
    budget = _COMPILED_WORK if is_compiled(network.model) else _INTERPRETED_WORK
    size = max(_FEWEST_SAMPLED, budget // network.model.work(network.count))
    sample = test.subset(np.random.default_rng(0).permutation(test.rows)[:size])
    accuracy = Score(sample, network.outputs, network.predict(sample.values, None)).accuracy
    return None if accuracy is None else f"{'about ' * (size < test.rows)}{accuracy:.0%}"


def _winner(frame: Frame) -> int | None:
    winner = frame.presentation.search.winner if frame.presentation else -1
    return winner + 1 if winner >= 0 else None


def _scores(frame: Frame) -> str | None:
    *others, last = [f"{value:.2f}" for value in frame.choices[:_MOST_SCORES]] or [""]
    last = "so on" if len(frame.choices) >= _MOST_SCORES else last
    return f"{', '.join(others)} and {last}" if others else last or None


def _parameter(frame: Frame, name: str) -> str | None:
    value = frame.model.parameters.in_use().get(name)
    return None if value is None else exact(value)


def _last_epoch_with_a_change(run: Run) -> int | None:
    return run.locate(int(run.changes[-1]))[0] + 1 if len(run.changes) else None


class Placeholder(NamedTuple):
    meaning: str
    value: Callable[[Frame], int | str | None]  # of the step's first frame. None: there is no such number


PLACEHOLDERS = {
    "model": Placeholder("The model", lambda frame: frame.model.title),
    "inputs": Placeholder("Training rows", lambda frame: frame.data.rows),
    "features": Placeholder("Their length", lambda frame: frame.data.features),
    "tests": Placeholder(
        "Test rows", lambda frame: frame.experiment.test.rows if frame.experiment.test else None
    ),
    "categories": Placeholder("Categories in the end", lambda frame: frame.run.network.count),
    "epochs": Placeholder("Epochs in all", lambda frame: frame.run.epochs),
    "last_change": Placeholder(
        "The last epoch with a change", lambda frame: _last_epoch_with_a_change(frame.run)
    ),
    "accuracy": Placeholder("Accuracy on the test rows", lambda frame: _accuracy(frame.run)),
    "rho": Placeholder("Vigilance", lambda frame: vigilance_text(frame.rho)),
    "so_far": Placeholder("Categories so far", lambda frame: frame.network.count),
    "input": Placeholder(
        "This input", lambda frame: input_label(frame, frame.presentation) if frame.presentation else None
    ),
    "active": Placeholder(
        "The active category", lambda frame: None if frame.active is None else frame.active + 1
    ),
    "match": Placeholder("Its match", lambda frame: frame.gauge.match_text or None),
    "resets": Placeholder(
        "This input's resets",
        lambda frame: len(frame.presentation.search.resets) if frame.presentation else None,
    ),
    "winner": Placeholder("The category that takes it", _winner),
    "scores": Placeholder("The choice values", _scores),
    "alpha": Placeholder("The choice parameter α", lambda frame: _parameter(frame, "alpha")),
    "beta": Placeholder("The learning rate β", lambda frame: _parameter(frame, "beta")),
}
_PLACEHOLDER = re.compile(rf"\{{({'|'.join(PLACEHOLDERS)})\}}")
# In a formula, braces after a command, another argument, ^ or _ are LaTeX's: \text{match}.
_IN_FORMULA = re.compile(rf"(?<![A-Za-z}}^_]){_PLACEHOLDER.pattern}")
_FORMULA_OR_PLACEHOLDER = re.compile(rf"{_PLACEHOLDER.pattern}|\\.|{FORMULA.pattern}", re.DOTALL)


def text_of(step: Step, run: Run | None) -> str:
    """Markdown, whatever the file had. Braces around anything else stay as they are."""
    frame = cache(step.start.frame_in)

    def value(name: str) -> str:
        if step.experiment is None:
            return NOTHING
        if run is None or not len(run):
            return PENDING
        found = PLACEHOLDERS[name].value(frame(run))
        return NOTHING if found is None else found if isinstance(found, str) else f"{found:,}"

    def in_formula(found: re.Match[str]) -> str:
        return "\\text{" + re.sub(r"[\\{}$]", "", value(found[1])) + "}"

    def filled(found: re.Match[str]) -> str:
        return escaped(value(found[1])) if found[1] else _IN_FORMULA.sub(in_formula, found[0])

    return _FORMULA_OR_PLACEHOLDER.sub(filled, markdown_of(step))


def markdown_of(step: Step) -> str:
    """With its placeholders."""
    if step.is_markdown:
        return step.text
    return escaped(step.text).replace("{last\\_change}", "{last_change}").replace("{so\\_far}", "{so_far}")
