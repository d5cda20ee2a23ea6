"""The top row: model, transport, speed and vigilance."""

from typing import Protocol

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QWidget

from artsim.core.display import display_of
from artsim.gui.panels import glossary
from artsim.gui.panels.toolbar.model_chooser import ModelChooser
from artsim.gui.panels.toolbar.parameter_form import ParameterForm
from artsim.gui.panels.toolbar.vigilance import VigilanceBox, VigilanceSlider
from artsim.gui.state.player import SPEEDS, Player
from artsim.gui.state.session import Session
from artsim.gui.state.view_state import STYLE
from artsim.gui.widgets.bindings import bind
from artsim.gui.widgets.controls import STRETCH, button, chooser, column, label, row, set_icon
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.shortcuts import LECTURE, PARAMETERS, key_name
from artsim.narration.wording import wording_of
from artsim.sim import navigation
from artsim.sim.frame import Frame
from artsim.sim.steps import Phase


class Transport(Protocol):
    """What Back, Play and Next do. A question may come before the step."""

    def previous_phase(self) -> None: ...

    def play(self) -> None: ...

    def next_phase(self) -> None: ...


def _next_words(frame: Frame) -> str:
    if upcoming := navigation.upcoming(frame):
        return f"Next: {upcoming}"
    if frame.probed:
        return "End probe"
    return "Replay" if frame.phase is Phase.FINISH else "Next"


class Toolbar(ErrorGuarded, QWidget):
    def __init__(self, session: Session, player: Player, transport: Transport) -> None:
        super().__init__()
        self._session = session
        self._player = player
        self._is_narrow = False
        self.setObjectName("toolbar")

        self.model = ModelChooser(session)
        self.parameters = button(
            "", f"The model's other parameters ({PARAMETERS.name})", self.show_parameters, "icon"
        )
        self.parameters.setAccessibleName("Parameters")

        self.back = button(
            "Back", f"One phase back ({key_name('Left')}; with Shift, one pattern)", transport.previous_phase
        )
        self.play = button("Play", "Play or pause (Space)", transport.play)
        self.next = button(
            "Next",
            f"One phase on ({key_name('Right')}; with Shift, one pattern)",
            transport.next_phase,
            "primary",
        )
        self.next.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # the icon follows the words
        self.speed = chooser("Speed", "How fast Play goes. Rows a second, and Instant, skip the phases.")
        self.speed.addItems([speed.title for speed in SPEEDS])
        self.speed.activated.connect(lambda k: player.set_speed(SPEEDS[k]))

        self.lecture = button("Lecture", f"Fill the screen for a projector ({LECTURE.name})")
        self._name = label("Vigilance ρ", "strong", glossary.VIGILANCE)
        self.rho = VigilanceBox(session)
        self.slider = VigilanceSlider(session)
        self.map = button("Show map", "What every vigilance would do (M)", style="link")
        self.map.setCheckable(True)
        bind(session, "shows_map", self.map, self.map.toggled, self._show_map_state)
        self._lowest = label(style="fine")
        self._note = label(style="fine")
        self.scale = QWidget()
        ends = row(self._lowest, STRETCH, self.map, self._note, STRETCH, label("fine  1", "fine"))
        self.scale.setLayout(column(self.slider, ends, spacing=0))

        self._brand = label("artsim", "brand")
        playing = self.back, self.play, self.next, self.speed, self.lecture
        vigilance = self._name, self.rho, 6, self.scale
        model = self._brand, self.model, self.parameters
        self._row = row(*model, 6, *playing, STRETCH, *vigilance, margins=(16, 7, 16, 7))
        self.setLayout(self._row)
        for signal in (session.edited, session.moved, player.changed):
            signal.connect(self._refresh)
        session.watch(self, STYLE, self._restyle)
        self._restyle()

    def _show_map_state(self, is_shown: bool) -> None:
        self.map.setChecked(is_shown)
        self.map.setText("Hide map" if is_shown else "Show map")

    def show_parameters(self) -> None:
        ParameterForm(self._session, self).show_at(self.model.mapToGlobal(QPoint(0, self.model.height() + 6)))

    def set_narrow(self, is_narrow: bool) -> None:
        """Back and Play are then icons alone."""
        if is_narrow != self._is_narrow:
            self._is_narrow = is_narrow
            self._restyle()

    def resizeEvent(self, event: object) -> None:
        width = self.width() / self._session.zoom
        self.lecture.setVisible(width >= 1270)
        self._brand.setVisible(width >= 1380)

    def _restyle(self) -> None:
        theme = self._session.theme
        zoom = self._session.zoom
        set_icon(self.back, "back", theme.ink)
        set_icon(self.parameters, "parameters", theme.ink)
        widths = {
            self.model: 190,
            self.back: 32 if self._is_narrow else 72,
            self.play: 32 if self._is_narrow else 80,
            self.next: 134,
            self.speed: 118,
            self.rho: 84,
        }
        self._row.setSpacing(5 if self._is_narrow else 6)
        for widget, width in widths.items():
            widget.setFixedWidth(round(width * zoom))
        for each in (self.back, self.play, self.next, self.parameters):
            each.setIconSize(QSize(16, 16) * zoom)
        self._shown: object = None
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        frame = session.frame
        player = self._player
        words = _next_words(frame)
        model = session.experiment.model
        can_go_on = bool(len(frame.run) or frame.probed)
        can_go_back = frame.phase is not Phase.READY
        # Setting a widget repaints it even if nothing changes, so compare first.
        state = (
            words,
            player.is_playing,
            player.speed,
            can_go_on,
            can_go_back,
            model,
            session.period,
            session.rho,
        )
        if state == self._shown:
            return
        self._shown = state
        self.next.setText(f"{words} ")
        is_replay = frame.phase is Phase.FINISH and not frame.probed
        set_icon(self.next, "replay" if is_replay else "next", session.theme.window)
        for each, text in ((self.back, "Back"), (self.play, "Pause" if player.is_playing else "Play")):
            each.setText("" if self._is_narrow else text)
            each.setAccessibleName(text)
        set_icon(self.play, "pause" if player.is_playing else "play", session.theme.ink)
        self.speed.setCurrentIndex(SPEEDS.index(player.speed))
        self.next.setEnabled(can_go_on)
        self.play.setEnabled(can_go_on)
        self.back.setEnabled(can_go_back)
        name = "Baseline ρ" if model.teacher else "Vigilance ρ"
        self._name.setText("ρ from mark" if session.period else name)
        self._lowest.setText(f"{display_of(model).lowest_vigilance:g}  coarse")
        self._note.setText(wording_of(model).vigilance_note(session.rho))
