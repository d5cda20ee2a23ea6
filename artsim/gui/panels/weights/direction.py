"""What differs between the top-down and the bottom-up matrix."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import ClassVar, Self

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.display import Legend, display_of
from artsim.core.numbers import exact, short
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import Ramp, Theme, mix
from artsim.gui.panels import glossary
from artsim.gui.panels.weights.header import component_title
from artsim.gui.state.view_state import ViewState
from artsim.narration.weight_text import weight_fraction
from artsim.narration.wording import wording_of
from artsim.narration.wording.base import Caption
from artsim.sim.frame import weight_rows
from artsim.sim.steps import Phase


def _rounded_up(weight: float) -> float:
    """To two digits."""
    step = 10.0 ** math.floor(math.log10(weight) - 1)
    return math.ceil(weight / step - 1e-9) * step


class Direction(ABC):
    title: ClassVar[str]
    explanation: ClassVar[str]
    is_bottom_up: ClassVar[bool]

    legend: Legend
    ramp: Ramp
    uncommitted_ramp: Ramp
    top: float  # the weight at the top of the colour scale

    def __init__(self, scene: Scene, theme: Theme, as_fractions: bool = True) -> None:
        self.scene = scene
        self.model = scene.frame.model
        self.as_fractions = as_fractions

    @classmethod
    def of(cls, scene: Scene, theme: Theme, view: ViewState) -> Self:
        return cls(scene, theme, view.weights_form == "Fractions")

    @property
    def is_given(self) -> bool:
        """Whether the user gave these weights, and nothing has been learned since."""
        given = None if self.scene.frame.done else self.model.given
        if given and self.is_bottom_up:
            return given.bottom_up is not None or given.unused_bottom_up is not None
        return bool(given and (len(given.top_down) or given.unused_top_down is not None))

    def moving(self, nodes: Ints) -> Floats:
        return self.scene.weights(nodes, self.is_bottom_up)

    def settled(self, nodes: Ints) -> Floats:
        return weight_rows(self.scene.frame.network, nodes, self.is_bottom_up)

    def changed(self, j: int) -> Array | None:
        """Which of a category's weights this step changes."""
        frame = self.scene.frame
        nodes = np.array([j])
        if j != frame.learner or not frame.presentation:
            return None
        return np.ravel(
            weight_rows(frame.presentation.before, nodes, self.is_bottom_up) != self.settled(nodes)
        )

    def fraction(self, weight: float) -> str | None:
        return None

    def cell_texts(self, weight: float) -> Iterator[str]:
        """Ways to write a weight, best first."""
        if weight in (0, 1) and self.model.needs_bits:
            yield f"{weight:g}"
            return
        if fraction := self.as_fractions and self.fraction(weight):
            yield fraction
        if 0 < weight < 5e-4 and self.model.needs_bits and not fraction:
            yield from (f"{weight:.0e}", "≈0") if weight >= 1e-5 else ("≈0",)
        elif abs(weight) >= 10:
            yield from (f"{weight:.1f}", f"{weight:.0f}", f"{weight:.0e}")
        elif self.model.needs_bits:
            yield from (short(weight), short(weight, 2), short(weight, 2).removeprefix("0"))
        else:
            yield from (f"{weight:.3f}", f"{weight:.2f}", f"{weight:.2f}".removeprefix("0"), f"{weight:.1f}")

    def value_text(self, j: int, i: int) -> str:
        weight = float(self.settled(np.array([j]))[0, i])
        fraction = self.fraction(weight) if weight else None
        value = f"{fraction} = {exact(weight)}" if fraction else exact(weight)
        return f"{self.title} weight of category {j + 1}, {component_title(self.scene, i)}: {value}"

    @abstractmethod
    def caption(self, weights: Floats, committed: bool) -> Caption: ...


class TopDown(Direction):
    title = "Top-down"
    explanation = glossary.TOP_DOWN
    is_bottom_up = False

    def __init__(self, scene: Scene, theme: Theme, as_fractions: bool = True) -> None:
        super().__init__(scene, theme, as_fractions)
        self.legend = display_of(self.model).top_down_legend
        self.ramp = theme.shades()
        self.top = _rounded_up(scene.template_top)
        self.uncommitted_ramp = theme.shades(mix(theme.off, theme.idle_wire, 0.6))

    def caption(self, weights: Floats, committed: bool) -> Caption:
        if committed:
            return wording_of(self.model).size_caption(weights)
        return Caption.named("all", "1") if (weights == 1).all() else Caption("none yet", "")


class BottomUp(Direction):
    title = "Bottom-up"
    explanation = glossary.BOTTOM_UP
    is_bottom_up = True

    def __init__(self, scene: Scene, theme: Theme, as_fractions: bool = True) -> None:
        super().__init__(scene, theme, as_fractions)
        self.legend = display_of(self.model).bottom_up_legend
        self.ramp = self.uncommitted_ramp = theme.bottom_up
        self.top = _rounded_up(scene.frame.largest_bottom_up)

    def fraction(self, weight: float) -> str | None:
        return weight_fraction(self.model, weight)

    def caption(self, weights: Floats, committed: bool) -> Caption:
        largest = float(weights.max())
        if not committed and not largest:
            return Caption("none yet", "")
        if not self.model.needs_bits or len(set(weights.tolist()) - {0}) > 1:
            return Caption.named("≤", f"{largest:.2g}")
        decimal = f"{largest:.3g}"
        return Caption((self.as_fractions and self.fraction(largest)) or decimal, f"{largest:.2g}")


# Given the nodes in a row, the rows' pitch and a top margin: the rows in view, and the y of row 0.
Scroll = Callable[[int, float, float], tuple[range, float]]


def outline_node(pen: Pen, scene: Scene, rect: QRectF, j: int) -> None:
    """Ink around the active category, grey around the one that is pointed at."""
    if j in (scene.frame.active, scene.focus.category):
        is_active = j == scene.frame.active
        with pen.layer(scene.during(Phase.CHOOSE, 0.7, 1) if is_active else 1):
            pen.box(
                rect, None, pen.theme.ink if is_active else pen.theme.idle_bar, min(7, rect.height() / 3), 1.5
            )
