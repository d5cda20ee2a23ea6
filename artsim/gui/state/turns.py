"""While the picture changes with every frame, as in a drag or fast Play, the panels take turns to repaint.

Each frame then serves those that have waited longest, as far as its time allows, and the frames go on until
none is left. At any other time nothing waits.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

_FRAME_MS = 16
_SECONDS_A_FRAME = 0.004  # the rest of a frame goes to the run and the canvas
_LONGEST_WAIT = 8  # frames


class Turns(QObject):
    ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.are_taken = False
        self._frame = 0
        self._waiting: dict[Turn, int] = {}  # since which frame, the longest first
        self._has_moved = False  # since the timer last ran out
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._catch_up)

    def begin(self) -> None:
        """Call it before each move of a quick series."""
        self.are_taken = True
        self._has_moved = True
        self._timer.start()

    def end(self) -> None:
        """Serve all that wait."""
        self.are_taken = False
        self._timer.stop()
        while self._waiting:
            self._serve(next(iter(self._waiting)))
        self.ended.emit()

    def add(self, turn: "Turn") -> None:
        self._waiting.setdefault(turn, self._frame)

    def after_move(self) -> None:
        if self.are_taken:
            self.begin()
            self._serve_frame()

    def after_tick(self) -> None:
        if self._waiting:
            self.after_move()

    def _serve_frame(self) -> None:
        self._frame += 1
        spent = 0.0
        for turn, since in list(self._waiting.items()):
            is_overdue = self._frame - since > _LONGEST_WAIT
            if not spent or is_overdue or spent + turn.seconds <= _SECONDS_A_FRAME:
                spent += turn.seconds
                self._serve(turn)

    def _catch_up(self) -> None:
        if self._has_moved:
            self._has_moved = False
        elif self._waiting:
            self._serve_frame()
        else:
            self.end()

    def _serve(self, turn: "Turn") -> None:
        if self._waiting.pop(turn, None) is not None and isValid(turn):
            turn.act()


class Turn(QObject):
    """One panel's place in the queue. It is deleted with its owner."""

    def __init__(self, turns: Turns, owner: QObject, act: Callable[[], object], seconds: float = 0) -> None:
        """`seconds` is what the turn takes, with the painting that follows. `timed` can measure it."""
        super().__init__(owner)
        self._turns = turns
        self.act = act
        self.seconds = seconds

    def ask(self) -> None:
        if self._turns.are_taken:
            self._turns.add(self)
        else:
            self.act()

    @contextmanager
    def timed(self) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds = time.perf_counter() - started
