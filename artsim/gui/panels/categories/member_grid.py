"""All the members of the pinned category, the best match first."""

import math
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent

from artsim.analysis.categories.overview import Overview
from artsim.core.numbers import counted
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.lettering import CENTRE, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.categories import tiles
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import ScrollingPanel

_TOP = 44
_BACK = "‹ All categories"


class MemberGrid(ScrollingPanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Members", has_links=True)
        self._overview: Overview | None = None
        self._category = 0

    def show_members(self, overview: Overview, j: int) -> None:
        if j != self._category:
            self.bar.setValue(0)
        self._overview = overview
        self._category = j
        self.setAccessibleDescription(f"Category {j + 1}: {self._remark()}. Enter goes back.")
        self.update()

    def _remark(self) -> str:
        assert self._overview
        size = int(self._overview.categories.members.sizes[self._category])
        return f"{counted(size, 'member')}, the best match first"

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (overview := self._overview):
            return
        j = self._category
        area = self.area
        pen.box(self.beside_bar, None, pen.theme.hairline, 10)
        rows, columns = CellLayout.of(overview.frame.data).shape or (1, 1)
        cell = min(14, 52 / rows, 220 / columns)
        across = max(1, int((area.width() - self.GUTTER - 8) // max(cell * columns + 14, 76)))
        width = (area.width() - self.GUTTER - 8) / across
        sources, matches, ranking = overview.member_matches(j)
        pitch = cell * rows + tiles.CAPTION + 10
        with pen.layer(clip=area.adjusted(0, _TOP - 4, 0, -2)):
            for line, rect in self.rows_in_view(math.ceil(len(sources) / across), pitch, _TOP):
                for place, k in enumerate(ranking[line * across : (line + 1) * across].tolist()):
                    source = int(sources[k])
                    tile = QRectF(8 + place * width, rect.top(), width, pitch - 4)
                    paint = partial(self._paint_member, tile, source, matches[k])
                    pen.cached_image(tile, ("member", overview.token, source), paint)
                    tiles.add_member_link(self.session, scene, tile, overview, source)
        self._paint_heading(pen, scene)

    def _paint_member(self, tile: QRectF, source: int, match: float, pen: Pen) -> None:
        assert self._overview
        frame = self._overview.frame
        tiles.paint_member(pen, frame, self._category, source, tile.adjusted(4, 3, -4, -tiles.CAPTION - 3))
        line = QRectF(tile.left() + 2, tile.bottom() - tiles.CAPTION, tile.width() - 4, tiles.CAPTION)
        name = tiles.member_name(frame, source)
        tiles.paint_caption(pen, line, name, tiles.member_match(frame, source, match), CENTRE)

    def _paint_heading(self, pen: Pen, scene: Scene) -> None:
        j = self._category
        scene.explain(QRectF(0, 0, self.area.width(), _TOP), "", j)
        right = self.area.right() - self.GUTTER - 4
        if not self.session.view.is_figure:
            back = QRectF(right - text_width(_BACK, 12, True), 12, text_width(_BACK, 12, True), 20)
            pen.text(back.left(), 22, _BACK, bold=True)
            scene.link(inset(back, -4, -2), self._close, "Back to the cards")
            right = back.left() - 8
        badge = pen.badge(22, 22, j)
        pen.heading(badge.right() + 8, 22, f"Category {j + 1}", self._remark(), right, 13)

    def _close(self) -> None:
        self.session.change_view(shows_members=False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key())):
            self.bar.setValue(self.bar.value() + step * self.bar.pageStep() // 2)
        else:
            self._link = 0
            super().keyPressEvent(event)
