"""Two runs side by side on one timeline. B is A with one thing changed."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QLineEdit

from artsim.analysis.comparison import Difference, compare
from artsim.core.display import display_of
from artsim.core.errors import InputError
from artsim.core.kind import ModelKind
from artsim.core.numbers import counted, short, vigilance_text
from artsim.core.progress import Progress
from artsim.gui.panels.debugger.side import Side
from artsim.gui.panels.debugger.tab import TURN_SECONDS, Tab
from artsim.gui.state.player import Player
from artsim.gui.state.session import Marks, Session
from artsim.gui.state.turns import Turn
from artsim.gui.widgets.controls import STRETCH, button, chooser, column, label, row, rule
from artsim.gui.widgets.sentence import Sentence
from artsim.models import MODELS, own_models
from artsim.narration import escaped, narrate
from artsim.sim import navigation
from artsim.sim.experiment import Experiment, why_unsuitable
from artsim.sim.ordering import shuffled
from artsim.sim.run import Run
from artsim.sim.training import compute

VIGILANCE = "vigilance"
ORDER = "order, by seed"
RATE = "learning rate β"
MODEL = "model"
_ROOM_FOR_STORIES = 350


def _with_model(experiment: Experiment, kind: ModelKind) -> Experiment:
    """The test and the number of nodes are the problem's, and stay."""
    parameters = experiment.model.parameters
    rules = {"strict": parameters.strict, "max_categories": parameters.max_categories}
    return experiment.with_model(kind).with_parameters({name: rule for name, rule in rules.items() if rule})


