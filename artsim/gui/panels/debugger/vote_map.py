"""The decision map of the vote, shaded by the number of votes, with the first voters' own maps beside it."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from artsim.analysis.voting import MAP_SIDE, Vote, Voters, vote
from artsim.core.numbers import counted
from artsim.gui.painting.images import image_of
from artsim.gui.painting.lettering import CENTRE
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Hit, HitArea, Scene
from artsim.gui.painting.theme import Theme, mix
from artsim.gui.panels.points.projection import feature_titles
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import Panel
from artsim.sim.dataset import Dataset

_SMALL_MAPS = 5
_GAP = 3
_CAPTION = _LINE = 16
_NARROWEST_LEGEND = 50
_STRONGEST = 0.6  # the share of a class's colour where all agree


def _image(found: Vote, voters: int, theme: Theme) -> QImage:
    """Even a bare majority is much paler than a unanimous vote."""
    tints = [
        [mix(theme.window, colour, _STRONGEST * (votes / voters) ** 2).rgba() for votes in range(voters + 1)]
        for colour in theme.categories
    ]
    return image_of(np.array(tints, np.uint32)[found.answers % len(tints), found.votes][::-1])


class VoteMap(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Map of the vote")
        self.found: Voters | None = None

    @property
    def square(self) -> QRectF:
        """Where the vote is drawn."""
        area = self.area
        side = min(area.height() - _CAPTION, (area.width() - _GAP) / (1 + 1 / _SMALL_MAPS))
        return QRectF(0, 0, side, side)

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (self.found and self.found.maps):
            return
        maps = np.array(self.found.maps[: self.session.view.voters])
        names = self.found.experiment.data.class_names or ()
        joint = vote(maps)
        square = self.square
        pen.painter.drawImage(square, _image(joint, len(maps), pen.theme))
        pen.box(square, None, pen.theme.hairline)
        side = (square.height() + _GAP) / _SMALL_MAPS - _GAP
        for k, own in enumerate(maps[:_SMALL_MAPS]):
            small = QRectF(square.right() + _GAP, k * (side + _GAP), side, side)
            pen.painter.drawImage(small, _image(vote(own[None]), 1, pen.theme))
            scene.explain(small, f"The answers of shuffle {k + 1} alone")
        caption = "paler where they disagree"
        middle = (square.width() + side) / 2
        pen.text(middle, square.bottom() + 9, caption, 11, pen.theme.muted, anchor=CENTRE, room=2 * middle)
        self._paint_legend(pen, square.right() + 2 * _GAP + side + 6, self.found.experiment.data)

        def hit_at(point: QPointF) -> Hit:
            shares = np.array([square.bottom() - point.y(), point.x()]) / square.width()
            place = tuple(np.clip(shares * MAP_SIDE, 0, MAP_SIDE - 1).astype(int))
            if not joint.votes[place]:
                return Hit(value="None of them knows")
            return Hit(
                value=f"{names[joint.answers[place]]}: {joint.votes[place]} of {counted(len(maps), 'vote')}"
            )

        scene.hit_areas.append(HitArea(square, hit_at))

    def _paint_legend(self, pen: Pen, left: float, data: Dataset) -> None:
        """Where there is room: the two features, and as many classes as fit."""
        room = self.area.right() - left
        if room < _NARROWEST_LEGEND:
            return
        for line, (arrow, title) in enumerate(zip("→↑", feature_titles(data), strict=True)):
            pen.text(left, (line + 0.5) * _LINE, f"{arrow} {title}", 11, pen.theme.muted, room=room)
        for k, name in enumerate((data.class_names or ())[: max(0, int(self.square.height() // _LINE) - 2)]):
            y = (k + 2.5) * _LINE
            pen.box(QRectF(left, y - 5, 10, 10), mix(pen.theme.window, pen.theme.category(k), _STRONGEST))
            pen.text(left + 15, y, name, 11, room=room - 15)
