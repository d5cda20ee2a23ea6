"""Under the canvas: what its colours and marks mean, the verdicts in words, and a hint."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.display import display_of
from artsim.gui.painting.lettering import first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import square
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.points.choosers import colours_by_class
from artsim.gui.panels.points.markers import (
    NOT_PRESENTED,
    UNMARKED,
    category_style,
    class_style,
    paint_marker,
)
from artsim.gui.panels.points.projection import Projection, components_of
from artsim.gui.panels.points.regions import in_play, last_reset, learning_region_of, region_of
from artsim.gui.panels.points.tools import HINTS, Tool, chosen_tool
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import Panel
from artsim.narration.trust import group_noun
from artsim.sim.class_ranks import class_ranks
from artsim.sim.dataset import Dataset
from artsim.sim.frame import Frame
from artsim.sim.steps import Phase
from artsim.sim.text import shortened

_PITCH = 19
_MOST_ENTRIES = 24
_LONGEST_NAME = 18

Line = Callable[[Pen, float], object]  # paints itself at a height


class Remark(NamedTuple):
    passed: bool | None
    lead: str
    rest: str


class ColourKey(NamedTuple):
    title: str
    entries: tuple[tuple[int, str], ...]  # the first few styles, with their names
    total: int


def _remarks(scene: Scene) -> Iterator[Remark]:
    frame = scene.frame
    j = in_play(frame)
    if j is not None and frame.passed is not False and (region := region_of(frame, j, scene.axes)):
        if inner := learning_region_of(frame, j, scene.axes):
            is_joined = frame.joined is not None
            yield Remark(None if is_joined else frame.passed, f"Category {j + 1} learns", inner.accepts)
            yield Remark(frame.passed, "Its cluster takes", region.accepts)
        else:
            yield Remark(frame.passed, f"Category {j + 1} accepts", region.accepts)
    if (j := last_reset(frame)) is not None and (region := region_of(frame, j, scene.axes)):
        is_wrong = frame.presentation and j in frame.presentation.search.wrong
        yield Remark(
            False, f"Category {j + 1} was reset:", "it has the wrong class" if is_wrong else region.refusal
        )


@lru_cache(maxsize=1)
def _class_key(data: Dataset) -> ColourKey:
    names = data.class_names or ()
    largest = np.argsort(class_ranks(data))[:_MOST_ENTRIES].tolist()
    return ColourKey("", tuple((class_style(rank), names[k]) for rank, k in enumerate(largest)), len(names))


def _colour_key(frame: Frame) -> ColourKey:
    """The network's own colours: of classes under a teacher, and otherwise of categories or clusters."""
    if frame.model.teacher:
        names = () if frame.experiment.outputs.is_continuous else frame.data.class_names or ()
        entries = tuple((category_style(k), name) for k, name in enumerate(names[:_MOST_ENTRIES]))
        return ColourKey("", entries, len(names))
    count = int(frame.network.clusters.max(initial=-1)) + 1
    entries = tuple((category_style(j), str(j + 1)) for j in range(min(count, _MOST_ENTRIES)))
    return ColourKey(group_noun(frame.model), entries, count)