class CompareTab(Tab):
    title = "Compare"
    explanation = "Two runs side by side: another vigilance, order, learning rate or model"
    needs_column = True

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.aspect = chooser("What differs")
        self.value = QLineEdit()
        self.model = chooser("Model of B")
        self.value.setAccessibleName("Value in B")
        self.sides = Side(session, "A"), Side(session, "B")
        self.stories = Sentence(session, "Step of A"), Sentence(session, "Step of B")
        self.verdict = Sentence(session, "Difference")
        self.first = button(
            "Go to the first difference", "The first decision on which the runs differ", self._go, "primary"
        )
        self.adopt = button("Use B", "Go on with B's setting", self._adopt)
        self._run_b: Run | None = None
        self._difference: Difference | None = None
        self._model_type: ModelKind | None = None
        a, b = (
            column(side, story, spacing=2, grow=side)
            for side, story in zip(self.sides, self.stories, strict=True)
        )
        columns = row(a, rule(vertical=True), b)
        self.setLayout(
            column(
                row(label("B has another"), self.aspect, self.value, self.model, STRETCH),
                columns,
                self.verdict,
                row(self.first, self.adopt, STRETCH),
                spacing=6,
                margins=(12, 8, 12, 8),
                grow=columns,
            )
        )
        self.aspect.activated.connect(self._choose_aspect)
        self.model.activated.connect(lambda: session.change_view(compare_model=self.model.currentData().name))
        self.value.editingFinished.connect(lambda: session.change_view(compare_value=self.value.text()))
        session.watch(self, ("compare_aspect", "compare_value", "compare_model"), self.refresh)
        self.value.returnPressed.connect(self.value.clearFocus)
        session.moved.connect(Turn(session.turns, self, self._follow, TURN_SECONDS).ask)

    def resizeEvent(self, event: object) -> None:
        """In a low window the two pictures need the room more than the sentences under them."""
        for story in self.stories:
            story.setVisible(self.height() >= _ROOM_FOR_STORIES * self.session.zoom)

    def _choose_aspect(self) -> None:
        aspect = self.aspect.currentText()
        self.session.change_view(compare_aspect=aspect, compare_value=self._suggestion(aspect))

    def _suggestion(self, aspect: str) -> str:
        model = self.session.experiment.model
        rho = model.parameters.rho
        step = 5 * display_of(model).vigilance_step
        beta = "0.5" if getattr(model.parameters, "beta", 1) != 0.5 else "1"
        return {VIGILANCE: short(rho + step if rho + step <= 1 else rho - step), RATE: beta}.get(aspect, "1")

    def _list_choices(self) -> None:
        experiment = self.session.experiment
        if self._model_type:  # the settings were for that model
            self.session.record_view(compare_aspect=VIGILANCE, compare_value=None, compare_model=None)
        self._model_type = experiment.model.kind
        self.aspect.clear()
        has_rate = "beta" in experiment.model.parameters.in_use()
        self.aspect.addItems([VIGILANCE, ORDER, RATE, MODEL] if has_rate else [VIGILANCE, ORDER, MODEL])
        self.model.clear()
        for kind in (*MODELS.values(), *own_models()):
            if kind is not self._model_type and not why_unsuitable(kind, experiment.data):
                self.model.addItem(kind.title, kind)

    def _show_settings(self) -> None:
        view = self.session.view
        names = [self.model.itemData(k).name for k in range(self.model.count())]
        self.aspect.setCurrentText(view.compare_aspect)
        self.model.setCurrentIndex(names.index(view.compare_model) if view.compare_model in names else 0)
        self.model.setVisible(view.compare_aspect == MODEL)
        self.value.setText(view.compare_value or "")
        self.value.setFixedWidth(round(72 * view.zoom))
        self.value.setVisible(view.compare_aspect != MODEL)

    def subject(self) -> object:
        session = self.session
        if session.experiment.model.kind is not self._model_type:
            self._list_choices()
        if session.view.compare_value is None:
            session.record_view(compare_value=self._suggestion(session.view.compare_aspect))
        view = session.view
        return super().subject(), view.compare_aspect, view.compare_value, view.compare_model

    def _variation(self) -> tuple[Callable[[Experiment], Experiment], Callable[[Experiment], str]]:
        """How B is made from A, and how to tell them apart in a heading."""
        aspect = self.aspect.currentText()
        text = self.value.text().strip()
        ours = self.session.experiment
        if aspect == MODEL:
            return partial(_with_model, kind=self.model.currentData()), lambda each: each.model.title
        if aspect == ORDER:
            if not text.isdecimal():
                raise InputError("A seed is a whole number.")
            shuffle = partial(shuffled, seed=int(text))
            return shuffle, lambda each: "this order" if each is ours else f"shuffle {text}"
        name, symbol = ("rho", "ρ") if aspect == VIGILANCE else ("beta", "β")
        vary = partial(Experiment.with_parameters, changes={name: text})
        return vary, lambda each: f"{symbol} = {vigilance_text(getattr(each.model.parameters, name))}"

    def restart(self) -> None:
        self._show_settings()
        self._show(None)
        try:
            vary, describe = self._variation()
            other = vary(self.session.experiment)
        except InputError as error:
            self.verdict.say(f"<reset>{escaped(str(error))}</reset>", height=50)
            return
        for side, each in zip(self.sides, (self.session.experiment, other), strict=True):
            side.setting = describe(each)
        ours = self.session.frame.run.fork()

        def work(report: Progress) -> tuple[Run, Difference]:
            theirs = compute(other, report)
            return theirs, compare(ours, theirs, report)

        if not self.session.is_computing:
            self.worker.submit(work, self._show, wait_seconds=0.02)

    def _show(self, result: tuple[Run, Difference] | None) -> None:
        self._run_b, self._difference = result or (None, None)
        data = self.session.experiment.data
        found = self._difference
        self.first.setEnabled(bool(found and found.first is not None))
        self.adopt.setEnabled(bool(found))
        rows = np.flatnonzero(found.regrouped) if found else np.zeros(0, int)
        ending = ""
        if len(rows):
            verb = "ends" if len(rows) == 1 else "end"
            ending = f"<b>{counted(len(rows), data.noun)}</b>, ringed, {verb} up grouped differently."
        self.verdict.say(f"{found.sentence} {ending}" if found else "Computing B…", height=50)
        self.session.mark(Marks(data, rows, "grouped differently in A and B") if found else None, self._run_b)
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        frame = self.session.frame
        found = self._difference
        theirs = None if self._run_b is None else self.session.bookmark.frame_in(self._run_b)
        if self._run_b and found and (frame.index, frame.step_number) == (found.first, found.steps[0]):
            theirs = navigation.frame_at(self._run_b, found.first_in_b or 0, found.steps[1])
        ours = None if self.session.is_computing else frame  # while computing, the frame is stale
        for side, story, each in zip(self.sides, self.stories, (ours, theirs), strict=True):
            side.frame = each
            side.follow_in_turn()
            story.say(narrate(each) if each else "", height=66)

    def _go(self) -> None:
        if self._difference and self._difference.first is not None:
            self.player.go_to(self._difference.first, self._difference.steps[0])

    def _adopt(self) -> None:
        if other := self._run_b:
            self.session.edit("Use B", lambda _: other.experiment)
