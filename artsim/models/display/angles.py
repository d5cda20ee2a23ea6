"""The models that match by angle. A category is a cone, or with lifted coding an ellipse."""

from typing import Any, TypeVar

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import passes
from artsim.core.display import Comparison, Display, Dynamics, Legend, Symbols, display_of
from artsim.core.geometry import Axes, Outlines, in_plane
from artsim.core.search import Search
from artsim.core.separation import Compared, Separation
from artsim.core.sweeps import Sweep
from artsim.models.angles.art2 import Art2
from artsim.models.angles.art2_equations import r_length
from artsim.models.angles.art3 import Art3
from artsim.models.angles.art3_equations import at_rest
from artsim.models.angles.family import Angular
from artsim.models.display.art2_charts import Weights, components_to_chart, f1_dynamics, f1_sweeps
from artsim.models.display.art3_charts import nodes_to_chart, transmitter_dynamics
from artsim.models.display.cones import RIGHT_ANGLE, on_arc, wedges
from artsim.models.display.contours import border, contour, traced_outlines
from artsim.models.vectors import angles, directions, lengths

A = TypeVar("A", bound=Angular[Any])
_EXPECTS = "the direction that each category expects"


@display_of.register(Angular)
class AngleDisplay(Display[A]):
    top_down_legend = Legend("w", _EXPECTS)
    bottom_up_legend = Legend("w", "the same weights")
    compares = Compared.DIRECTIONS
    lowest_vigilance = 0.7
    vigilance_step = 0.005

    @property
    def coding(self) -> str:
        return "N(a, 1 − a)" if self.model.complement_coded else "N(a)"

    def reach(self, W: Array, rho: float) -> Floats:
        """The largest angle at which each category passes vigilance."""
        return np.full(W.shape[1], np.arccos(rho))

    def degrees(self, a: Array, column: Array, rho: float) -> tuple[float, float]:
        """The angle between input and template, and the largest that would pass."""
        apart = angles(self.model.signal(a), self.model.templates(column)[0])
        apart, allowed = np.degrees([apart, self.reach(column, rho)[0]]).round(5)  # the rest is rounding
        return float(apart), float(allowed)

    def separation(self, a: Array, column: Array, rho: float) -> Separation:
        return Separation(*self.degrees(a, column, rho), 1, "°")

    def suppressed(self, a: Array) -> int:
        """How many components are noise."""
        return int(np.count_nonzero(self.model.direction(a)) - np.count_nonzero(self.model.signal(a)))

    def weights_of(self, column: Array) -> tuple[Floats, Floats]:
        """One node's top-down and bottom-up weights."""
        uncommitted = self.model.uncommitted()
        if uncommitted and not column.size:
            return uncommitted
        return self.model.top_down(column)[0], self.model.bottom_up(column)[0]

    def compare(self, a: Array, column: Array) -> Comparison:
        S = self.model.signal(a)
        f1 = np.minimum(S, self.model.templates(column)[0]) if column.size else S
        return Comparison(f1, S - f1)

    def misfit(self, a: Array, column: Array) -> Floats:
        """Too little of a component turns the input away as much as too much."""
        return np.asarray((self.model.signal(a) - self.model.templates(column)[0]) ** 2)

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        templates = self.model.templates(W)
        reach = self.reach(W, self.model.parameters.rho)
        settled = np.zeros(len(reach), bool)
        if not self.model.complement_coded:
            return Outlines("cone", wedges(templates, reach, axes, self.model.theta), settled)

        def test(rows: Floats) -> Array:
            return self._within(rows, templates[:, None], reach[:, None])

        return Outlines("ellipse", traced_outlines(test, self.model.centres(templates), axes), settled)

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Floats:
        template = self.model.templates(column)
        reach = self.reach(column, rho)
        if self.model.components == 2 and not self.model.complement_coded:
            return np.asarray(wedges(template, reach, axes, self.model.theta)[0, 2:] * max(1.0, a.max()))
        centre = self.model.centres(template)[0] if self.model.complement_coded else template[0] * lengths(a)
        return contour(lambda rows: self._within(rows, template[0], reach), a, centre, axes)

    def _within(self, rows: Floats, templates: Floats, reach: Floats) -> Array:
        cosines = np.einsum("...i,...i", self.model.signal(rows), templates)
        is_in_range = (rows >= 0) & (rows <= 1) if self.model.complement_coded else rows >= 0
        return np.asarray(is_in_range.all(axis=-1) & passes(cosines - np.cos(reach), 0))

    def guides(self, a: Array | None, axes: Axes) -> list[Floats]:
        """The unit arc, and the point's path: along its ray to the arc, then to its denoised direction."""
        if self.model.complement_coded or len(axes) == 1:
            return []
        arc = on_arc(np.linspace(0, RIGHT_ANGLE, 46))
        if a is None or not a.any() or a.min() < 0:
            return [arc]
        path = np.array([np.zeros(len(a)), a, self.model.direction(a), self.model.signal(a)])
        return [arc, in_plane(path, axes)]


