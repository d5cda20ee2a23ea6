"""Plays a stretch of the run at a speed of its own, and stops at its end."""

from PySide6.QtCore import QObject

from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.sim.frame import Frame


def position(frame: Frame) -> tuple[int, int]:
    return frame.index, frame.step_number


class Stretch(QObject):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session)
        self._session = session
        self._player = player
        self._last: Frame | None = None
        self._usual_speed = session.view.speed
        session.moved.connect(self._follow)
        session.edited.connect(self._stop)
        player.changed.connect(self._follow)

    @property
    def is_playing(self) -> bool:
        return self._last is not None

    def play(self, last: Frame, speed: str) -> None:
        self._player.pause()
        self._usual_speed = self._session.view.speed
        self._session.change_view(speed=speed)
        self._player.toggle()
        self._last = last
        self._follow()

    def finish(self) -> None:
        """Go to the end at once."""
        if last := self._last:
            self._stop()
            self._player.pause()
            if position(self._session.frame) != position(last):
                self._session.go(last)

    def _stop(self) -> None:
        if self._last:
            self._last = None
            self._session.change_view(speed=self._usual_speed)

    def _follow(self) -> None:
        frame = self._session.frame
        if frame.probed or not self._player.is_playing:
            self._stop()
        elif self._last and position(frame) >= position(self._last):
            self.finish()