class Legend(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Legend", has_links=True)
        self._lines = 3

    def set_lines(self, lines: int) -> None:
        self._lines = lines
        self.setFixedHeight(round((lines * _PITCH + 1) * self.session.zoom))

    def paint(self, pen: Pen, scene: Scene) -> None:
        for k, line in zip(range(self._lines), self._wanted(scene), strict=False):
            line(pen, 10 + k * _PITCH)

    def _wanted(self, scene: Scene) -> Iterator[Line]:
        """The lines that matter most come first."""
        session = self.session
        frame = scene.frame
        is_figure = session.view.is_figure
        has_components = bool(Projection.of(session).components)
        if colours_by_class(session):
            yield partial(self._paint_colours, _class_key(frame.data))
        elif is_figure and (key := _colour_key(frame)).total:
            yield partial(self._paint_colours, key)
        if not has_components:
            yield from (partial(self._paint_remark, remark) for remark in _remarks(scene))
        if session.marks and len(session.marks.rows):
            yield partial(self._paint_marks, session.marks.meaning)
        if has_components:
            yield partial(self._paint_words, "Each outline is the hull of a category's members.")
        if frame.phase is not Phase.FINISH:
            yield partial(self._paint_key, scene, has_components)
        if not is_figure and not frame.presentation:
            yield partial(self._paint_hint, scene, has_components)
            yield partial(self._paint_words, "Wheel zooms, right-drag pans, double-click fits.")

    def _write(self, pen: Pen, x: float, y: float, text: str) -> float:
        return pen.text(x, y, text, colour=pen.theme.muted, room=self.area.right() - x)

    def _paint_words(self, words: str, pen: Pen, y: float) -> None:
        self._write(pen, 1, y, words)

    def _paint_hint(self, scene: Scene, has_components: bool, pen: Pen, y: float) -> None:
        tool = chosen_tool(self.session)
        if has_components or tool is not Tool.SELECT or len(components_of(scene.frame.experiment)) < 2:
            self._write(pen, 1, y, f"{HINTS[tool]}.")
            return
        link = "principal components"
        room = self.area.width() - text_width(f"{link}..")
        lead = first_fitting(room, "Drag to select rows. The axes also offer ", "Drag to select rows. Plot ")
        start = self._write(pen, 1, y, lead)
        end = self._write(pen, start, y, link)
        self._write(pen, end, y, ".")
        pen.box(QRectF(start, y + 7, end - start, 1), pen.theme.idle_bar)
        plot = partial(self.session.change_view, components=(0, 1))
        scene.link(QRectF(start, y - 9, end - start, 18), plot, "Plot the first two principal components")

    def _paint_marks(self, meaning: str, pen: Pen, y: float) -> None:
        pen.circle(8, y, 6, None, pen.theme.ink, 1.2)
        self._write(pen, 20, y, meaning)

    def _paint_colours(self, key: ColourKey, pen: Pen, y: float) -> None:
        x = self._write(pen, 1, y, key.title) + 8 * bool(key.title)
        for k, (style, name) in enumerate(key.entries):
            name = shortened(name, _LONGEST_NAME)
            after = text_width(f"and {key.total - k - 1:,} more") + 12 if k + 1 < key.total else 0
            if x + 15 + text_width(name) + after > self.area.right():
                self._write(pen, x, y, f"and {key.total - k:,} more")
                return
            paint_marker(pen, x + 6, y, style, 4.2)
            x = pen.text(x + 15, y, name) + 12
        if key.total > len(key.entries):
            self._write(pen, x, y, f"and {key.total - len(key.entries):,} more")

    def _paint_key(self, scene: Scene, has_components: bool, pen: Pen, y: float) -> None:
        model = scene.frame.model
        outlines = display_of(model).outlines(scene.frame.network.weights[:, :0], scene.axes)
        shape = outlines.noun if outlines and not has_components else ""
        style = UNMARKED if model.teacher or colours_by_class(self.session) else NOT_PRESENTED

        def paint(pen: Pen) -> None:
            ink = pen.theme.ink
            pen.circle(8, y, 6, None, ink, 1.6)
            pen.circle(8, y, 2.2, ink)
            x = self._write(pen, 20, y, "current point") + 18
            paint_marker(pen, x, y, style, 3.6)
            x = self._write(pen, x + 9, y, "no class" if style == UNMARKED else "not presented yet") + 20
            if shape:
                pen.box(square(x, y, 12), None, ink, dash=True)
                words = first_fitting(self.area.right() - x - 12, f"{shape} after learning", "learned")
                self._write(pen, x + 12, y, words)

        pen.cached_image(QRectF(0, y - 10, self.area.width(), 20), ("legend", style, shape, y), paint)

    def _paint_remark(self, remark: Remark, pen: Pen, y: float) -> None:
        passed = remark.passed
        colour = pen.theme.verdict(remark.passed)
        pen.box(QRectF(1, y - 7, 14, 14), pen.theme.tint(passed), colour, 5, dash=passed is False)
        if passed is not None:
            pen.sign(8, y, 5.5, passed)
        self._write(pen, pen.text(20, y, remark.lead, 12, colour, bold=True) + 4, y, remark.rest)
