"""The suggested vigilance and ranges of vigilance, under the map. A click on one sets that vigilance."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from artsim.analysis.suggestion import Suggestion, thresholds
from artsim.analysis.vigilance_map import Measure, Range, VigilanceMap
from artsim.core.numbers import counted, vigilance_text
from artsim.gui.painting.lettering import CENTRE, first_fitting
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.toolbar.vigilance import set_vigilance
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import Panel
from artsim.sim import navigation

_CHIPS = 3
_NARROWEST = 88
_APART = 0.02  # in vigilance
_BY_GROUPS = "Take the vigilance whose categories best follow the groups in the data. No class is looked at."
_BY_ACCURACY = "Take the vigilance that is most accurate on training rows that were set aside in turn."


class Chip(NamedTuple):
    range: Range
    score: float | None = None

    def title(self, measure: Measure) -> str:
        if self.score is not None and measure.is_held_out:  # the count may be that of fewer rows
            return figure_text(self.score, measure)
        return counted(self.range.categories, "category")

    def captions(self, found: VigilanceMap, measure: Measure) -> tuple[str, ...]:
        """The best first."""
        rho = vigilance_text(self.range.rho)
        if self.score is not None:
            scored = f"{self.score:.3f} at ρ {rho}", f"scores {self.score:.3f}"
            return (f"at ρ {rho}",) if measure.is_held_out else scored
        span = found.span_of(self.range)
        if span.first == span.last:
            return (f"ρ = {rho}",)
        rounded = f"{'ρ ≈' if span.has_gaps else 'ρ'} {span.first}–{span.last}", f"ρ = {rho}"
        return (found.inequality(*found.intervals_of(self.range)), *rounded) if found.exact else rounded


def figure_text(value: float, measure: Measure) -> str:
    return f"{value:.1%} right" if measure is Measure.ACCURACY else f"error {value:.3g}"


def peaks(found: VigilanceMap, measure: Measure, categories: int = 0) -> list[Chip]:
    """Where the score is best, with the count that is asked for if there is one.

    Peaks of a held-out score lie well apart. Those of another score each have their own count.
    """
    scores = found.values[measure]
    counts = found.values[Measure.CATEGORIES]
    is_wanted = np.isfinite(scores) & ~found.at_least & (counts == categories if categories else counts > 1)
    scores = np.where(is_wanted, scores, np.nan)
    kinds = np.zeros(len(counts)) if measure.is_held_out else counts
    first = np.flatnonzero((np.diff(scores, prepend=np.nan) != 0) | (np.diff(kinds, prepend=0) != 0))
    last = np.append(first[1:], len(counts)) - 1
    merits = -scores[first] if measure is Measure.ERROR else scores[first]
    ranked = np.lexsort((found.low[first] - found.high[last], -merits))  # of equal scores, the widest
    ranked = ranked[is_wanted[first[ranked]]]
    chips: list[Chip] = []
    while len(ranked) and len(chips) < _CHIPS:
        peak = found.range_of(first[ranked[0]], last[ranked[0]])
        chips.append(Chip(peak, scores[first[ranked[0]]]))
        distances = np.maximum(found.low[first[ranked]] - peak.high, peak.low - found.high[last[ranked]])
        is_other = distances > _APART if measure.is_held_out else kinds[first[ranked]] != peak.categories
        ranked = ranked[is_other]
    return chips


def _paint_offer(pen: Pen, area: QRectF, title: str, captions: tuple[str, ...], is_present: bool) -> None:
    left = area.left() + 7
    room = area.width() - 9
    pen.box(area, pen.theme.plateau, pen.theme.ink if is_present else None, 6, 1.5)
    pen.text(left, 11, title, bold=True, room=room)
    pen.text(left, 26, first_fitting(room, *captions, size=11) or captions[-1], 11, room=room)


class RangeChips(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Ranges of vigilance", height=36, has_links=True)
        self.map: VigilanceMap | None = None
        self.measure = Measure.CATEGORIES
        self.listed: list[Suggestion | Chip] = []
        self.empty_text = ""  # shown if there are no ranges

    @property
    def _first(self) -> int:
        first = self.session.view.map_first_range
        return first if first < len(self.listed) else 0

    @property
    def _per_page(self) -> int:
        return _CHIPS if self.area.width() >= _CHIPS * _NARROWEST + 30 else _CHIPS - 1

    def paint(self, pen: Pen, scene: Scene) -> None:
        theme = pen.theme
        area = self.area
        has_more = len(self.listed) > self._per_page and not self.session.view.is_figure
        if not self.listed:
            pen.text(0, area.center().y(), self.empty_text, colour=theme.muted, room=area.width())
        width = (area.width() + 4 - 30 * has_more) / self._per_page
        for k, chip in enumerate(self.listed[self._first : self._first + self._per_page]):
            place = QRectF(k * width, 0, width - 4, area.height())
            if isinstance(chip, Suggestion):
                self._paint_suggestion(pen, scene, place, chip)
            else:
                self._paint_chip(pen, scene, place, chip)
        if has_more:
            pager = QRectF(area.right() - 26, 0, 26, area.height())
            pen.box(pager, None, theme.hairline, 6)
            pen.text(pager.center().x(), pager.center().y(), "›", 16, anchor=CENTRE)
            scene.link(pager, self._turn_page, f"More of the {len(self.listed):,} ranges")

    def _paint_chip(self, pen: Pen, scene: Scene, area: QRectF, chip: Chip) -> None:
        assert self.map
        low, high, _, rho = chip.range
        now = self.session.experiment.model.parameters.rho
        k = self.map.at(now)
        is_within = low <= self.map.low[k] and self.map.high[k] <= high
        is_present = is_within and self.map.is_known_at(now) and not self.session.experiment.vigilance_changes
        _paint_offer(pen, area, chip.title(self.measure), chip.captions(self.map, self.measure), is_present)
        scene.link(area, partial(self._take, rho), f"Set vigilance to {vigilance_text(rho)}")

    def _paint_suggestion(self, pen: Pen, scene: Scene, area: QRectF, suggestion: Suggestion) -> None:
        experiment = self.session.experiment
        is_present = (
            thresholds(experiment.model) == suggestion.parameters and not experiment.vigilance_changes
        )
        caption = f"ρ = {', '.join(map(vigilance_text, suggestion.parameters.values()))}"
        _paint_offer(pen, area, "▲ Suggested", (caption,), is_present)
        explanation = _BY_ACCURACY if experiment.model.teacher else _BY_GROUPS
        scene.link(area, partial(self._take_suggestion, suggestion), explanation)

    def _take_suggestion(self, suggestion: Suggestion) -> None:
        self._leave_the_start()
        self.session.edit("Suggest Vigilance", suggestion.applied_to)

    def _leave_the_start(self) -> None:
        if self.session.frame.index < 0:  # at the start, the categories that the chip names would not show
            self.session.go(navigation.end(self.session.frame))

    def _take(self, rho: float) -> None:
        self._leave_the_start()
        if not self.session.experiment.vigilance_changes:
            set_vigilance(self.session, rho)
            return
        # The count is that of a run without marks.
        self.session.edit(
            "Change Vigilance", lambda old: old.edited(vigilance_changes=()).with_vigilance(rho, 0)
        )
        words = "This vigilance now holds for the whole run, without the marks."
        self.session.tell(words, {"Undo": self.session.history.undo})

    def _turn_page(self) -> None:
        following = self._first + self._per_page
        self.session.change_view(map_first_range=following if following < len(self.listed) else 0)
