"""The vigilance map: what every vigilance would do, its plateaus, and where k categories are."""

from functools import partial

from PySide6.QtCore import QRectF

from artsim.core.limits import MAX_CATEGORIES
from artsim.core.numbers import counted, told_apart, vigilance_text
from artsim.gui.controls.dialogs import number_box
from artsim.gui.controls.vigilance import set_vigilance
from artsim.gui.controls.widgets import STRETCH, chooser, column, label, row, rule
from artsim.gui.debugger.map_chart import MapChart
from artsim.gui.debugger.tab import Tab, apart_from_vigilance
from artsim.gui.drawing.panel import Panel
from artsim.gui.drawing.pen import CENTRE, Pen, first_fitting
from artsim.gui.drawing.scene import Scene
from artsim.gui.player import Player
from artsim.gui.session import Session
from artsim.gui.worker import Worker
from artsim.sim import moves
from artsim.sim.analysis.order import Band, band
from artsim.sim.analysis.vigilance_map import Measure, Range, VigilanceMap, explore, measures_for

_CHIPS = 3


class RangeChips(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Ranges of vigilance", height=36, has_links=True)
        self.ranges: list[Range] = []
        self.lack = ""  # what is said if there are none
        self._first = 0

    def paint(self, pen: Pen, scene: Scene) -> None:
        theme, area, has_more = pen.theme, self.area, len(self.ranges) > _CHIPS
        if not self.ranges:
            pen.text(0, area.center().y(), self.lack, colour=theme.muted, room=area.width())
        if self._first >= len(self.ranges):
            self._first = 0
        width, rho = (area.width() + 4 - 30 * has_more) / _CHIPS, self.session.experiment.model.parameters.rho
        for k, each in enumerate(self.ranges[self._first : self._first + _CHIPS]):
            chip, (low, high) = (
                QRectF(k * width, 0, width - 4, area.height()),
                told_apart(each.low, each.high, 3),
            )
            pen.box(chip, theme.plateau, theme.ink if each.low < rho <= each.high else None, 6, 1.5)
            pen.text(
                chip.left() + 7, 11, counted(each.categories, "category"), bold=True, room=chip.width() - 9
            )
            span = first_fitting(
                chip.width() - 9, f"ρ {low}–{high}", f"ρ = {vigilance_text(each.rho)}", size=11
            )
            pen.text(chip.left() + 7, 26, span, 11)
            scene.link(chip, partial(self._take, each.rho), f"Set vigilance to {vigilance_text(each.rho)}")
        if has_more:
            pager = QRectF(area.right() - 26, 0, 26, area.height())
            pen.box(pager, None, theme.hairline, 6)
            pen.text(pager.center().x(), pager.center().y(), "›", 16, anchor=CENTRE)
            scene.link(pager, self._turn_page, f"More of the {len(self.ranges):,} ranges")

    def _take(self, rho: float) -> None:
        if self.session.frame.index < 0:  # at the start, the categories that the chip names would not show
            self.session.go(moves.end(self.session.frame))
        set_vigilance(self.session, rho, from_the_start=True)

    def _turn_page(self) -> None:
        self._first += _CHIPS
        self.update()


class MapPanel(Tab):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.chart, self.chips = MapChart(session), RangeChips(session)
        self.measure = chooser("What the map shows", "What is drawn against vigilance")
        self.measure.setObjectName("small")
        self.status, self._heading = label(style="fine"), label(style="remark")
        self.wanted = number_box(0, 0, MAX_CATEGORIES)
        self.wanted.setObjectName("small")
        self.wanted.setPrefix("Give me ")
        self.wanted.setSpecialValueText("Give me k…")
        self.wanted.setAccessibleName("Give me this many categories")
        self.wanted.setToolTip("Type a number of categories to list the vigilances that give it.")
        self._shuffler, self._wants_band = Worker(self), False
        inner = (16, 0, 16, 0)
        self.setLayout(
            column(
                row(
                    label("Vigilance map", "title"),
                    self.status,
                    STRETCH,
                    self.measure,
                    margins=(16, 6, 16, 0),
                ),
                self.chart,
                row(self._heading, STRETCH, self.wanted, margins=inner),
                row(self.chips, margins=inner),
                4,
                row(rule(), margins=inner),
                spacing=3,
                grow=self.chart,
            )
        )
        self.measure.activated.connect(self.refresh)
        self.wanted.valueChanged.connect(self._list_ranges)

    def show_band(self, wanted: bool) -> None:
        """The spread of the count over shuffled orders."""
        self._wants_band, experiment = wanted, self.session.experiment
        self._shuffler.cancel()
        self._show_band(None)
        if wanted and self.isVisible() and experiment.data.rows:
            self._shuffler.stream(lambda report: band(experiment, lambda: report("")), self._show_band)

    def subject(self) -> object:
        titles = [str(measure) for measure in measures_for(self.session.experiment)]
        if titles != [self.measure.itemText(k) for k in range(self.measure.count())]:
            self.measure.clear()
            self.measure.addItems(titles)
        return apart_from_vigilance(self.session.experiment), self.measure.currentText()

    def restart(self) -> None:
        session, experiment = self.session, self.session.experiment
        self.chart.measure = measure = Measure(self.measure.currentText())
        self._show(None)
        self.show_band(self._wants_band)
        if experiment.data.rows:
            near = lambda: float(session.experiment.model.parameters.rho)  # noqa: E731
            self.worker.stream(
                lambda report: explore(experiment, near, measure, lambda: report("")), self._show
            )

    def hideEvent(self, event: object) -> None:
        super().hideEvent(event)
        self._shuffler.cancel()

    def _show(self, found: VigilanceMap | None) -> None:
        self.chart.map = found
        if found:
            sampling = "sampled" if found.complete else "sampling…"
            self.status.setText("exact" if found.exact else sampling)
        else:
            self.status.setText("computing…" if self.session.experiment.data.rows else "")
        self._list_ranges()

    def _show_band(self, found: Band | None) -> None:
        self.chart.band = found
        self.chart.update()

    def _list_ranges(self) -> None:
        found, k = self.chart.map, self.wanted.value()
        ranges: list[Range] = []
        if found:
            ranges = found.ranges_with(k) if k else found.plateaus()
        self.chart.shaded = self.chips.ranges = ranges
        wanted = counted(k, "category") if k else "two categories or more"
        self.chips.lack = f"No {'' if found.exact else 'sampled '}vigilance gives {wanted}." if found else ""
        self._heading.setText(f"{counted(len(ranges), 'range')} with {wanted}" if k else "Widest plateaus")
        self._heading.setToolTip(
            "" if k else "Width alone does not make one right. The count can even fall as vigilance rises."
        )
        self.update()
