"""Does order matter? The same rows in many seeded shuffles."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from artsim.analysis.order import INSTABILITY, Sensitivity, sensitivity, shuffled
from artsim.core.numbers import counted
from artsim.gui.painting.lettering import RIGHT, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import square
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.player import Player
from artsim.gui.state.session import Marks, Session
from artsim.gui.widgets.chart import AXIS_HEIGHT, Axis, Chart, ChartPanel
from artsim.gui.widgets.controls import column, row
from artsim.gui.widgets.sentence import Sentence
from artsim.gui.widgets.table import Table
from artsim.gui.widgets.table_model import Cell, Column, Row
from artsim.narration.naming import describe_input

SHUFFLES = 40
_UNSTABLE = 0.25
_MOST_LISTED = 8
_AXIS_WIDTH = 36
_COLUMNS = (Column("Least stable", 0.64, explanation=INSTABILITY), Column("Share", 0.36, RIGHT, INSTABILITY))


class Spread(ChartPanel):
    """A dot for each shuffle, stacked over its number of categories."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Shuffles", has_links=True)
        self.found: Sensitivity | None = None

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (found := self.found):
            return
        present = scene.frame.run.network.count
        plot = self.area.adjusted(_AXIS_WIDTH, 6, 0, -AXIS_HEIGHT)
        fewest = min(found.counts.min(), present)
        most = max(found.counts.max(), present)
        step = -(-int(most - fewest + 1) // max(1, int(plot.width() // (text_width(f"{most}+", 11) + 8))))
        bins = (found.counts - fewest) // step
        columns = (most - fewest) // step + 1
        width = plot.width() / columns
        tallest = int(np.bincount(bins).max())
        pitch = next(
            p for p in range(16, 1, -1) if int(width // p or 1) * int(plot.height() // p) >= tallest or p == 2
        )
        across = min(max(1, int((width - 4) // pitch)), -(-tallest // max(1, int(plot.height() // pitch))))
        ticks = tuple((k, f"{fewest + k * step}{'+' * (step > 1)}") for k in range(columns))
        chart = Chart(
            plot,
            Axis(f"categories; this order gives {present:,}", -0.5, columns - 0.5, ticks),
            Axis("shuffles", 0, plot.height() / pitch * across),
        )
        own_column = plot.left() + (present - fewest) // step * width
        pen.box(QRectF(own_column, plot.top(), width, plot.height()), pen.theme.panel, radius=4)
        chart.paint(pen, left=_AXIS_WIDTH)
        for k in range(columns):
            x = chart.x_of(k)
            for place, run in enumerate(np.flatnonzero(bins == k).tolist()):
                dot = square(
                    x + (place % across - (across - 1) / 2) * pitch,
                    plot.bottom() - (place // across + 0.5) * pitch,
                    pitch,
                )
                pen.circle(dot.center().x(), dot.center().y(), pitch * 0.4, pen.theme.idle_bar)
                seed = int(found.seeds[run])
                count = counted(int(found.counts[run]), "category")
                scene.link(
                    dot, partial(self._load, seed), f"Shuffle {seed}: {count}. Click to load this order."
                )

    def _load(self, seed: int) -> None:
        self.session.edit(f"Load Shuffle {seed}", partial(shuffled, seed=seed))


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
        self.setLayout(column(self.sentence, body, spacing=2, margins=(12, 4, 4, 2), grow=body))
        session.moved.connect(self._list_least_stable)

    def _list_least_stable(self) -> None:
        """Their tooltips tell where each row is now."""
        if self.isVisible() and self.subject() == self._subject:
            self.least_stable.show_shuffles(self.spread.found)

    def restart(self) -> None:
        experiment = self.session.experiment
        self._show(None)
        if experiment.data.rows and not self.session.is_computing:
            self.worker.stream(lambda report: sensitivity(experiment, SHUFFLES, report), self._show)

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
        spread = (
            f"from <b>{fewest:,}</b> to <b>{most:,}</b> categories"
            if fewest < most
            else f"<b>{counted(most, 'category')}</b> each"
        )
        moved = (
            f"<b>{counted(len(unstable), data.noun)}</b>, ringed, {'is' if len(unstable) == 1 else 'are'}"
            if len(unstable)
            else f"No {data.noun} is"
        )
        done = len(found.seeds)
        shuffles = counted(done, "shuffle") if done == SHUFFLES else f"{done} of {SHUFFLES} shuffles so far"
        self.sentence.say(
            f"{shuffles}: {spread}. {moved} grouped differently in {_UNSTABLE:.0%} of them or more."
        )
        self.session.mark(Marks(data, unstable, "often grouped differently in other orders"))
