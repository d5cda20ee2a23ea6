"""The phases, the sentence and the timeline."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from artsim.gui.painting.lettering import CENTRE, first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels import glossary
from artsim.gui.panels.context import DataSources
from artsim.gui.panels.strip.band import paint_key
from artsim.gui.panels.strip.narration import Narration
from artsim.gui.panels.strip.timeline import Timeline
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import column
from artsim.gui.widgets.panel import Panel
from artsim.gui.widgets.sentence import SentenceHolder
from artsim.narration.naming import position_text, whereabouts_parts
from artsim.sim.steps import Phase


def _paint_chip(chip: QRectF, title: str, steps_ahead: int, pen: Pen) -> None:
    theme = pen.theme
    if steps_ahead > 0:
        fill = None
        line = theme.hairline
        colour = theme.muted
    elif steps_ahead == 0:
        fill = theme.ink
        line = None
        colour = theme.window
    else:
        fill = theme.off
        line = None
        colour = theme.ink
    pen.box(chip, fill, line, 13)
    pen.text(chip.center().x(), chip.center().y(), title, 12, colour, steps_ahead == 0, CENTRE)


class Phases(Panel):
    def __init__(self, session: Session, as_heading: bool = False) -> None:
        super().__init__(session, "Phases", height=26)
        self._as_heading = as_heading

    def paint(self, pen: Pen, scene: Scene) -> None:
        frame = scene.frame
        area = self.area
        muted = pen.theme.muted
        if self._as_heading:
            left = area.right() - 402
            self._paint_chips(pen, scene, left, padding=14, gap=4)
            x = pen.text(0, 13, frame.model.title, 15, bold=True) + 8
            parts = whereabouts_parts(frame)
            pen.text(
                x,
                14,
                first_fitting(left - x - 6, " · ".join(parts), " · ".join(parts[:2]), *parts[1:2]),
                colour=muted,
            )
        else:
            x = self._paint_chips(pen, scene, 0, padding=22, gap=16) + 6
            pen.text(
                x, 13, position_text(frame), colour=muted, room=paint_key(pen, area.right(), 13) - x - 10
            )

    def _paint_chips(self, pen: Pen, scene: Scene, x: float, padding: float, gap: float) -> float:
        frame = scene.frame
        verdict = Phase.RESET if frame.phase in (Phase.RESET, Phase.NO_FIT) else Phase.RESONATE
        phases = (Phase.PRESENT, Phase.CHOOSE, Phase.EXPECT, Phase.MATCH, verdict, Phase.LEARN)
        current = verdict if frame.phase is Phase.NO_FIT else frame.phase
        now = phases.index(current) if frame.presentation else -1
        for k, phase in enumerate(phases):
            title = "Join" if phase is Phase.RESONATE and frame.joined is not None else phase.capitalize()
            explanation = glossary.PHASES[phase]
            chip = QRectF(x, 0, (98 if phase is verdict else text_width(title, 12, True)) + padding, 26)
            if phase is verdict and k > now:
                title = "Reset or resonate"
                explanation = f"{glossary.RESET}\n{explanation}"
            if phase is verdict and k == now:
                passed = phase is Phase.RESONATE
                title = "No fit" if frame.phase is Phase.NO_FIT else title
                pen.box(chip, pen.theme.verdict(passed), radius=13)
                pen.verdict(chip.center().x(), 13, title, passed, 12, pen.theme.window, CENTRE)
            else:
                pen.cached_image(chip, ("chip", title, k - now), partial(_paint_chip, chip, title, k - now))
            scene.explain(chip, explanation)
            x = chip.right() + gap
            if phase is not Phase.LEARN and gap > 10:
                pen.stroke([(x - 10, 9), (x - 6, 13), (x - 10, 17)], pen.theme.idle_bar, 1.3)
        return x


class Strip(QWidget):
    def __init__(self, session: Session, player: Player, sources: DataSources) -> None:
        super().__init__()
        self.narration = Narration(session, sources)
        self.timeline = Timeline(session, player)
        parts = Phases(session), SentenceHolder(self.narration), self.timeline
        self.setLayout(column(*parts, spacing=0, margins=(16, 8, 16, 2)))
