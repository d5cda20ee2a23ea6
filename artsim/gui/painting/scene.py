"""What a panel paints: a frame, how far its motion has got, and what the user is pointing at."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.display import display_of
from artsim.core.geometry import Axes
from artsim.core.model import AnyModel
from artsim.core.numbers import exact
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.picture import Picture
from artsim.gui.painting.rects import clamp
from artsim.sim.dataset import Dataset
from artsim.sim.feature_names import feature_names
from artsim.sim.frame import Frame, weight_rows
from artsim.sim.steps import Phase

_SAMPLED_ROWS = 16


class Focus(NamedTuple):
    """The category and the component that every panel highlights."""

    category: int | None = None
    component: int | None = None


class Hit(NamedTuple):
    """What is under the pointer. `value` is shown at once, and `explanation` after a pause."""

    focus: Focus = Focus()
    value: str = ""
    explanation: str = ""
    action: Callable[[], object] | None = None  # what a click does


class HitArea(NamedTuple):
    """A part of a panel that responds to the pointer."""

    rect: QRectF
    hit_at: Callable[[QPointF], Hit]
    is_link: bool = False  # it can be chosen with the keyboard


@lru_cache(maxsize=2)
def _brightest_input(model: AnyModel, data: Dataset) -> float:
    """The largest value of a coded input. It is well below 1 if the model normalises."""
    if not data.is_patterns:
        return 1.0
    sample = model.scale_in_use(data.scale).apply(data.values[:: 1 + data.rows // _SAMPLED_ROWS])
    dimming = [float(model.f0(a).max() / a.max()) for a in sample if a.any()]
    return min(1.0, max(dimming, default=1.0)) or 1.0


@dataclass(frozen=True)
class Scene:
    frame: Frame
    progress: float
    focus: Focus
    pinned: int | None
    axes: Axes
    is_asking: bool = False  # a question is open, whose answer must not be seen
    hit_areas: list[HitArea] = field(default_factory=list)  # filled while painting; later ones lie on top

    @cached_property
    def cell_layout(self) -> CellLayout:
        return CellLayout.of(self.frame.data).coded_by(self.frame.model)

    @cached_property
    def input_top(self) -> float:
        """The value of I that is drawn in full ink."""
        return _brightest_input(self.frame.model, self.frame.data)

    @cached_property
    def template_top(self) -> float:
        """The top-down weight that is drawn in full ink."""
        model = self.frame.model
        if self.input_top == 1:
            return display_of(model).largest_top_down
        learned = float(model.top_down(self.frame.network.weights).max(initial=0))
        return max(self.input_top * display_of(model).largest_top_down, learned)

    def during(self, phase: Phase, start: float = 0, end: float = 1) -> float:
        """How far a motion in part of a phase has got, eased. In other phases it is complete."""
        if self.frame.phase is not phase:
            return 1
        return 1 - (1 - clamp((self.progress - start) / (end - start), 0, 1)) ** 3

    def weights(self, nodes: Ints, bottom_up: bool = False) -> Floats:
        """A row of weights for each node. A learning category's row is interpolated."""
        frame = self.frame
        share = self.during(Phase.LEARN)
        rows = weight_rows(frame.network, nodes, bottom_up)
        if frame.presentation and frame.learner is not None and share < 1 and frame.learner in nodes:
            learning = nodes == frame.learner
            before = weight_rows(frame.presentation.before, nodes[learning], bottom_up)
            rows[learning] = before + (rows[learning] - before) * share
        return rows

    def add_hit(self, rect: QRectF, hit: Hit, is_link: bool = False) -> None:
        """For a rectangle that responds alike all over."""
        self.hit_areas.append(HitArea(rect, lambda _: hit, is_link))

    def explain(self, rect: QRectF, explanation: str, category: int | None = None) -> None:
        """Give a rectangle a tooltip. Pointing at it highlights `category`."""
        self.add_hit(rect, Hit(Focus(category), explanation=explanation))

    def explain_later(self, rect: QRectF, explain: Callable[[], str], category: int | None = None) -> None:
        """Like `explain`, but the text is computed only when it is shown."""
        self.hit_areas.append(HitArea(rect, lambda _: Hit(Focus(category), explanation=explain())))

    def link(
        self, rect: QRectF, action: Callable[[], object], explanation: str, category: int | None = None
    ) -> None:
        self.add_hit(rect, Hit(Focus(category), "", explanation, action), is_link=True)

    def add_cell_values(
        self, pen: Pen, picture: Picture, title: str, values: Array, category: int | None = None
    ) -> None:
        self.add_cell_tooltips(
            pen, picture, lambda i: f"{title}, {self.component_title(i)}: {exact(values[i])}", category
        )

    def add_cell_tooltips(
        self, pen: Pen, picture: Picture, describe: Callable[[int], str], category: int | None
    ) -> None:
        """Give each cell a tooltip, and highlight the component that has the focus."""

        def hit_at(point: QPointF) -> Hit:
            i = picture.at(point)
            return Hit(Focus(category, i), "" if i is None else describe(i))

        self.hit_areas.append(HitArea(picture.bounds, hit_at))
        j, i = self.focus
        if (
            i is not None
            and i < self.cell_layout.components
            and (category is None or j is None or j == category)
        ):
            pen.highlight_cell(picture.cell(i))

    def component_title(self, i: int) -> str:
        data = self.frame.data
        if self.cell_layout.features != data.features:
            return f"component {i + 1}"
        half, feature = divmod(i, data.features)
        title = feature_names(data)[feature].name
        return f"complement of {title}" if half else title