@display_of.register(Art2)
class Art2Display(AngleDisplay[Art2]):
    has_dynamics = True
    vigilance_step = 0.001

    def __init__(self, model: Art2) -> None:
        super().__init__(model)
        self.symbols = Symbols("s", "t", "y") if model.constants.is_fausett else Symbols("I", "z", "T")
        self.top_down_legend = Legend(self.symbols.template, _EXPECTS)
        self.bottom_up_legend = Legend("b", f"learns as {self.symbols.template} does, from another start")
        self.largest_top_down = model.full_length
        self.lowest_vigilance = 0.0 if model.teacher else 0.9  # a teacher's baseline is usually 0

    @property
    def coding(self) -> str:
        if self.model.parameters.preset == "normalised":
            return super().coding
        return "(a, 1 − a)" if self.model.complement_coded else "a"

    @property
    def letters(self) -> dict[str, str]:
        """The book's letter for each of I, A, B, delta and z."""
        letters = {name: self.model.parameters.rule(name).symbol for name in ("A", "B", "delta")}
        return letters | {"I": self.symbols.input, "z": self.symbols.template}

    def reach(self, W: Array, rho: float) -> Floats:
        """Found by bisection: ‖r‖ falls as the angle grows, and falls faster for a longer z."""
        z_length = W[-1]

        def test(phi: Floats) -> Array:
            return np.asarray(r_length(z_length * np.cos(phi[:, 0]), z_length, self.model.constants) >= rho)

        widest = np.full((len(z_length), 1), RIGHT_ANGLE)
        return np.where(test(widest), RIGHT_ANGLE, border(test, 0 * widest, widest, 32)[:, 0])

    def dynamics(self, a: Array, W: Array, search: Search) -> Dynamics:
        model = self.model
        nodes = self._tested_weights(W, search)
        shown = components_to_chart(model.direction(a), directions(nodes[0][0]), model.theta)
        return f1_dynamics(model.encode(a[None])[0][0], nodes, search, shown, model.constants, self.letters)

    def sweeps(self, a: Array, W: Array, search: Search) -> tuple[Sweep, ...]:
        row = self.model.encode(a[None])[0][0]
        nodes = self._tested_weights(W, search)
        return tuple(f1_sweeps(row, nodes, search, self.model.constants, self.symbols.template))

    def _tested_weights(self, W: Array, search: Search) -> list[Weights]:
        return [self.weights_of(W[:, j : j + 1]) for j in search.tested]


@display_of.register(Art3)
class Art3Display(AngleDisplay[Art3]):
    symbols = Symbols(input="S", template="N(z)", choice="T")
    top_down_legend = Legend("N(z)", _EXPECTS)
    bottom_up_legend = Legend("z", "the level to which transmitter refills")
    has_dynamics = True

    def dynamics(self, a: Array, W: Array, search: Search) -> Dynamics | None:
        if not search.has_own_order:  # a probe is ranked by S·z
            return None
        model = self.model
        shown = nodes_to_chart(search)
        columns = np.zeros((model.state_rows + model.scratch_rows, len(shown)))
        columns[: model.components] = np.column_stack([self.weights_of(W[:, j : j + 1])[1] for j in shown])
        F2 = at_rest(columns, len(shown), search.count, model.constants)
        return transmitter_dynamics(model.signal(a), F2, shown, search)
