"""Playback: animates each phase, and while playing goes on to the next."""

import time
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from artsim.analysis.why import presentation_of
from artsim.core.arrays import Array
from artsim.core.choosing import NO_CLASS
from artsim.gui.state.session import Session
from artsim.sim import edits, navigation
from artsim.sim.frame import Frame
from artsim.sim.steps import Phase

_SECONDS = {Phase.PRESENT: 0.35, Phase.CHOOSE: 0.45, Phase.EXPECT: 0.4, Phase.LEARN: 0.6}
REST_SECONDS = 0.25  # after each phase, while playing
_FASTEST_MOTION = 4
_LONGEST_TICK = 0.1  # after a stall, go on from where the user last saw it


def seconds_of(phase: Phase) -> float:
    return _SECONDS.get(phase, 0.5)


class Speed(NamedTuple):
    title: str
    pace: float  # of the phases
    rate: float = 0  # patterns a second, when playing skips the phases


SPEEDS = (
    *(Speed(f"Speed {pace:g}×", pace) for pace in (0.25, 0.5, 1, 2, 4, 8)),
    *(Speed(f"{rate:,} rows/s", 8, rate) for rate in (10, 100, 1000)),
    Speed("Instant", 8, float("inf")),
)
_SPEEDS_BY_TITLE = {speed.title: speed for speed in SPEEDS}


class Player(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.only_events = False  # play only presentations with a reset or a new category
        self.reduced_motion = False
        self.should_wait: Callable[[], bool] = lambda: False  # True keeps playback at this step
        self.is_playing = False
        self._one_only = False  # stop when this presentation ends
        self._elapsed = self._last_tick = 0.0
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._on_timer)
        session.replaced.connect(self.pause)
        session.watch(self, ("speed",), self._follow_speed)

    @property
    def speed(self) -> Speed:
        return _SPEEDS_BY_TITLE[self._session.view.speed]

    def set_speed(self, speed: Speed) -> None:
        self._session.change_view(speed=speed.title)

    def _follow_speed(self) -> None:
        self._elapsed = 0
        self.changed.emit()

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
            return
        if self._session.frame.phase is Phase.FINISH:
            self._session.go(navigation.start(self._session.frame))
        self._play(one_only=False)
        if not self.speed.rate:
            self.enter(self._following())

    def pause(self) -> None:
        if self.is_playing:
            self._session.turns.end()
        self.is_playing = False
        self.changed.emit()

    def step(self) -> None:
        """Animate the next phase. At the end of the run, go back to the start."""
        self.pause()
        frame = self._session.frame
        self.enter(navigation.start(frame) if frame.phase is Phase.FINISH else navigation.next_phase(frame))

    def jump(self, move: Callable[[Frame], Frame]) -> None:
        self.pause()
        self._session.go(move(self._session.frame))

    def go_to(self, index: int, step: int = navigation.LAST) -> None:
        self.jump(lambda frame: navigation.frame_at(frame.run, index, step))

    def show_search(self, source: int) -> None:
        """Go to where an input's search ended, before it was learned."""
        if len(self._session.frame.run):
            self.show_presentation(presentation_of(self._session.frame, source))

    def show_presentation(self, index: int) -> None:
        session = self._session
        if not session.is_computing:
            frame = navigation.frame_at(session.frame.run, index, navigation.LAST)
            self.jump(lambda _: navigation.previous_phase(frame) if frame.phase is Phase.LEARN else frame)
            session.change_view(tab=session.view.tab or "why")

    def change_vigilance_here(self) -> None:
        session = self._session
        if len(session.frame.run) and not session.is_computing:
            self.pause()
            session.jump_to("Change Vigilance from Here", *edits.change_vigilance_here(session.frame))
            session.tell(
                "The slider now sets vigilance from this presentation on. What was learned before it is kept."
            )

    def present_now(self, values: Array, name: str = "", class_name: str = "") -> None:
        session = self._session
        if not session.is_computing:
            session.jump_to("Present Now", *edits.present_now(session.frame, values, name, class_name))
            self._play(one_only=True)
            self.enter(session.frame)

    def probe(self, values: Array, name: str = "", label: int = NO_CLASS) -> None:
        if not self._session.is_computing:
            self._play(one_only=True)
            self.enter(navigation.probe(self._session.frame, values, name, label))

    def _play(self, one_only: bool) -> None:
        self.is_playing = True
        self._one_only = one_only
        self._start_clock()
        self.changed.emit()

    def _start_clock(self) -> None:
        self._elapsed = 0
        self._last_tick = time.monotonic()
        if not self._timer.isActive():
            self._timer.start()

    def enter(self, frame: Frame) -> None:
        shows_motion = frame.presentation and self.speed.pace <= _FASTEST_MOTION and not self.reduced_motion
        self._start_clock()
        if self.is_playing:  # a new phase changes every panel, which is too much for one frame
            self._session.turns.begin()
        self._session.go(frame, progress=0 if shows_motion else 1)

    def _following(self) -> Frame:
        frame = self._session.frame
        if self.only_events and frame.is_last_step and not frame.probed:
            return navigation.frame_at(frame.run, navigation.next_eventful(frame))
        return navigation.next_phase(frame)

    def _on_timer(self) -> None:
        previous = self._last_tick
        self._last_tick = time.monotonic()
        self.tick(min(self._last_tick - previous, _LONGEST_TICK))

    def tick(self, seconds: float) -> None:
        session = self._session
        if not self.is_playing and session.progress >= 1:
            self._timer.stop()
        elif self.is_playing and self.speed.rate and not self._one_only:
            self._skip_phases(seconds)
        else:
            self._animate(seconds)
        is_over = session.frame.phase is Phase.FINISH or not (len(session.frame.run) or session.frame.probed)
        if self.is_playing and is_over and not session.is_computing:
            self.pause()

    def _animate(self, seconds: float) -> None:
        session = self._session
        self._elapsed += seconds * self.speed.pace
        duration = seconds_of(session.frame.phase)
        if session.progress < 1:
            session.advance(min(1, self._elapsed / duration))
        if self.is_playing and not session.is_computing and self._elapsed >= duration + REST_SECONDS:
            if self._one_only and session.frame.is_last_step:
                self.pause()
            elif not self.should_wait():
                self.enter(self._following())

    def _skip_phases(self, seconds: float) -> None:
        frame = self._session.frame
        self._elapsed = min(self._elapsed + max(seconds, 1e-9) * self.speed.rate, len(frame.run) + 1)
        due, self._elapsed = divmod(self._elapsed, 1)
        if due:
            self._session.turns.begin()
            self._session.go(navigation.frame_at(frame.run, frame.done + int(due) - 1, navigation.LAST))
