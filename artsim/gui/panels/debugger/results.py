"""The Test tab: how the network answers rows or noisy copies, as a table, a chart, confusions and lists."""

import numpy as np
from PySide6.QtWidgets import QBoxLayout, QStackedWidget

from artsim.analysis.marking import Basis
from artsim.analysis.recognition import Outcome, at_vigilance
from artsim.core.choosing import NO_CLASS
from artsim.files.tables.recognition import answer_table, confusion_table, curve_table, series_table
from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.debugger.result_answers import Answers, Confusion, input_name
from artsim.gui.panels.debugger.result_curve import Curve
from artsim.gui.panels.debugger.result_feed import ResultFeed
from artsim.gui.panels.debugger.result_series import SeriesChart, SeriesTable
from artsim.gui.panels.debugger.result_settings import Settings, conditions_of
from artsim.gui.panels.debugger.result_words import result_sentence
from artsim.gui.panels.debugger.tab import TURN_SECONDS, Tab, apart_from_vigilance
from artsim.gui.panels.table_buttons import TableButtons
from artsim.gui.state.player import Player
from artsim.gui.state.session import Marks, Session
from artsim.gui.state.turns import Turn
from artsim.gui.widgets.controls import STRETCH, Segments, column, row
from artsim.gui.widgets.fitted_sentence import FittedSentence
from artsim.narration.phrases import escaped
from artsim.sim.dataset import Dataset
from artsim.sim.holdout import with_test
from artsim.sim.navigation import Bookmark, end
from artsim.sim.steps import Phase

_CURVE, _CONFUSION, _ERRORS, _ANSWERS = "Curve", "Confusion", "Errors", "Answers"
_PARTS = {
    _CURVE: "Against noise or vigilance, or as training goes",
    _CONFUSION: "The right answers against those given",
    _ERRORS: "Each wrong or missing answer, as a link to its search",
    _ANSWERS: "Every answer, as a link to its search",
}
_LOWEST_WITH_SETTINGS = 250
_LOWEST_WITH_TABLE = 330
_TALL_WINDOW = 810


