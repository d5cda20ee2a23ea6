"""Keeps an overview of the categories in step with the session, without holding up the window."""

import time
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from artsim.analysis.categories.overview import Overview, overview_of
from artsim.core.progress import silent
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.session import Session
from artsim.gui.state.turns import Turn
from artsim.gui.state.worker import Worker
from artsim.sim.frame import Frame

_REST_SECONDS = 1 / 3  # between overviews during a drag or fast Play. Nobody reads them faster.
_SHOWING_SECONDS = 0.01
_QUICK_VALUES = 20_000  # so few are summed up sooner than a thread starts
_QUICK_PATTERNS = 100  # each is matched with its category


def is_quick(frame: Frame) -> bool:
    data = frame.data
    return data.values.size <= _QUICK_VALUES and not (data.is_patterns and data.rows > _QUICK_PATTERNS)


class Feed(QObject):
    """A slow overview is left to finish, so that playing shows some. Then the newest frame has its turn."""

    changed = Signal()

    def __init__(self, session: Session, panel: QWidget) -> None:
        super().__init__(panel)
        self._session = session
        self._panel = panel
        self._asked: tuple[IdentityKey, int] | None = None
        self._shown_at = 0.0
        self._received: Overview | None = None  # and waiting for its turn
        self._turn = Turn(session.turns, self, self._show_received, _SHOWING_SECONDS)
        self._worker = Worker(self)
        self._worker.failed.connect(session.show_error)
        self.overview: Overview | None = None  # it may lag behind the frame, but is never of other data
        session.moved.connect(self.refresh)
        session.turns.ended.connect(self.refresh)

    def refresh(self) -> None:
        frame = self._session.frame.probed or self._session.frame
        old = self.overview
        if old and old.frame.data is not frame.data:
            self._worker.cancel()
            self._asked = None
            self._show(None)
        subject = IdentityKey(frame.run), frame.done
        is_hurried = self._session.turns.are_taken and self.overview is not None
        is_resting = is_hurried and time.monotonic() < self._shown_at + _REST_SECONDS
        is_busy = self._worker.is_busy or self._received is not None
        if not self._panel.isVisible() or subject == self._asked or is_busy or is_resting:
            return
        self._asked = subject
        # The columns hold still while one run is played.
        is_playing_on = old and old.frame.run is frame.run and frame.presentation and old.categories.count > 1
        work = partial(overview_of, frame, old.feature_order if old and is_playing_on else None)
        _ = frame.network  # the run's cache of networks belongs to this thread
        if is_quick(frame) and not is_hurried:
            self._show(work(silent))
        else:
            self._worker.submit(work, self._receive)

    def _receive(self, overview: Overview) -> None:
        self._received = overview
        self._turn.ask()

    def _show_received(self) -> None:
        overview = self._received
        self._received = None
        if overview and overview.frame.data is self._session.frame.data:
            self._show(overview)
        self.refresh()

    def _show(self, overview: Overview | None) -> None:
        self.overview = overview
        self._shown_at = time.monotonic()
        self.changed.emit()
