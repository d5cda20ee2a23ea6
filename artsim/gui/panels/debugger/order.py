"""Does order matter? The same rows in many seeded shuffles."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from artsim.analysis.order import INSTABILITY, Sensitivity, sensitivity, shuffled
from artsim.core.numbers import counted
from artsim.gui.painting.lettering import CENTRE, RIGHT, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import square
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.state.player import Player
from artsim.gui.state.session import Marks, Session
from artsim.gui.widgets.controls import column
from artsim.gui.widgets.panel import Panel
from artsim.gui.widgets.sentence import Sentence
from artsim.narration.naming import describe_input

SHUFFLES = 40
_UNSTABLE, _MOST_LISTED = 0.25, 8


class Spread(Panel):
    """A dot for each shuffle, stacked over its number of categories."""

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Shuffles", has_links=True)
        self._player = player
        self.found: Sensitivity | None = None

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (found := self.found):
            return
        theme, area, present = pen.theme, self.area, scene.frame.run.network.count
        plot = area.adjusted(0, 2, -128, -32)
        fewest, most = min(found.counts.min(), present), max(found.counts.max(), present)
        step = -(-int(most - fewest + 1) // int(plot.width() // (text_width(f"{most}+", 11) + 8)))
        bins = (found.counts - fewest) // step
        columns = (most - fewest) // step + 1
        width = min(96, plot.width() / columns)
        tallest = int(np.bincount(bins).max())
        pitch = next(
            p for p in range(16, 1, -1) if int(width // p or 1) * int(plot.height() // p) >= tallest or p == 2
        )
        across = min(max(1, int((width - 4) // pitch)), -(-tallest // max(1, int(plot.height() // pitch))))
        pen.box(QRectF(0, plot.bottom() + 1, width * columns, 1), theme.hairline)
        pen.text(0, plot.bottom() + 24, f"categories; this order gives {present:,}", 11, theme.muted)
        for k in range(columns):
            x, is_present = (k + 0.5) * width, (present - fewest) // step == k
            colour = theme.ink if is_present else theme.muted
            pen.text(
                x,
                plot.bottom() + 10,
                f"{fewest + k * step}{'+' * (step > 1)}",
                11,
                colour,
                is_present,
                CENTRE,
            )
            for place, run in enumerate(np.flatnonzero(bins == k).tolist()):
                dot = square(
                    x + (place % across - (across - 1) / 2) * pitch,
                    plot.bottom() - (place // across + 0.5) * pitch,
                    pitch,
                )
                pen.circle(dot.center().x(), dot.center().y(), pitch * 0.4, theme.idle_bar)
                seed, count = int(found.seeds[run]), counted(int(found.counts[run]), "category")
                scene.link(
                    dot, partial(self._load, seed), f"Shuffle {seed}: {count}. Click to load this order."
                )
        self._paint_unstable(pen, scene, QRectF(plot.right() + 12, 0, 116, area.height()), found)

    def _paint_unstable(self, pen: Pen, scene: Scene, area: QRectF, found: Sensitivity) -> None:
        rows = np.argsort(-found.instability, kind="stable")[
            : min(_MOST_LISTED, int(area.height() // 17) - 1)
        ].tolist()
        pen.text(area.left(), 8, "Least stable", 11, pen.theme.muted)
        scene.explain(QRectF(area.left(), 0, area.width(), 16), INSTABILITY)
        for k, row in enumerate(row for row in rows if found.instability[row]):
            line, data = QRectF(area.left(), 17 * (k + 1), area.width(), 17), scene.frame.data
            name, y = data.row_name(row) or data.row_title(row), line.center().y()
            pen.text(line.left(), y, name, room=line.width() - 36)
            pen.text(line.right(), y, f"{found.instability[row]:.0%}", colour=pen.theme.muted, anchor=RIGHT)
            scene.link(line, partial(self._player.show_search, row), describe_input(scene.frame, row))

    def _load(self, seed: int) -> None:
        self.session.edit(f"Load Shuffle {seed}", partial(shuffled, seed=seed))


class OrderTab(Tab):
    title = "Order"
    explanation = "Does order matter? The same rows in many shuffles"

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.sentence, self.spread = Sentence(session, "Order"), Spread(session, player)
        self.setLayout(
            column(self.sentence, self.spread, spacing=2, margins=(12, 4, 12, 6), grow=self.spread)
        )

    def restart(self) -> None:
        experiment = self.session.experiment
        self._show(None)
        if experiment.data.rows and not self.session.is_computing:
            self.worker.stream(lambda report: sensitivity(experiment, SHUFFLES, report), self._show)

    def _show(self, found: Sensitivity | None) -> None:
        data, self.spread.found = self.session.experiment.data, found
        self.spread.update()
        if not found:
            self.session.mark(None)
            self.sentence.say("Shuffling…" if data.rows else "There is nothing to shuffle.")
            return
        fewest, most = found.counts.min(), found.counts.max()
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
