"""A model's equations in LaTeX."""

from typing import NamedTuple


class Formula(NamedTuple):
    rule: str  # r"M = \frac{|x \wedge t|}{|x|}"
    filled: str = ""  # the same with its numbers, and without its final value: r"\frac{3}{5}"

    def __str__(self) -> str:
        return f"{self.rule} = {self.filled}" if self.filled else self.rule


class Formulas(NamedTuple):
    choice: Formula
    match: Formula
    learning: str


def latex_fraction(numerator: str, denominator: str) -> str:
    return rf"\frac{{{numerator}}}{{{denominator}}}"
