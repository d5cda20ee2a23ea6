"""The part of Order for a model with a teacher: the spread of accuracy, and the vote of the orders."""

import numpy as np
from PySide6.QtWidgets import QWidget

from artsim.analysis.held_out import has_test_rows
from artsim.analysis.voting import Voters
from artsim.core.numbers import counted
from artsim.gui.panels.debugger.order_dots import AccuracySpread
from artsim.gui.panels.debugger.vote_map import VoteMap
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import column, row, rule
from artsim.gui.widgets.sentence import Sentence


def _sentence(found: Voters, voters: int, are_test_rows: bool) -> str:
    figures = found.figures
    if np.isnan(figures).any():
        return "Some orders answer none of the test rows, so they have no error to compare."
    is_error = found.experiment.outputs.is_continuous
    style = ".3g" if is_error else ".1%"
    count = found.scores[0].labelled
    rows = counted(count, "test row") if are_test_rows else f"{counted(count, 'row')} set aside"
    fewest, most = (f"<b>{figure:{style}}</b>" for figure in (figures.min(), figures.max()))
    spread = f"{fewest} to {most}" if fewest != most else f"always {most}"
    voters = min(voters, len(figures))
    alone = figures[:voters].mean()
    return (
        f"On {rows}, {'the error' if is_error else 'accuracy'} is {spread}; this order has "
        f"{found.present:{style}}. The {'mean answer' if is_error else 'vote'} of {voters} has "
        f"<b>{found.figure_of_vote(voters):{style}}</b>, against {alone:{style}} for one alone."
    )


class VotePart(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.sentence = Sentence(session, "Vote")
        self.spread = AccuracySpread(session)
        self.map = VoteMap(session)
        body = row(spacing=12)
        body.addWidget(self.spread, 1)
        body.addWidget(self.map, 1)
        self.setLayout(column(rule(), self.sentence, body, spacing=2, grow=body))
        session.watch(self, ("voters",), lambda: self.show_voters(self.spread.found))

    def show_voters(self, found: Voters | None) -> None:
        session = self._session
        self.spread.found = self.map.found = found
        self.map.setVisible(bool(found and found.maps))
        are_test_rows = has_test_rows(session.experiment)
        self.sentence.say(
            _sentence(found, session.view.voters, are_test_rows) if found else "Testing…", height=50
        )
        self.update()