class ResultsTab(Tab):
    title = "Test"
    explanation = "How the network answers test rows or noisy copies: accuracy, confusions and each error"
    needs_column = True

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.settings = Settings(session)
        self.table = SeriesTable(session, self._choose_outcome)
        self.part = Segments(_PARTS)
        self.table_buttons = TableButtons()
        self.sentence = FittedSentence(session, "Test")
        self.curve = Curve(session, player)
        self.chart = SeriesChart(session, self._choose_outcome)
        self.confusion = Confusion(session)
        self.errors = Answers(session, _ERRORS, self._show_search)
        self.answers = Answers(session, _ANSWERS, self._show_search)
        self._pages = QStackedWidget()
        for page in (self.curve, self.chart, self.confusion, self.errors, self.answers):
            self._pages.addWidget(page)
        self._head = row(row(self.part, STRETCH), row(STRETCH, self.table_buttons), spacing=4)
        parts = self.settings, self.table, self._head, self.sentence, self._pages
        self.setLayout(column(*parts, spacing=5, margins=(12, 6, 12, 2), grow=self._pages))

        self._has_controls = not session.view.is_figure
        self._awaited: tuple[Outcome, int] | None = None  # an input to probe with, once its run is ready
        self._feed = ResultFeed(session, self.worker, self)
        self._feed.changed.connect(self._show)
        self.part.chosen.connect(lambda part: session.change_view(accuracy_part=part))
        session.watch(self, ("accuracy_part", "test_outcome"), self._show)
        session.watch(self, ("test_conditions",), self.refresh)
        session.moved.connect(Turn(session.turns, self, self._follow_frame, TURN_SECONDS).ask)

    def adapt_to(self, context: PanelContext) -> None:
        self.settings.load.clicked.connect(lambda: context.sources.read_test_file(self._test_on))
        self.table_buttons.tables = context.tables
        self._has_controls = self._has_controls and not context.in_lecture
        self.table_buttons.setVisible(self._has_controls)

    def _test_on(self, test: Dataset) -> None:
        self.settings.test_rows()
        self.session.edit("Open Test File", lambda old: with_test(old, test))

    @property
    def _is_series(self) -> bool:
        return conditions_of(self.session).is_series

    @property
    def fills_column(self) -> bool:
        """It gives way to the circuit for an answer's search, and in a tall window to follow the run."""
        session = self.session
        if session.frame.probed and self._part in (_ERRORS, _ANSWERS):
            return False
        is_tall = self.window().height() >= _TALL_WINDOW * session.zoom
        return self._is_series or not (session.frame.presentation and is_tall)

    def subject(self) -> object:
        """A series over vigilances of its own outlasts a move of the slider."""
        conditions = conditions_of(self.session)
        experiment = self.session.experiment
        if conditions.vigilances:
            return apart_from_vigilance(experiment), experiment.test, conditions
        return super().subject(), conditions

    def restart(self) -> None:
        self._feed.restart(conditions_of(self.session))

    def _follow_frame(self) -> None:
        if self._awaited and not self.session.is_computing:
            self._probe(*self._awaited)
        if self.isVisible() and not self._is_series:
            self._feed.test_frame()

    @property
    def outcome(self) -> Outcome | None:
        """The chosen one. By default it has the least noise, at the vigilance nearest to the slider's."""
        index = self.session.view.test_outcome
        if index is not None and index < len(self._feed.outcomes):
            return self._feed.outcomes[index]
        return min(self._feed.outcomes, key=lambda each: abs(each.rho - self.session.rho), default=None)

    def _choose_outcome(self, index: int) -> None:
        self.session.change_view(test_outcome=index)

    @property
    def _offered_parts(self) -> list[str]:
        if self._feed.outcomes and not self._feed.outcomes[0].score.labelled:
            return [_ANSWERS]
        has_curve = self._is_series or self.session.experiment.model.teacher
        return [part for part in _PARTS if has_curve or part != _CURVE]

    @property
    def _part(self) -> str:
        offered = self._offered_parts
        return self.session.view.accuracy_part if self.session.view.accuracy_part in offered else offered[0]

    def _show(self) -> None:
        found = self.outcome
        is_series = self._is_series
        series = self._feed.outcomes if is_series else []
        part = self._part
        for name, each in self.part.buttons.items():
            each.setVisible(name in self._offered_parts)
        self.part.buttons[part].setChecked(True)
        pages = {_CONFUSION: self.confusion, _ERRORS: self.errors, _ANSWERS: self.answers}
        self._pages.setCurrentWidget(pages.get(part, self.chart if is_series else self.curve))
        chosen = None if self.session.view.is_figure and part == _CURVE else found
        self.curve.show_curve(self._feed.curve)
        self.table.show_series(series, chosen)
        self.chart.show_series(series, chosen)
        self.confusion.show_outcome(found)
        self.errors.show_answers(found, () if found is None else found.score.misses, "Every answer is right.")
        self.answers.show_answers(found, range(0 if found is None else len(found)))
        self.sentence.show_words(
            escaped(self._feed.problem) or result_sentence(self.session.frame, found, is_series)
        )
        self._offer_table(part, found)
        self._mark(found)
        self._arrange()

    def _offer_table(self, part: str, found: Outcome | None) -> None:
        series = self._feed.outcomes
        curve = self._feed.curve
        offer = self.table_buttons.offer
        if found is None:
            offer("results", None)
        elif part == _CONFUSION:
            offer(
                "confusions", None if found.score.outputs.is_continuous else lambda _: confusion_table(found)
            )
        elif part == _ERRORS:
            offer("errors", lambda _: answer_table(found, found.score.misses))
        elif part == _ANSWERS:
            offer("answers", lambda _: answer_table(found, np.arange(len(found))))
        elif self._is_series:
            offer("results", lambda _: series_table(series))
        else:
            offer("learning curve", (lambda _: curve_table(curve)) if curve else None)

    def _mark(self, found: Outcome | None) -> None:
        marks = None
        if found is not None and not self._is_series and found.score.accuracy is not None:
            kind = "training" if found.rows is self.session.frame.data else "test"
            marks = Marks(found.rows, found.score.errors, f"{kind} rows that get a wrong answer")
        if self.isVisible() and (marks or self.session.marks):
            self.session.mark(marks)

    def _arrange(self) -> None:
        height = self.height() / self.session.zoom
        self.settings.setVisible(self._has_controls and height >= _LOWEST_WITH_SETTINGS)
        self.table.setVisible(self._is_series and height >= _LOWEST_WITH_TABLE)
        needed = self.part.sizeHint().width() + self.table_buttons.sizeHint().width() + 28
        direction = QBoxLayout.Direction
        self._head.setDirection(direction.LeftToRight if needed <= self.width() else direction.TopToBottom)

    def resizeEvent(self, event: object) -> None:
        self._arrange()

    def _show_search(self, found: Outcome, k: int) -> None:
        """Probe the network that gave the answer, which may have another vigilance than the slider."""
        session = self.session
        experiment = session.experiment
        if conditions_of(session).vigilances and (found.rho != session.rho or experiment.vigilance_changes):
            session.change_view(test_outcome=self._feed.outcomes.index(found))
            session.jump_to("Change Vigilance", at_vigilance(experiment, found.rho), Bookmark(at_end=True))
        elif self._is_series or session.frame.phase is Phase.READY:
            self.player.jump(end)
        self._awaited = found, k
        self._follow_frame()

    def _probe(self, found: Outcome, k: int) -> None:
        self._awaited = None
        label = int(found.rows.labels[found.row(k)]) if found.basis is Basis.TEACHER else NO_CLASS
        if found in self._feed.outcomes or not self._is_series:
            self.player.probe(found.values(k), input_name(found, self.session.experiment.data, k), label)

    def close_tab(self) -> None:
        self._feed.cancel()
        self._awaited = None
        super().close_tab()
