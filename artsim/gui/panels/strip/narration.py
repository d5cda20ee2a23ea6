"""The line that tells the current step, or a notice, with links to what can be done about it."""

import html
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from artsim.core.choosing import CONFLICT
from artsim.core.limits import MAX_CATEGORIES
from artsim.files.examples import example_titles
from artsim.gui.painting.lettering import text_width
from artsim.gui.panels.context import DataSources
from artsim.gui.panels.ordering import order_nearest_first
from artsim.gui.panels.strip.order_note import OrderNote
from artsim.gui.panels.toolbar.vigilance import nudge_vigilance
from artsim.gui.state.session import Offers, Session
from artsim.gui.state.turns import Turn
from artsim.gui.state.view_state import STYLE
from artsim.gui.widgets.sentence import Sentence
from artsim.narration import narrate, plain
from artsim.narration.trust import suggested
from artsim.sim import edits
from artsim.sim.experiment import Experiment
from artsim.sim.steps import Phase

_SECONDS = 0.001  # that wording, laying out and painting a sentence take
_MOST_NAMED = 200  # rows whose names are offered as classes


def _tagged_by_name(experiment: Experiment) -> Experiment:
    names = np.array(experiment.data.row_names)
    for name in dict.fromkeys(names.tolist()):
        experiment = edits.tag(experiment, np.flatnonzero(names == name), name)
    return experiment


def _length(sentence: str) -> float:
    """For each unit of the type's size, with a margin for bold words."""
    return text_width(plain(sentence), 16) / 16 * 1.04


class Narration(Sentence):
    def __init__(self, session: Session, sources: DataSources, in_lecture: bool = False) -> None:
        super().__init__(session, "Narration")
        self._sources = sources
        self._in_lecture = in_lecture
        self.lines = 2
        self._offers: Offers = {}
        self._order_note = OrderNote(session, self)
        self._order_note.ready.connect(self._refresh)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.linkActivated.connect(lambda title: self._offers[title](), Qt.ConnectionType.QueuedConnection)
        self._turn = Turn(session.turns, self, self._refresh, _SECONDS)
        for signal in (session.moved, session.message_changed):
            # A lecture shares out its band by the sentence's length, so it needs the sentence at once.
            signal.connect(self._refresh if in_lecture else self._turn.ask)
        session.watch(self, STYLE, self._refresh)

    @property
    def _lacks_classes(self) -> bool:
        frame = self.session.frame
        return bool(frame.model.teacher) and not frame.data.class_names

    def _offered(self) -> Offers:
        frame = self.session.frame
        shown = frame.presentation
        if not shown and not len(frame.experiment.inputs):
            examples = list(example_titles().items())[:3]
            return {title: partial(self._sources.open_example, name) for name, title in examples}
        if not shown and self._lacks_classes and frame.data.row_names and frame.data.rows <= _MOST_NAMED:
            return {"Use their names as classes": partial(self.session.edit, "Tag by Name", _tagged_by_name)}
        if frame.phase is Phase.FINISH and frame.model.joins and not frame.experiment.is_suggested:
            return {"Find the clusters": partial(order_nearest_first, self.session, suggests=True)}
        if not shown or frame.phase is not Phase.NO_FIT or shown.search.winner == CONFLICT:
            return {}
        if frame.probed:
            add_probe = partial(edits.add_rows, values=shown.values[None])
            return {"Add it to the data": partial(self.session.edit, "Add the Probe", add_probe)}
        is_full = frame.nodes == frame.network.count
        return self._ways_to_make_room() if is_full else {}

    def _ways_to_make_room(self) -> Offers:
        session = self.session
        count = session.frame.network.count
        offers: dict[str, Callable[[], None]] = {"Lower ρ": partial(nudge_vigilance, session, -5)}
        if count < MAX_CATEGORIES:
            raised = partial(Experiment.with_parameters, changes={"max_categories": count + 1})
            offers["Raise the limit"] = partial(session.edit, "Raise the Limit", raised)
        return offers

    def _on_trust(self) -> str:
        """At either end of the run: where vigilance came from, and how much the order matters."""
        frame = self.session.frame
        order = "" if self._in_lecture else self._order_note.sentence()
        is_told = frame.experiment.is_suggested and not frame.presentation and not self.session.is_computing
        return f"{suggested(frame.model) if is_told else ''} {order}".strip()

    def _sentences(self) -> list[str]:
        """Each gets a line of its own, if there is room."""
        session = self.session
        frame = session.frame
        self._offers = {}
        trust = self._on_trust()
        if notice := session.notice:
            self._offers = notice.offers
            text = html.escape(notice.text)
            if notice.is_error:
                return [f"<reset>× {text}</reset>"]
            return [trust, text] if trust and frame.experiment.is_suggested else [text]
        if session.is_computing:
            return [f"<b>Computing…</b> {session.status}"]
        self._offers = self._offered()
        sentence = narrate(frame)
        if frame.phase is Phase.READY and len(frame.run) and not self._lacks_classes and not self._in_lecture:
            sentence += " Press <b>Play</b>."
        return [trust, sentence] if trust else [sentence]

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        theme = self.session.theme
        zoom = self.session.zoom
        *first, last = self._sentences()
        for title in self._offers:
            last += f" &nbsp; <a href='{title}' style='color: {theme.ink.name()}'>{title}</a>"
        room = self.width() / zoom
        height = (18 if self._in_lecture else 19) * self.lines
        sizes = (14,) if self._in_lecture else (16, 15, 14)
        if first and self.lines > 1 and max(_length(first[0]), _length(last)) * 14 <= room:
            self.say(f"{first[0]} <br>{last}", 14, height)
            return
        # One line if a slightly smaller size allows it, otherwise two.
        sentence = " ".join([*first, last])
        length = _length(sentence)
        size = next(
            (size for size in sizes if length * size <= room),
            14 if length * 14 < 0.92 * self.lines * room else 12,
        )
        self.say(sentence, size, height)

    def resizeEvent(self, event: object) -> None:
        self._refresh()
