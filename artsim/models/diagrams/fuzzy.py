"""Fuzzy ART: the textbook's diagram with graded activity, and the minimum in place of the 2/3 rule."""

import numpy as np

from artsim.core.diagram.architecture import architecture_of
from artsim.core.diagram.figures import Words
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import Sum
from artsim.core.numbers import short
from artsim.models.diagrams.textbook import MOST_TERMS, TextbookArchitecture
from artsim.models.display.intersection import FuzzyDisplay
from artsim.models.fuzzy_art import FuzzyArt


@architecture_of.register(FuzzyArt)
class FuzzyArchitecture(TextbookArchitecture[FuzzyDisplay]):
    choice_rule = ("the largest share wins", "largest wins")
    f1_rule = "minimum"
    f1_explanation = (
        "Each neuron of F1 has two bars: its input, and the active category's weight. It takes the lower. "
        "While no category is active, gain control stands in for the weight."
    )

    def f1_note(self, m: Moment) -> Words:
        if m.comparison and m.comparison.unmatched.any():
            return "orange is lost"
        return "the lower passes", "lower passes"

    def sum(self, m: Moment, row: int, total: str) -> Sum:
        I = self.input(m)
        w = m.top_down[row]
        if m.nodes[row] == m.active and m.a is not None and m.column is not None:
            w = self.display.expectation(m.a, m.column)
        shared = np.minimum(I, w)
        terms = tuple(short(term, 2) for term in shared) if len(I) <= MOST_TERMS else ()
        divisor = short(self.display.model.alpha + w.sum(), 2)
        return Sum(total, terms, divisor, f"{short(shared.sum(), 2)} / {divisor}", added=1.0)

    def tags(self, m: Moment, row: int) -> tuple[str, ...]:
        return tuple(f"∧ {weight:.2f}" for weight in m.top_down[row].tolist())
