"""The vigilance map: what every vigilance would do, the suggested one, and where k categories are."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf

from artsim.analysis.held_out import SET_ASIDE, has_test_rows
from artsim.analysis.measures import SILHOUETTE_ROWS
from artsim.analysis.order import Band, band
from artsim.analysis.suggestion import Suggestion, suggest, thresholds
from artsim.analysis.vigilance_map import Measure, VigilanceMap, explore, measures_for
from artsim.core.limits import MAX_CATEGORIES
from artsim.core.numbers import counted
from artsim.gui.painting.lettering import first_fitting
from artsim.gui.panels.debugger.chips import Chip, RangeChips, peaks
from artsim.gui.panels.debugger.map_chart import MapChart
from artsim.gui.panels.debugger.map_table import MapTable
from artsim.gui.panels.debugger.tab import Tab, apart_from_vigilance
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.bindings import bind_number
from artsim.gui.widgets.controls import STRETCH, button, chooser, column, label, row, rule
from artsim.gui.widgets.dialogs import small_number_box
from artsim.gui.widgets.panel import tooltip
from artsim.sim.experiment import Experiment

_SCORES = {  # for which the best vigilances are listed
    Measure.ACCURACY: "accuracy",
    Measure.ERROR: "error",
    Measure.AGREEMENT: "agreement",
    Measure.SILHOUETTE: "silhouette",
}
_CAUTION = "Width alone does not make one right. The count can even fall as vigilance rises."
_LUCKY_PEAKS = "A narrow peak is partly luck with these rows. Expect less on new ones."
_BESIDE_THE_HEADING = 144  # the margins and the box for k
_ROOM_FOR_TITLE = 450
_REFINE = "Try every vigilance, so that the map is exact. That takes longer."


def _headings(
    found: VigilanceMap | None, measure: Measure, k: int, listed: int, experiment: Experiment
) -> list[str]:
    """The fullest first. Only an exact map can call a range the widest, or say how many there are."""
    qualifier = "" if found and found.exact else " found" if found and found.complete else " so far"
    if measure.is_held_out:
        rows = "test rows" if has_test_rows(experiment) else f"{SET_ASIDE:.0%} set aside"
        return [f"Best{qualifier} on {rows}", f"Best on {rows}", f"Best{qualifier}", "Best"]
    if measure is Measure.SILHOUETTE and experiment.data.rows > SILHOUETTE_ROWS:
        rows = f"{SILHOUETTE_ROWS:,} rows"
        return [f"Highest{qualifier} on {rows}", f"Highest on {rows}", "Highest"]
    if measure in _SCORES:
        return [f"Highest {_SCORES[measure]}{qualifier}", f"Highest{qualifier}", "Highest"]
    if k:
        ranges = counted(listed, "range")
        return [f"{ranges} with {counted(k, 'category')}{qualifier}", f"{ranges}{qualifier}"]
    if measure is Measure.CLUSTERS:
        return ["At this lower vigilance"]
    return [f"Widest plateaus{qualifier}", "Wide plateaus", "Plateaus"]


def _status(found: VigilanceMap) -> tuple[str, str]:
    """A word, and its tooltip."""
    if found.exact:
        return "exact", "The result at every vigilance is known."
    if not found.complete:
        return "sampling…", ""
    return (
        "sampled",
        f"Between the vigilances that were tried, there are gaps of up to {found.widest_gap:.2g}.",
    )


def _empty_text(found: VigilanceMap, measure: Measure, k: int) -> str:
    """Why nothing is listed."""
    if not found.complete:
        return "Still searching…"
    counts = found.values[Measure.CATEGORIES][~found.at_least]
    if (counts == k if k else counts > 1).any():
        return f"Those runs have no {_SCORES.get(measure, 'score')}."
    wanted = counted(k, "category") if k else "two categories or more"
    return f"No vigilance gives {wanted}." if found.exact else "Sampling found none."


class MapPanel(Tab):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.chart = MapChart(session)
        self.chips = RangeChips(session)
        self.measure = chooser("What the map shows", "What is drawn against vigilance")
        self.measure.setObjectName("small")
        self.status = label(style="fine")
        self._heading = label(style="remark")
        self._title = label("Vigilance map", "title")
        self.wanted = small_number_box("Give me this many categories", "Give me ", 0, MAX_CATEGORIES)
        self.wanted.setSpecialValueText("Give me k…")
        self.wanted.setToolTip("Type a number of categories to list the vigilances that give it.")
        self._shuffler = Worker(self)
        self._shuffler.failed.connect(session.show_error)
        self._suggester = Worker(self)
        self._suggester.failed.connect(session.show_error)
        self._suggestion: Suggestion | None = None
        self.table_link = button("Table", "The map as a table, to read off or copy", self._open_table, "link")
        self.refine_link = button("Refine", _REFINE, self._refine, "link")
        self.refine_link.hide()
        self._is_refining = False
        self.worker.reported.connect(self._show_progress)
        divider = rule()
        if session.view.is_figure:  # nothing follows below
            divider.hide()
        inner = (16, 0, 16, 0)
        self.setLayout(
            column(
                row(
                    self._title,
                    self.status,
                    self.refine_link,
                    STRETCH,
                    self.table_link,
                    self.measure,
                    margins=(16, 4, 16, 0),
                ),
                self.chart,
                row(self._heading, STRETCH, self.wanted, margins=inner),
                row(self.chips, margins=inner),
                2,
                row(divider, margins=inner),
                spacing=2,
                grow=self.chart,
            )
        )
        self.measure.activated.connect(lambda: session.change_view(map_measure=self.measure.currentText()))
        bind_number(session, "map_categories", self.wanted)
        session.watch(self, ("map_measure",), self.refresh)
        session.watch(self, ("map_categories",), self._list_ranges)
        session.watch(self, ("tab",), self._restart_band)

    def _open_table(self) -> None:
        table = self.findChild(MapTable) or MapTable(self.session, self)
        table.show()
        table.raise_()

    def _restart_band(self) -> None:
        """While the Order tab is open, the map shows the spread of the count over shuffled orders."""
        experiment = self.session.experiment
        wanted = self.session.view.tab == "order" and not self.session.view.lecture
        self._shuffler.cancel()
        self._show_band(None)
        if wanted and self.chart.measure is Measure.CATEGORIES and self.isVisible() and experiment.data.rows:
            self._shuffler.stream(lambda report: band(experiment, report), self._show_band)

    def subject(self) -> object:
        titles = [str(measure) for measure in measures_for(self.session.experiment)]
        if titles != [self.measure.itemText(k) for k in range(self.measure.count())]:
            self.measure.clear()
            self.measure.addItems(titles)
        self.measure.setCurrentIndex(max(0, self.measure.findText(self.session.view.map_measure or "")))
        experiment = self.session.experiment
        return apart_from_vigilance(experiment), experiment.test, self.measure.currentText()

    def restart(self) -> None:
        experiment = self.session.experiment
        self.chart.measure = self.chips.measure = Measure(self.measure.currentText())
        self._suggester.cancel()
        self._show_suggestion(Suggestion(thresholds(experiment.model), experiment.is_suggested))
        self._show(None)
        self._restart_band()
        if experiment.data.rows:
            self.worker.stream(self._maps, self._show)
            if not experiment.is_suggested:
                self._suggester.submit(partial(suggest, experiment), self._show_suggestion)

    @property
    def _maps(self) -> Callable[..., Iterator[VigilanceMap]]:
        session = self.session

        def near() -> float:
            return float(session.experiment.model.parameters.rho)

        return partial(explore, session.experiment, near, self.chart.measure)

    def _refine(self) -> None:
        self._is_refining = True
        self.refine_link.hide()
        self.status.setText("refining…")
        self.worker.stream(partial(self._maps, seconds=inf), self._show_if_finer)

    def _show_if_finer(self, found: VigilanceMap) -> None:
        assert self.chart.map
        if found.complete:
            self._show(found)
        elif len(found.low) > len(self.chart.map.low):
            self.chart.map = found
            self._list_ranges()

    def _show_progress(self, share: float) -> None:
        if share and self._is_refining:
            self.status.setText(f"refining: {share:.0%}")

    def hideEvent(self, event: object) -> None:
        super().hideEvent(event)
        self._shuffler.cancel()
        self._suggester.cancel()

    def _show_suggestion(self, suggestion: Suggestion) -> None:
        self._suggestion = suggestion if suggestion.is_from_data else None
        self._list_ranges()

    def _show(self, found: VigilanceMap | None) -> None:
        self.chart.map = found
        self._is_refining = False
        text, explanation = _status(found) if found else ("computing…", "")
        self.status.setText(text if self.session.experiment.data.rows else "")
        self.status.setToolTip(explanation)
        self.refine_link.setVisible(
            bool(found and found.complete and found.could_be_exact and not found.exact)
        )
        self._list_ranges()

    def _show_band(self, found: Band | None) -> None:
        self.chart.band = found if found and len(found.rho) else None  # none, if every run is too slow
        self.chart.update()

    def _list_ranges(self) -> None:
        found = self.chart.map
        measure = self.chart.measure
        k = self.session.view.map_categories
        if not found or (measure is Measure.CLUSTERS and not k):
            chips = []
        elif measure in _SCORES:
            chips = peaks(found, measure, k)
        else:
            chips = [Chip(each) for each in (found.ranges_with(k) if k else found.plateaus())]
        self.chips.map = found
        suggestion = None if k else self._suggestion
        self.chips.listed = [suggestion, *chips] if suggestion else [*chips]
        self.chart.suggested = self._suggestion.rho if self._suggestion else None
        self.chart.shaded = [chip.range for chip in chips]
        self.chips.empty_text = _empty_text(found, measure, k) if found else ""
        headings = _headings(found, measure, k, len(chips), self.session.experiment)
        explanation = headings[0]
        if suggestion and chips:
            headings = [f"Suggested, then {text[0].lower()}{text[1:]}" for text in headings]
        room = self.width() / self.session.zoom - _BESIDE_THE_HEADING
        self._heading.setText(first_fitting(room, *headings) or headings[-1])
        caution = "" if k or measure in _SCORES else _CAUTION
        self._heading.setToolTip(
            tooltip(f"{explanation}. {_LUCKY_PEAKS if measure.is_held_out else caution}")
        )
        self.update()

    def resizeEvent(self, event: object) -> None:
        self._title.setText("Vigilance map" if self.width() >= _ROOM_FOR_TITLE * self.session.zoom else "Map")
        self._list_ranges()
