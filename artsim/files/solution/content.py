"""The content of a worked solution, for every format. Categories count from 0 here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Floats, Ints
from artsim.core.progress import Progress, part_of
from artsim.core.search import Verdict
from artsim.files.solution.arithmetic import in_one_line
from artsim.files.solution.request import Request
from artsim.files.solution.vectors import decimal
from artsim.narration import naming, narrate, plain
from artsim.narration.weight_text import weight_fraction
from artsim.narration.wording import wording_of
from artsim.narration.wording.latex import Formulas
from artsim.sim import navigation
from artsim.sim.frame import Frame, weight_rows
from artsim.sim.gauge import vigilance_test
from artsim.sim.presentation import Presentation
from artsim.sim.run import Run

# A network up to this size is shown whole at each change.
_MOST_WHOLE_ROWS = 8
_MOST_WHOLE_WEIGHTS = 200
_LARGEST_DENOMINATOR = 10**6
_MOST_BLANK_TESTS = 5
_WEIGHT_IN_SENTENCE = re.compile(r"<b>([\d.]+)/([\d.]+)</b>")  # a user's text there stands in quotes
_VERDICTS = {
    Verdict.RESET: "reset",
    Verdict.RESONATE: "resonance",
    Verdict.JOIN: "joins its cluster",
    Verdict.NEW: "new category",
}


def with_lowest_terms(written: str | None, value: float) -> str:
    """A fraction as the model writes it, and then in lowest terms: "1/3.5 = 2/7"."""
    if not written or "/" not in written:
        return written or ""
    lowest = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    is_exact = abs(float(lowest) - value) <= 1e-14 * value
    return f"{written} = {lowest}" if is_exact and str(lowest) != written else written


class Weights(NamedTuple):
    categories: Ints
    top_down: Floats
    bottom_up: Floats

    @classmethod
    def of(cls, frame: Frame, categories: Ints) -> "Weights":
        top_down = weight_rows(frame.network, categories)
        return cls(categories, top_down, weight_rows(frame.network, categories, bottom_up=True))


@dataclass(frozen=True, eq=False)
class Step:
    """One presentation, seen from its last frame."""

    frame: Frame
    shown: Presentation
    solution: "Solution"

    @property
    def epoch(self) -> int:
        return self.frame.run.locate(self.frame.index)[0]

    @property
    def row(self) -> int | None:
        """Its number, or None for an input that is no row of the data."""
        source = self.shown.source
        return None if source is None else self.frame.experiment.input_number(source)

    @property
    def class_name(self) -> str:
        return naming.class_name(self.frame, self.shown.label)

    @property
    def activations(self) -> Floats:
        return self.frame.choices

    def activation_fraction(self, j: int) -> str:
        written = wording_of(self.frame.model).choice_text(self.shown.a, self.shown.column(j))
        return with_lowest_terms(written, self.activations[j])

    def _formulas(self, j: int) -> Formulas:
        return wording_of(self.frame.model).formulas(self.shown.a, self.shown.column(j))

    def activation_working(self, j: int) -> str:
        """The choice formula with its numbers filled in."""
        exact = self.activation_fraction(j) if self.solution.request.fractions else ""
        return exact or in_one_line(self._formulas(j).choice.filled)

    def test_working(self, k: int) -> str:
        """The test, after the match formula with its numbers filled in."""
        if self.frame.model.needs_bits:
            return self.test(k)
        filled = in_one_line(self._formulas(self.shown.search[k].category).match.filled)
        return " = ".join(filter(None, (filled, self.test(k))))

    def test(self, k: int) -> str:
        """Such as "3/5 = 0.60 < 0.70", with the fraction where the match is a ratio of counts."""
        shown = self.shown
        model = self.frame.model
        rho = self.frame.rho
        inequality = " ".join(vigilance_test(shown.search, k, rho))
        if not model.needs_bits:
            return inequality
        words = wording_of(model).match_words(shown.a, shown.column(shown.search[k].category), rho)
        return f"{'/'.join(words.fraction or ())} = {inequality}"

    def verdict(self, k: int) -> str:
        j, _, _, verdict = self.shown.search[k]
        if verdict is Verdict.WRONG_CLASS:
            return f"reset: predicts {naming.prediction_name(self.frame, self.shown.before, j)}"
        return _VERDICTS[verdict]

    @property
    def ending(self) -> str:
        sentence = narrate(self.frame)
        if not self.solution.request.fractions:
            sentence = _WEIGHT_IN_SENTENCE.sub(
                lambda terms: decimal(float(terms[1]) / float(terms[2])), sentence
            )
        return plain(sentence)

    @property
    def weights(self) -> Weights:
        """Afterwards: every row of a small network, and of a large one the row that changed."""
        changed = [] if self.frame.learner is None else [self.frame.learner]
        is_whole = self.solution.is_small
        rows = np.arange(self.frame.network.count) if is_whole else np.array(changed, int)
        return Weights.of(self.frame, rows)


@dataclass(frozen=True, eq=False)
class Solution:
    run: Run
    progress: Progress
    request: Request
    version: int = 0  # from 1, among several of one problem

    @cached_property
    def end(self) -> Frame:
        return navigation.frame_at(self.run, len(self.run))

    @cached_property
    def start(self) -> Frame:
        return navigation.start(self.end)

    @property
    def starting_nodes(self) -> int:
        """The given categories, and the uncommitted node if it has weights."""
        return self.start.nodes if self.start.model.has_uncommitted_weights else self.start.network.count

    @property
    def parameters(self) -> dict[str, str]:
        given = self.run.experiment.model.parameters.in_use()
        return {
            name: str(value).lower() if value is None or isinstance(value, bool) else str(value)
            for name, value in given.items()
        }

    def weight_fraction(self, weight: float) -> str:
        """A bottom-up weight as a fraction and in lowest terms, or "" where it is written as a decimal."""
        is_fraction = self.request.fractions and weight != round(weight)
        written = weight_fraction(self.end.model, weight) if is_fraction else None
        return with_lowest_terms(written, weight)

    @property
    def steps_asked(self) -> int:
        """How many steps an exercise spells out. To list all would tell when the network is stable."""
        experiment = self.run.experiment
        last = [
            events[-1].epoch
            for events in (experiment.inserted_inputs, experiment.vigilance_changes)
            if events
        ]
        epochs = max(experiment.epochs or 1, max(last, default=0) + 1)
        return self.run.epoch_starts[min(epochs, self.run.epochs)]

    @cached_property
    def blank_tests(self) -> int:
        """The lines that an exercise leaves for each search: as many as the problem could need."""
        start = self.run.network_after(0)
        return min(start.count + self.steps_asked, start.model.parameters.capacity, _MOST_BLANK_TESTS)

    @cached_property
    def is_small(self) -> bool:
        count = self.end.network.count
        return count <= _MOST_WHOLE_ROWS and count * self.end.model.components <= _MOST_WHOLE_WEIGHTS

    def without_progress(self) -> "Solution":
        """For a quick second pass over the steps, which can still be cancelled."""
        return replace(self, progress=part_of(self.progress, 0, 0))

    def steps(self, most: int) -> Iterator[Step]:
        total = min(most, len(self.run))
        for index in range(total):
            frame = navigation.frame_at(self.run, index, navigation.LAST)
            assert frame.presentation
            yield Step(frame, frame.presentation, self)
            self.progress((index + 1) / total)

    @property
    def result(self) -> str:
        return plain(narrate(self.end))

    def prediction(self, j: int) -> str:
        """The class that a category has learned from its teacher."""
        return naming.prediction_name(self.end, self.end.network, j) if self.end.model.teacher else ""
