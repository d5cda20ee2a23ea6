"""The line that tells the current step, or a notice, with links to what can be done about it."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from artsim.core.limits import MAX_CATEGORIES
from artsim.files.examples import example_titles
from artsim.gui.controls.vigilance import nudge_vigilance
from artsim.gui.drawing.pen import text_width
from artsim.gui.session import Session
from artsim.gui.sources import Sources
from artsim.sim import edits
from artsim.sim.narration import narrate, plain
from artsim.sim.steps import Phase

_HEIGHT = 38


class Narration(QLabel):
    def __init__(self, session: Session, sources: Sources) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._session, self._sources = session, sources
        self._offers: dict[str, Callable[[], None]] = {}
        self.setAccessibleName("Narration")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.linkActivated.connect(lambda title: self._offers[title](), Qt.ConnectionType.QueuedConnection)
        for signal in (session.moved, session.told, session.restyled):
            signal.connect(self._refresh)

    def _offered(self) -> dict[str, Callable[[], None]]:
        session, frame = self._session, self._session.frame
        if not len(frame.experiment.inputs) and not frame.presentation:
            return {
                title: partial(self._sources.open_example, name)
                for name, title in list(example_titles().items())[:3]
            }
        if frame.phase is not Phase.NO_FIT or not frame.presentation:
            return {}
        if frame.probed:
            values = frame.presentation.values[None]
            return {
                "Add it to the data": lambda: session.edit(
                    "Add the Probe", lambda old: edits.add_rows(old, values)
                )
            }
        offers: dict[str, Callable[[], None]] = {"Lower ρ": partial(nudge_vigilance, session, -5)}
        if frame.network.count < MAX_CATEGORIES:
            limit = {"max_categories": frame.network.count + 1}
            offers["Raise the limit"] = lambda: session.edit(
                "Raise the Limit", lambda old: old.with_parameters(limit)
            )
        return offers

    def _sentence(self) -> str:
        session, self._offers = self._session, {}
        if notice := session.notice:
            self._offers = {"Cancel": notice.cancel} if notice.cancel else {}
            text = html.escape(notice.text)
            return f"<reset>× {text}</reset>" if notice.is_error else text
        if session.is_computing:
            return f"<b>Computing…</b> {session.status}"
        self._offers = self._offered()
        return narrate(session.frame)

    def _refresh(self) -> None:
        theme, zoom, sentence = self._session.theme, self._session.zoom, self._sentence()
        self.setAccessibleDescription(plain(sentence))
        for tag, colour in (("reset", theme.reset), ("resonance", theme.resonance)):
            sentence = sentence.replace(f"<{tag}>", f"<b style='color: {colour.name()}'>").replace(
                f"</{tag}>", "</b>"
            )
        for title in self._offers:
            sentence += f" &nbsp; <a href='{title}' style='color: {theme.ink.name()}'>{title}</a>"
        # One line if a slightly smaller size allows it, otherwise two.
        length, room = text_width(plain(sentence), 16) / 16 * 1.04, self.width() / zoom
        size = next(
            (size for size in (16, 15, 14) if length * size <= room), 14 if length * 14 < 1.9 * room else 12
        )
        self.setFixedHeight(round(_HEIGHT * zoom))
        self.setText(f"<span style='font-size: {round(size * zoom)}px'>{sentence}</span>")

    def resizeEvent(self, event: object) -> None:
        self._refresh()
