"""Novelty: each row's best match as a chart, and the rows under vigilance as a list."""

from functools import partial

import numpy as np

from artsim.analysis.novelty import Novelty, novelty_of_run, novelty_of_test
from artsim.analysis.why import verdict_step
from artsim.core.numbers import counted
from artsim.files.tables.alarms import alarm_table_of
from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.debugger.alarms import AlarmList
from artsim.gui.panels.debugger.matches_chart import MatchesChart
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.panels.table_buttons import TableButtons
from artsim.gui.state.player import Player
from artsim.gui.state.session import Marks, Session
from artsim.gui.widgets.controls import STRETCH, Segments, button, column, row
from artsim.gui.widgets.fitted_sentence import FittedSentence
from artsim.narration.naming import tested_name
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.holdout import with_test

_RUN, _TEST = "Run", "Test rows"
_LOWEST_WITH_SENTENCE = 230


class MatchesTab(Tab):
    title = "Matches"
    explanation = "Each row's best match, and the rows that no category matches well enough"
    needs_column = True

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.part = Segments(
            {
                _RUN: "Each row against the network as it stood when the row first came",
                _TEST: "Each test row against the trained network, which learns nothing from it",
            }
        )
        self.part.chosen.connect(lambda part: session.change_view(matches_part=part))
        self.load = button("Test file…", "Look for novelty in the rows of another file")
        self.table_buttons = TableButtons()
        self.sentence = FittedSentence(session, "Matches")
        self.chart = MatchesChart(session, self._show_search)
        self.alarms = AlarmList(session, self._show_search)
        self._found: Novelty | None = None
        head = row(self.part, self.load, STRETCH, self.table_buttons, spacing=6)
        body = column(head, self.sentence, self.chart, self.alarms, spacing=4, margins=(12, 6, 12, 2))
        body.setStretchFactor(self.chart, 4)
        body.setStretchFactor(self.alarms, 5)
        self.setLayout(body)
        session.watch(self, ("matches_part",), self.refresh)
        session.watch(self, ("sorts_alarms",), lambda: self._show(self._found))

    @property
    def fills_column(self) -> bool:
        return not self.session.frame.presentation

    def adapt_to(self, context: PanelContext) -> None:
        self.load.clicked.connect(lambda: context.sources.read_test_file(self._test_on))
        self.table_buttons.tables = context.tables

    @property
    def _shows_test(self) -> bool:
        return bool(self.session.experiment.test) and self.session.view.matches_part != _RUN

    def _test_on(self, test: Dataset) -> None:
        self.session.change_view(matches_part=_TEST)
        self.session.edit("Open Test File", lambda old: with_test(old, test))

    def subject(self) -> object:
        return super().subject(), self._shows_test

    def restart(self) -> None:
        self.part.buttons[_TEST if self._shows_test else _RUN].setChecked(True)
        self.part.setVisible(bool(self.session.experiment.test))
        self._show(None)
        run = self.session.frame.run
        if len(run) and not self.session.is_computing:
            find = novelty_of_test if self._shows_test else novelty_of_run
            self.worker.submit(partial(find, run), self._show, wait_seconds=0.008)

    def _show(self, found: Novelty | None) -> None:
        self._found = found
        self.chart.show_matches(found)
        self.alarms.show_alarms(found)
        has_alarms = bool(found and len(found.alarms))
        table = partial(alarm_table_of, found, worst_first=self.session.view.sorts_alarms) if found else None
        self.table_buttons.offer("alarms", table if has_alarms else None)
        if not found:
            self.session.mark(None)
            self.sentence.show_words(
                "Matching…" if self.session.experiment.data.rows else "There are no rows yet."
            )
            return
        self.sentence.show_words(_summary(found, not self.session.view.is_figure))
        marks = Marks(found.data, found.rows[found.alarms], "rows under vigilance")
        self.session.mark(marks if has_alarms else None)

    def _show_search(self, place: int) -> None:
        if not (found := self._found):
            return
        if found.presentations is None:
            self.player.jump(navigation.end)
            self.player.probe(found.data.values[place], tested_name(found.data, place))
            return
        index = int(found.presentations[place])
        self.player.show_presentation(index)
        if shown := self.session.frame.presentation:  # the nearest category's reset shows what was new
            for attempt in np.flatnonzero(shown.search.resets == found.nearest[place]).tolist():
                self.player.go_to(index, verdict_step(shown, attempt))

    def resizeEvent(self, event: object) -> None:
        self.sentence.setVisible(self.height() >= _LOWEST_WITH_SENTENCE * self.session.zoom)


def _summary(found: Novelty, has_hint: bool) -> str:
    alarms = len(found.alarms)
    is_test = found.presentations is None
    rows = counted(len(found.rows), "test row" if is_test else "row")
    count = f"<reset>{alarms:,}</reset> of {rows}" if alarms else f"<b>None</b> of {rows}"
    if is_test:
        first = f"{count} {'is' if alarms < 2 else 'are'} under vigilance."
    else:
        first = f"{count} fell under vigilance on first meeting the network."
    if not any(each.rho for each in found.stretches):
        return f"{first} Vigilance is 0: raise it to get alarms."
    return f"{first} A higher vigilance finds smaller novelties." if has_hint else first
