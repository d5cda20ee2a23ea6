"""Under a teacher: accuracy as training goes, the confusion matrix, and each error."""

from copy import deepcopy
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QBoxLayout, QStackedWidget

from artsim.core.model import AnyModel
from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.debugger.result_views import Confusion, Curve, Errors
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.state.player import Player
from artsim.gui.state.session import Marks, Session
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.bindings import bind_segments
from artsim.gui.widgets.controls import STRETCH, Segments, button, column, row
from artsim.gui.widgets.dialogs import small_number_box
from artsim.gui.widgets.sentence import Sentence
from artsim.sim.dataset import Dataset
from artsim.sim.holdout import held_share, hold_out, with_test
from artsim.sim.scoring import LearningCurve, Score, learning_curve, score

_SEED = 1
_ROOM_FOR_ONE_LINE = 405


class ResultsTab(Tab):
    title = "Accuracy"
    explanation = "Accuracy as training goes, the confusion matrix, and each error"

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.share = small_number_box("Share of the rows held out for testing", "Hold out ", 0, 90, " %")
        self.share.setSingleStep(5)
        self.share.setKeyboardTracking(False)
        self.share.setToolTip("These rows are only tested on, and never learned.")
        self.load = button("Test file…", "Test on the rows of another file")
        self.part = Segments(
            {
                "Curve": "As training goes",
                "Confusion": "True against predicted class, now",
                "Errors": "Each wrong answer, now",
            }
        )
        self.sentence = Sentence(session, "Accuracy")
        self._said = ""
        self.curve = Curve(session, player)
        self.confusion = Confusion(session)
        self.errors = Errors(session, player)
        pages = QStackedWidget()
        for page in (self.curve, self.confusion, self.errors):
            pages.addWidget(page)
        bind_segments(session, "accuracy_part", self.part)

        def show_part() -> None:
            pages.setCurrentIndex(list(self.part.buttons).index(session.view.accuracy_part))

        show_part()
        session.watch(self, ("accuracy_part",), show_part)
        self._head = row(row(self.part, STRETCH), row(self.share, self.load, spacing=6), spacing=6)
        self._head.setStretch(0, 1)
        self.setLayout(
            column(self._head, self.sentence, pages, spacing=3, margins=(12, 6, 12, 2), grow=pages)
        )
        self._scorer = Worker(self)
        self._scored = object()
        self._scorer.failed.connect(session.show_error)
        self.share.valueChanged.connect(self._hold_out)
        session.moved.connect(self._rescore)

    @classmethod
    def suits(cls, model: AnyModel) -> bool:
        return bool(model.teacher)

    def adapt_to(self, context: PanelContext) -> None:
        self.load.clicked.connect(lambda: context.sources.read_test_file(self._test_on))
        if context.in_lecture:
            self.share.hide()
            self.load.hide()

    def _test_on(self, test: Dataset) -> None:
        self.session.edit("Open Test File", lambda old: with_test(old, test))

    def resizeEvent(self, event: object) -> None:
        controls = (each for each in (self.part, self.share, self.load) if not each.isHidden())
        fits = sum(each.sizeHint().width() + 6 for each in controls) <= self.width()
        self._head.setDirection(
            QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.BottomToTop
        )
        self._say(self._said)

    def _say(self, sentence: str) -> None:
        self._said = sentence
        is_narrow = self.width() < _ROOM_FOR_ONE_LINE * self.session.zoom
        self.sentence.say(sentence, height=34 if is_narrow else 18)

    def _hold_out(self, percent: int) -> None:
        self.session.edit("Hold Out Rows", partial(hold_out, share=percent / 100, seed=_SEED))

    def restart(self) -> None:
        run = self.session.frame.run.fork()
        with QSignalBlocker(self.share):
            self.share.setValue(round(100 * held_share(self.session.experiment)))
        self._show_curve(None)
        self._scored = None
        self._rescore()
        if len(run) and not self.session.is_computing and self.suits(run.experiment.model):
            self.worker.submit(lambda report: learning_curve(run, report), self._show_curve)

    def _show_curve(self, curve: LearningCurve | None) -> None:
        self.curve.found = curve
        self.curve.update()

    def _rescore(self) -> None:
        frame = self.session.frame
        if not self.isVisible() or frame.network is self._scored or not self.suits(frame.model):
            return
        self._scored = frame.network
        self._scorer.cancel()
        self._show_score(None)
        if not self.session.is_computing:
            network = deepcopy(frame.network)
            rows = frame.experiment.test or frame.data
            self._scorer.submit(
                lambda report: score(network, rows, report), self._show_score, wait_seconds=0.008
            )

    def _show_score(self, found: Score | None) -> None:
        self.confusion.show_score(found)
        self.errors.show_score(found)
        if not found or not found.labelled:
            self.session.mark(None)
            self._say("No row has a class to test against." if found else "Testing…")
            return
        kind = "training" if found.data is self.session.frame.data else "test"
        if found.accuracy is None:
            result = "no answers yet" if found.rms is None else f"RMS error <b>{found.rms:.3g}</b>"
        else:
            result = f"<b>{found.accuracy:.1%}</b> right, {found.wrong:,} wrong"
        self._say(f"Now, on {found.labelled:,} {kind} rows: {result}, {found.unknown:,} “don't know”.")
        self.session.mark(
            None
            if found.accuracy is None
            else Marks(found.data, found.errors, f"{kind} rows that get a wrong answer")
        )

    def close_tab(self) -> None:
        self._scorer.cancel()
        super().close_tab()
