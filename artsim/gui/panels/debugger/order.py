"""Does order matter? The same rows in many seeded shuffles."""

from functools import partial

import numpy as np

from artsim.analysis.held_out import can_be_tested
from artsim.analysis.order import INSTABILITY, SHUFFLES, Sensitivity, sensitivity
from artsim.analysis.voting import train_voters
from artsim.core.numbers import counted
from artsim.gui.painting.lettering import RIGHT
from artsim.gui.panels.debugger.order_dots import Spread
from artsim.gui.panels.debugger.order_vote import VotePart
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.panels.ordering import NEAREST_FIRST, order_nearest_first, restore_order, shuffle
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.player import Player
from artsim.gui.state.session import Marks, Session
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.bindings import bind_number
from artsim.gui.widgets.controls import STRETCH, button, column, row
from artsim.gui.widgets.dialogs import small_number_box
from artsim.gui.widgets.sentence import Sentence
from artsim.gui.widgets.table import Table
from artsim.gui.widgets.table_model import Cell, Column, Row
from artsim.narration.naming import describe_input
from artsim.narration.trust import group_noun

_UNSTABLE = 0.25
_MOST_LISTED = 8
_COLUMNS = (Column("Least stable", 0.64, explanation=INSTABILITY), Column("Share", 0.36, RIGHT, INSTABILITY))


class LeastStable(Table):
    """The rows that are most often grouped differently."""

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Least stable rows", row_height=17)
        self._player = player

    def fit(self) -> None:
        self.setFixedWidth(round(136 * self.session.zoom))
        super().fit()

    def show_shuffles(self, found: Sensitivity | None) -> None:
        if not found:
            self.show_message("")
            return
        data = self.session.experiment.data
        ranked = np.argsort(-found.instability, kind="stable")[:_MOST_LISTED].tolist()

        def make_row(place: int) -> Row:
            k = ranked[place]
            name = Cell(data.row_name(k) or data.row_title(k))
            share = Cell(f"{found.instability[k]:.0%}", is_number=True, muted=True)
            return Row(
                (name, share), describe_input(self.session.frame, k), partial(self._player.show_search, k)
            )

        count = np.count_nonzero(found.instability[ranked])
        self.show_rows(IdentityKey(found), _COLUMNS, int(count), make_row, "None")


class OrderTab(Tab):
    title = "Order"
    explanation = "Does order matter? The same rows in many shuffles"

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.sentence = Sentence(session, "Order")
        self.spread = Spread(session)
        self.least_stable = LeastStable(session, player)
        body = row(self.spread, self.least_stable, spacing=12, grow=self.spread)
        self.vote = VotePart(session)
        self.voters = small_number_box("Number of voters", "Vote of ", 1, SHUFFLES)
        self.buttons = {
            text: button(text, explanation, partial(act, session), "link")
            for text, explanation, act in (
                ("Shuffle", "Present the rows in the next seeded order", shuffle),
                ("Nearest first", NEAREST_FIRST, order_nearest_first),
                ("As given", "Present the rows in the order of the data", restore_order),
            )
        }
        commands = row(*self.buttons.values(), STRETCH, self.voters, margins=(0, 0, 8, 0))
        layout = column(commands, self.sentence, spacing=2, margins=(12, 4, 4, 2))
        layout.addLayout(body, 2)
        layout.addWidget(self.vote, 3)
        self.setLayout(layout)
        self._tester = Worker(self)
        self._tester.failed.connect(session.show_error)
        bind_number(session, "voters", self.voters)
        session.moved.connect(self._list_least_stable)

    @property
    def fills_column(self) -> bool:
        return can_be_tested(self.session.experiment)

    def hideEvent(self, event: object) -> None:
        super().hideEvent(event)
        self._tester.cancel()

    def _list_least_stable(self) -> None:
        """Their tooltips tell where each row is now."""
        if self.isVisible() and self.subject() == self._subject:
            self.least_stable.show_shuffles(self.spread.found)

    def restart(self) -> None:
        experiment = self.session.experiment
        is_tested = can_be_tested(experiment)
        self._tester.cancel()
        self._show(None)
        self.vote.show_voters(None)
        self.vote.setVisible(is_tested)
        self.voters.setVisible(is_tested and not self.session.view.is_figure)
        if experiment.data.rows and not self.session.is_computing:
            self.worker.stream(partial(sensitivity, self.session.frame.run.fork(), SHUFFLES), self._show)
            if is_tested:
                self._tester.stream(partial(train_voters, experiment, SHUFFLES), self.vote.show_voters)

    def _show(self, found: Sensitivity | None) -> None:
        data = self.session.experiment.data
        self.spread.found = found
        self.spread.update()
        self.least_stable.show_shuffles(found)
        if not found:
            self.session.mark(None)
            self.sentence.say("Shuffling…" if data.rows else "There is nothing to shuffle.")
            return
        fewest = found.counts.min()
        most = found.counts.max()
        unstable = np.flatnonzero(found.instability >= _UNSTABLE)
        count = counted(most, group_noun(self.session.experiment.model))
        spread = f"from <b>{fewest:,}</b> to <b>{count}</b>" if fewest < most else f"<b>{count}</b> each"
        ringed = "" if self.session.view.is_figure else ", ringed,"  # on the canvas, which a figure lacks
        moved = (
            f"<b>{counted(len(unstable), data.noun)}</b>{ringed} {'is' if len(unstable) == 1 else 'are'}"
            if len(unstable)
            else f"No {data.noun} is"
        )
        done = len(found.seeds)
        shuffles = counted(done, "shuffle") if done == SHUFFLES else f"{done} of {SHUFFLES} shuffles so far"
        self.sentence.say(
            f"{shuffles}: {spread}. {moved} grouped differently in {_UNSTABLE:.0%} of them or more."
        )
        self.session.mark(Marks(data, unstable, "often grouped differently in other orders"))
