"""The line that tells the current step, or a notice, with links to what can be done about it."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from artsim.core.choosing import CONFLICT
from artsim.core.limits import MAX_CATEGORIES
from artsim.files.examples import example_titles
from artsim.gui.controls.sentence import Sentence
from artsim.gui.controls.vigilance import nudge_vigilance
from artsim.gui.documents.sources import Sources
from artsim.gui.drawing.pen import text_width
from artsim.gui.session import Offers, Session
from artsim.sim import edits
from artsim.sim.narration import narrate, plain
from artsim.sim.steps import Phase


class Narration(Sentence):
    def __init__(self, session: Session, sources: Sources, in_lecture: bool = False) -> None:
        super().__init__(session, "Narration")
        self._sources, self._in_lecture = sources, in_lecture
        self.lines = 2
        self._offers: Offers = {}
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.linkActivated.connect(lambda title: self._offers[title](), Qt.ConnectionType.QueuedConnection)
        for signal in (session.moved, session.told, session.restyled):
            signal.connect(self._refresh)

    def _offered(self) -> Offers:
        session, frame = self.session, self.session.frame
        if not len(frame.experiment.inputs) and not frame.presentation:
            return {
                title: partial(self._sources.open_example, name)
                for name, title in list(example_titles().items())[:3]
            }
        if (
            frame.phase is not Phase.NO_FIT
            or not frame.presentation
            or frame.presentation.search.winner == CONFLICT
            or (not frame.probed and frame.nodes > frame.network.count)
        ):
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
        session, self._offers = self.session, {}
        if notice := session.notice:
            self._offers = notice.offers
            text = html.escape(notice.text)
            return f"<reset>× {text}</reset>" if notice.is_error else text
        if session.is_computing:
            return f"<b>Computing…</b> {session.status}"
        self._offers = self._offered()
        can_start = session.frame.phase is Phase.READY and len(session.frame.run) > 0 and not self._in_lecture
        return narrate(session.frame) + " Press <b>Play</b>." * can_start

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        theme, zoom, sentence = self.session.theme, self.session.zoom, self._sentence()
        for title in self._offers:
            sentence += f" &nbsp; <a href='{title}' style='color: {theme.ink.name()}'>{title}</a>"
        # One line if a slightly smaller size allows it, otherwise two.
        length, room = text_width(plain(sentence), 16) / 16 * 1.04, self.width() / zoom
        sizes = (14,) if self._in_lecture else (16, 15, 14)
        size = next(
            (size for size in sizes if length * size <= room),
            14 if length * 14 < 0.92 * self.lines * room else 12,
        )
        self.say(sentence, size, (18 if self._in_lecture else 19) * self.lines)

    def resizeEvent(self, event: object) -> None:
        self._refresh()
