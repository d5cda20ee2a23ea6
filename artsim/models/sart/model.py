"""Simplified ART's parameters and portrait."""

from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import BLANK, NO_WINNER, OUT_OF_RANGE, passes
from artsim.core.geometry import Axes, Outlines, Region
from artsim.core.kernel import Kernels
from artsim.core.model import Kinship, Model, Settling
from artsim.core.numbers import counted, match_text, over, short, vigilance_text
from artsim.core.parameters import CategoryLimit, Parameters, Vigilance
from artsim.core.portrait import Comparison, Formulas, Legend, Symbols
from artsim.core.scale import Rescaling
from artsim.models.contours import contour, rims
from artsim.models.sart.equations import Constants, activate, commit, learn, uncommitted_choice
from artsim.models.vectors import angles, lengths, with_complement


class SARTParameters(Parameters):
    rho: Annotated[Vigilance, Field(gt=0)] = 0.8
    max_categories: CategoryLimit = None
    similarity: Literal["vdm", "fuzzy"] = Field(
        "vdm",
        title="Similarity",
        description="vdm multiplies agreement in length by agreement in direction. "
        "Fuzzy multiplies the shares that input and prototype have in common.",
    )
    complement: bool = Field(
        False,
        title="Complement coding",
        description="For the fuzzy similarity: present (a, 1 − a), so that all categories have one size.",
    )

    @model_validator(mode="after")
    def _complement_only_fuzzy(self) -> Self:
        if self.complement and self.similarity != "fuzzy":
            raise ValueError("complement belongs to the similarity fuzzy.")
        return self

    def in_use(self) -> dict[str, Any]:
        return self.model_dump(exclude={"complement"} if self.similarity == "vdm" else None)

    def kept_through(self, changes: dict[str, Any]) -> dict[str, Any]:
        is_another = changes.get("similarity", self.similarity) != self.similarity
        return self.in_use() | {"complement": False} if is_another else self.in_use()


