"""The top row: model, transport, speed and vigilance."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QWidget

from artsim.gui import glossary
from artsim.gui.controls.parameter_form import ParameterForm
from artsim.gui.controls.vigilance import VigilanceBox, VigilanceSlider
from artsim.gui.controls.widgets import STRETCH, button, chooser, column, icon, label, row, rule
from artsim.gui.drawing.panel import tooltip
from artsim.gui.player import SPEEDS, Player
from artsim.gui.session import Session
from artsim.models import MODELS
from artsim.sim import moves
from artsim.sim.steps import Phase


class Toolbar(QWidget):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__()
        self._session, self._player = session, player
        self.setObjectName("toolbar")

        self.model = chooser("Model")
        for k, kind in enumerate(MODELS.values()):
            self.model.addItem(kind.title, kind.name)
            self.model.setItemData(k, tooltip(kind.kinship.summary), Qt.ItemDataRole.ToolTipRole)
        self.model.activated.connect(self._choose_model)
        self.parameters = button("", "The model's other parameters (Ctrl+P)", self.show_parameters, "icon")
        self.parameters.setAccessibleName("Parameters")

        self.back = button(
            "Back",
            "One phase back (Left; with Shift, one pattern)",
            lambda: player.jump(moves.previous_phase),
        )
        self.play = button("Play", "Play or pause (Space)", player.toggle)
        self.next = button("Next", "One phase on (Right; with Shift, one pattern)", player.step, "primary")
        self.next.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # the icon follows the words
        self.speed = chooser("Speed", "How fast Play goes. Patterns a second, and Instant, skip the phases.")
        self.speed.addItems([speed.title for speed in SPEEDS])
        self.speed.activated.connect(lambda k: player.set_speed(SPEEDS[k]))

        self.rho, self.slider = VigilanceBox(session), VigilanceSlider(session)
        self._scale = QWidget()
        ends = row(label("0  coarse", "fine"), STRETCH, label("fine  1", "fine"))
        self._scale.setLayout(column(self.slider, ends, spacing=0))
        self.setLayout(
            row(
                *(
                    label("artsim", "brand"),
                    8,
                    self.model,
                    self.parameters,
                    4,
                    column(rule(True), margins=(0, 7, 0, 7)),
                    4,
                ),
                *(self.back, self.play, self.next, self.speed, STRETCH),
                *(label("Vigilance ρ", "strong", glossary.VIGILANCE), self.rho, 8, self._scale),
                margins=(16, 7, 16, 7),
            )
        )
        session.edited.connect(self._refresh)
        session.moved.connect(self._refresh)
        player.changed.connect(self._refresh)
        session.restyled.connect(self._restyle)
        self._restyle()

    def show_parameters(self) -> None:
        form = ParameterForm(self._session, self)
        form.move(self.model.mapToGlobal(QPoint(0, self.model.height() + 6)))
        form.show()

    def _choose_model(self) -> None:
        kind = MODELS[self.model.currentData()]
        if not isinstance(self._session.experiment.model, kind):
            self._session.edit(f"Switch to {kind.title}", lambda experiment: experiment.with_model(kind))
            self._refresh()

    def _restyle(self) -> None:
        theme, zoom = self._session.theme, self._session.zoom
        self._icons = {name: icon(name, theme.ink) for name in ("play", "pause")}
        self._icons |= {name: icon(name, theme.window) for name in ("next", "replay")}
        self.back.setIcon(icon("back", theme.ink))
        self.parameters.setIcon(icon("parameters", theme.ink))
        for widget, width in (
            (self.model, 116),
            (self.back, 76),
            (self.play, 82),
            (self.next, 140),
            (self.speed, 136),
        ):
            widget.setFixedWidth(round(width * zoom))
        for each in (self.back, self.play, self.next, self.parameters):
            each.setIconSize(QSize(16, 16) * zoom)
        self._scale.setFixedWidth(round(300 * zoom))
        self._shown: object = None
        self._refresh()

    def _refresh(self) -> None:
        frame, player, model = self._session.frame, self._player, self._session.experiment.model
        upcoming, is_over = moves.upcoming(frame), frame.phase is Phase.FINISH
        words = (
            f"Next: {upcoming}"
            if upcoming
            else "Replay"
            if is_over
            else "End probe"
            if frame.probed
            else "Next"
        )
        can_go_on, can_go_back = bool(len(frame.run) or frame.probed), frame.phase is not Phase.READY
        state = (
            words,
            player.is_playing,
            player.speed,
            can_go_on,
            can_go_back,
            model.name,
            self.model.currentData(),
        )
        if state == self._shown:
            return
        self._shown = state
        self.model.setCurrentIndex(self.model.findData(model.name))
        self.model.setToolTip(tooltip(model.kinship.summary))
        self.next.setText(f"{words} ")
        self.next.setIcon(self._icons["replay" if is_over else "next"])
        self.play.setText("Pause" if player.is_playing else "Play")
        self.play.setIcon(self._icons["pause" if player.is_playing else "play"])
        self.speed.setCurrentIndex(SPEEDS.index(player.speed))
        self.next.setEnabled(can_go_on)
        self.play.setEnabled(can_go_on)
        self.back.setEnabled(can_go_back)
