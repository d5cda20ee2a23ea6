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
from artsim.gui.panels.toolbar.vigilance import nudge_vigilance
from artsim.gui.state.session import Offers, Session
from artsim.gui.state.view_state import STYLE
from artsim.gui.widgets.sentence import Sentence
from artsim.narration import narrate, plain
from artsim.sim import edits
from artsim.sim.experiment import Experiment
from artsim.sim.steps import Phase

_MOST_NAMED = 200  # rows whose names are offered as classes


def _tagged_by_name(experiment: Experiment) -> Experiment:
    names = np.array(experiment.data.row_names)
    for name in dict.fromkeys(names.tolist()):
        experiment = edits.tag(experiment, np.flatnonzero(names == name), name)
    return experiment


class Narration(Sentence):
    def __init__(self, session: Session, sources: DataSources, in_lecture: bool = False) -> None:
        super().__init__(session, "Narration")
        self._sources = sources
        self._in_lecture = in_lecture
        self.lines = 2
        self._offers: Offers = {}
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.linkActivated.connect(lambda title: self._offers[title](), Qt.ConnectionType.QueuedConnection)
        session.moved.connect(self._refresh)
        session.message_changed.connect(self._refresh)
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

    def _sentence(self) -> str:
        session = self.session
        self._offers = {}
        if notice := session.notice:
            self._offers = notice.offers
            text = html.escape(notice.text)
            return f"<reset>× {text}</reset>" if notice.is_error else text
        if session.is_computing:
            return f"<b>Computing…</b> {session.status}"
        self._offers = self._offered()
        sentence = narrate(session.frame)
        can_start = session.frame.phase is Phase.READY and len(session.frame.run) and not self._lacks_classes
        return f"{sentence} Press <b>Play</b>." if can_start and not self._in_lecture else sentence

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        theme = self.session.theme
        zoom = self.session.zoom
        sentence = self._sentence()
        for title in self._offers:
            sentence += f" &nbsp; <a href='{title}' style='color: {theme.ink.name()}'>{title}</a>"
        # One line if a slightly smaller size allows it, otherwise two.
        length = text_width(plain(sentence), 16) / 16 * 1.04
        room = self.width() / zoom
        sizes = (14,) if self._in_lecture else (16, 15, 14)
        size = next(
            (size for size in sizes if length * size <= room),
            14 if length * 14 < 0.92 * self.lines * room else 12,
        )
        self.say(sentence, size, (18 if self._in_lecture else 19) * self.lines)

    def resizeEvent(self, event: object) -> None:
        self._refresh()