class SART(Model[SARTParameters]):
    name = "sart"
    title = "Simplified ART"
    kinship = Kinship(
        "art1",
        "One match of length and angle, so only the winner is tested. A category is the mean of its members.",
        "A reconstruction after Baraldi and Alpaydin: its formulas are not checked against their papers.",
    )
    symbols = Symbols(input="I", template="w", choice="V", operator="vs")
    top_down_legend = Legend("w", "each category's prototype, the mean of its members")
    bottom_up_legend = Legend("w", "the same weights")
    kernels = Kernels(activate, uncommitted_choice, commit, learn)
    parameter_type = SARTParameters
    tests_one = True
    settling = Settling.LABELS
    slider_range = 0.01, 0.01
    constants: Constants

    def __init__(self, parameters: SARTParameters, features: int) -> None:
        super().__init__(parameters, features)
        self.is_fuzzy = parameters.similarity == "fuzzy"
        self.constants = Constants(self.is_fuzzy)
        self.complement_coded = parameters.complement
        self.coding = "(a, 1 − a)" if self.complement_coded else "a"
        self.state_rows = self.components + 2

    def f0(self, a: Array) -> Floats:
        return with_complement(a) if self.complement_coded else a.astype(np.float64, order="C")

    def encode(self, a: Array) -> tuple[Array, Ints]:
        inputs = self.f0(a)
        marks = np.where(self._sizes(inputs), NO_WINNER, BLANK)
        if self.is_fuzzy and not self.complement_coded:
            marks[((a < 0) | (a > 1)).any(axis=-1)] = OUT_OF_RANGE
        return inputs, marks

    def rescaled(self, W: Array, change: Rescaling) -> Floats:
        change = change.with_complement() if self.complement_coded else change
        w = change.apply(W[:-2]).clip(0, 1)
        return np.vstack([w, self._sizes(w.T), W[-1]])

    def top_down(self, W: Array) -> Floats:
        return W[:-2].T

    bottom_up = top_down

    def _sizes(self, rows: Floats) -> Floats:
        return np.asarray(rows.sum(axis=-1)) if self.is_fuzzy else lengths(rows)

    def _factors(self, I: Floats, w: Floats) -> tuple[Floats, Floats]:
        """The two factors of V, for whole tables of rows."""
        I_size, w_size = (np.maximum(self._sizes(rows), 1e-300) for rows in (I, w))
        if self.is_fuzzy:
            shared = np.maximum(np.minimum(I, w).sum(axis=-1), 0)
            return shared / I_size, shared / w_size
        return np.minimum(I_size, w_size) / np.maximum(I_size, w_size), 1 - angles(I, w) / np.pi

    def compare(self, a: Array, column: Array, rho: float) -> Comparison:
        I = self.f0(a)
        w = column[:-2, 0] if column.size else I
        first, second = map(float, self._factors(I, w))
        if not column.size:
            clause = "has no prototype yet, and so fits"
        elif self.is_fuzzy:
            clause = f"shares <b>{second:.0%}</b> of itself with <b>{first:.0%}</b> of"
        else:
            clause = f"is <b>{first:.0%}</b> alike in length and <b>{180 * (1 - second):.1f}°</b> away from"
        f1, top = np.clip((np.minimum(I, w), np.maximum(I, w)), 0, 1)
        V = match_text(first * second, rho)
        return Comparison(
            f1,
            unmatched=top - f1,  # too much counts as too little does
            ratio=f"{short(first)} × {short(second)}",
            segments=None,
            matched=f"similarity {V}",
            missed=f"{short(gap)} apart" if (gap := round(float(self._sizes(np.abs(I - w))), 3)) else "",
            demand=f"needs {vigilance_text(rho)}, has {V}",
            clause=clause,
        )

    def size_text(self, vector: Floats) -> str:
        return f"{'sum' if self.is_fuzzy else 'length'} {short(float(self._sizes(vector)), 2)}"

    def present_clause(self, a: Array) -> str:
        coding = "gains its complement" if self.complement_coded else "enters F0"
        size = self.size_text(self.f0(a))
        return f"{coding} and rises to F1, with <b>{size}</b>. Every prototype is compared with it at once"

    def expect_clause(self, column: Array) -> str:
        if not column.size:
            return "has no prototype to compare"
        members, size = counted(int(column[-1, 0]), "input"), self.size_text(column[:-2, 0])
        return f"shows its prototype, the mean of <b>{members}</b>, with <b>{size}</b>"

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        if not before.size:
            return "its prototype is a copy of the input"
        count, moved = int(after[-1, 0]), float(self._sizes(np.abs(after - before)[: self.features, 0]))
        how = f"moves <b>{moved:.2g}</b>, 1/{count} of the way" if moved > 1e-12 else "stays where it is"
        return f"its prototype {how}, and is now the mean of <b>{count:,} inputs</b>"

    def vigilance_note(self, rho: float) -> str:
        return "" if self.is_fuzzy else f"up to {180 * (1 - rho):.1f}°"

    def formulas(self, a: Array, column: Array) -> Formulas:
        if not column.size:
            return Formulas("V", "M", r"w \leftarrow I")
        first, second = map(float, self._factors(self.f0(a), column[:-2, 0]))
        rule = (
            r"\frac{|I \wedge w|}{|I|} \cdot \frac{|I \wedge w|}{|w|}"
            if self.is_fuzzy
            else r"\frac{\min(\|I\|, \|w\|)}{\max(\|I\|, \|w\|)} (1 - \frac{\varphi}{\pi})"
        )
        filled = rf"{short(first)} \cdot {short(second)}"
        learning = r"w \leftarrow w + " + over("I - w", "n")
        return Formulas(f"V = {rule} = {filled}", f"M = V = {filled}", learning)

    def _passes(self, rows: Floats, w: Floats, rho: float) -> Array:
        I, marks = self.encode(rows)
        return np.asarray((marks == NO_WINNER) & passes(np.multiply(*self._factors(I, w)), rho))

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        w, rho = self.top_down(W), self.parameters.rho
        polygons = rims(lambda rows: self._passes(rows, w[:, None], rho), w[:, : self.features], axes)
        return Outlines("region", polygons, np.zeros(len(w), bool))

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Region:
        w, rho_text = column[:-2, 0], vigilance_text(rho)
        return Region(
            contour(lambda rows: self._passes(rows, w, rho), a, w[: self.features], axes),
            f"points with similarity {rho_text} or more to its mean",
            f"it {self.compare(a, column, rho).demand}",
        )
