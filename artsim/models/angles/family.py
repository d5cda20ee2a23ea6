"""What the three models share: their coding, their words, and cones as categories."""

from typing import TypeVar

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import BLANK, NO_WINNER, OUT_OF_RANGE, passes
from artsim.core.geometry import Axes, Outlines, Region, in_plane
from artsim.core.model import Model, Settling
from artsim.core.numbers import counted, short, told_apart
from artsim.core.portrait import Comparison
from artsim.models.angles.coding import AngularParameters, f
from artsim.models.angles.cones import RIGHT_ANGLE, on_arc, wedges
from artsim.models.contours import contour, rims
from artsim.models.vectors import angles, directions, lengths, with_complement

P = TypeVar("P", bound=AngularParameters)


class Angular(Model[P]):
    """The kernels' row begins with I. `spare_vectors` more of its length are theirs to work in."""

    competes = True
    settling = Settling.LABELS  # a template follows its latest members, so it never comes to rest
    slider_range = 0.7, 0.005
    spare_vectors = 0

    def __init__(self, parameters: P, features: int) -> None:
        super().__init__(parameters, features)
        self.complement_coded = parameters.coding == "lifted"
        self.compares_directions = parameters.coding == "raw"
        self.coding = "N(a, 1 − a)" if self.complement_coded else "N(a)"
        self.theta = parameters.threshold(self.components)

    # Directions

    def lifted(self, a: Array) -> Floats:
        return with_complement(a) if self.complement_coded else a.astype(np.float64)

    def direction(self, a: Array) -> Floats:
        return directions(self.lifted(a))

    def signal(self, a: Array) -> Floats:
        """The direction without its noise, which is what categories are compared with."""
        return directions(f(self.direction(a), self.theta)) if self.theta else self.direction(a)

    def f0(self, a: Array) -> Floats:
        return self.signal(a)

    def encode(self, a: Array) -> tuple[Array, Ints]:
        inputs = np.zeros((len(a), self.components * (1 + self.spare_vectors)))
        inputs[:, : self.components] = self.f0(a)
        marks = np.where(inputs[:, : self.components].any(axis=1), NO_WINNER, BLANK)
        marks[(self.lifted(a) < 0).any(axis=1)] = OUT_OF_RANGE
        return inputs, marks

    def templates(self, W: Array) -> Floats:
        """A row of length 1 per category."""
        return directions(self.top_down(W))

    def reach(self, W: Array, rho: float) -> Floats:
        """The largest angle at which each category passes vigilance."""
        return np.full(W.shape[1], np.arccos(rho))

    # Words

    def compare(self, a: Array, column: Array, rho: float) -> Comparison:
        S, noise = self.signal(a), self._noise(a)
        suppressed = f", {noise} suppressed" * bool(noise)
        if not column.size:
            anything = "no direction yet", None, f"all matched{suppressed}", "", "takes any direction"
            return Comparison(S, np.zeros_like(S), *anything, "has no direction yet, and so fits")
        template = self.templates(column)[0]
        f1 = np.minimum(S, template)
        apart, allowed = self._degrees(a, column, rho)
        aim = f"points <b>{apart}°</b> away from" if float(apart) else "points straight at"
        return Comparison(
            f1,
            unmatched=S - f1,
            ratio=f"{apart}° apart",
            segments=None,
            matched=f"cosine {short(S @ template)}{suppressed}",
            missed=f"{apart}° off" if float(apart) else "",
            demand=f"allows {allowed}°, is {apart}° off",
            clause=aim + " the denoised" * bool(noise),
        )

    def _noise(self, a: Array) -> int:
        return int(np.count_nonzero(self.direction(a)) - np.count_nonzero(self.signal(a)))

    def _degrees(self, a: Array, column: Array, rho: float) -> tuple[str, str]:
        """The angle between input and template, and the largest that would pass."""
        apart, allowed = angles(self.signal(a), self.templates(column)[0]), self.reach(column, rho)[0]
        apart, allowed = np.degrees([apart, allowed]).round(5)  # the rest is rounding noise
        return told_apart(float(apart), float(allowed), 1)

    def size_text(self, vector: Floats) -> str:
        return f"length {short(float(lengths(vector)), 2)}"

    def present_clause(self, a: Array) -> str:
        scaled = f"is divided by its length, <b>{lengths(self.lifted(a)):.4g}</b>"
        if self.complement_coded:
            return f"gains its complement and {scaled}, so that its direction tells its place"
        if noise := self._noise(a):
            weak = f"<b>{counted(noise, 'component')}</b> below θ = <b>{short(self.theta)}</b>"
            return f"{scaled}, and loses {weak} as noise"
        return f"{scaled}: only its direction counts. The threshold θ = {short(self.theta)} removes nothing"

    def expect_clause(self, column: Array) -> str:
        if not column.size:
            return "has no template to send down, so F1 stays as it is"
        reach = np.degrees(self.reach(column, self.parameters.rho)[0])
        return f"sends its template down to F1: it expects a direction within <b>{reach:.1f}°</b> of its own"

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        new = self.templates(after)[0]
        old_length, new_length = (self.size_text(self.bottom_up(W).ravel()) for W in (before, after))
        if not before.size:
            return f"its weights take the input's direction, with <b>{new_length}</b>"
        turn, left = np.degrees(angles(new, np.vstack([self.templates(before), self.signal(a)])))
        moves = f"turns <b>{short(turn, 2)}°</b>" if turn >= 0.005 else "keeps its direction"
        aim = f"lies <b>{short(left, 2)}°</b> from" if left >= 0.005 else "points straight at"
        growth = f"; its weights now have <b>{new_length}</b>" * (new_length != old_length)
        return f"its template {moves} and {aim} the input{growth}"

    def vigilance_note(self, rho: float) -> str:
        return f"{np.degrees(np.arccos(rho)):.1f}°"

    # Geometry

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        templates, reach = self.templates(W), self.reach(W, self.parameters.rho)
        settled = np.zeros(len(reach), bool)
        if not self.complement_coded:
            return Outlines("cone", wedges(templates, reach, axes, self.theta), settled)

        def test(rows: Floats) -> Array:
            return self._within(rows, templates[:, None], reach[:, None])

        return Outlines("ellipse", rims(test, self.centres(templates), axes), settled)

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Region:
        template, reach = self.templates(column), self.reach(column, rho)
        if self.components == 2 and not self.complement_coded:
            polygon = wedges(template, reach, axes, self.theta)[0, 2:] * max(1.0, a.max())
        else:
            centre = self.centres(template)[0] if self.complement_coded else template[0] * lengths(a)
            polygon = contour(lambda rows: self._within(rows, template[0], reach), a, centre, axes)
        apart, allowed = self._degrees(a, column, rho)
        return Region(
            polygon,
            f"{'lifted points' if self.complement_coded else 'directions'} within {allowed}° of its template",
            f"it allows {allowed}°, the point is {apart}° away",
        )

    def _within(self, rows: Floats, templates: Floats, reach: Floats) -> Array:
        cosines = np.einsum("...i,...i", self.signal(rows), templates)
        is_held = (rows >= 0) & (rows <= 1) if self.complement_coded else rows >= 0
        return np.asarray(is_held.all(axis=-1) & passes(cosines - np.cos(reach), 0))

    def centres(self, templates: Floats) -> Floats:
        """A lifted template (p, q) stands for the point p / (p + q)."""
        p, q = np.hsplit(templates, 2)
        return np.asarray(np.divide(p, p + q, out=np.full_like(p, 0.5), where=p + q > 0))

    def guides(self, a: Array | None, axes: Axes) -> list[Floats]:
        """The unit arc, and the point's way: along its ray to the arc, then to where denoising puts it."""
        if self.complement_coded or len(axes) == 1:
            return []
        arc = on_arc(np.linspace(0, RIGHT_ANGLE, 46))
        if a is None or not a.any() or a.min() < 0:
            return [arc]
        return [arc, in_plane(np.array([np.zeros(len(a)), a, self.direction(a), self.signal(a)]), axes)]
