"""Under the table: the ranges of all the rows, and the key to the classes."""

from functools import partial

from PySide6.QtCore import QRectF

from artsim.analysis.categories.listing import CLASS, NUMBER
from artsim.analysis.categories.overview import Overview
from artsim.gui.painting.lettering import CENTRE, first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import square
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.categories import texts
from artsim.gui.panels.categories.columns import GAP
from artsim.gui.panels.categories.marks import paint_class_mix
from artsim.gui.panels.categories.table import CategoryTable
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import Panel
from artsim.sim.text import shortened

_LINE = 27


def footer_height(overview: Overview) -> int:
    return _LINE * (2 if overview.categories.class_mix else 1)


def paint_class_key(pen: Pen, overview: Overview, right: float, y: float, room: float) -> float:
    """Right-aligned. Returns where it starts."""
    ranks = overview.class_ranks.tolist()
    coloured = len(pen.theme.classes)
    names = {
        rank: texts.class_name(overview.frame.data, k) for k, rank in enumerate(ranks) if rank < coloured
    }
    if len(ranks) > coloured:
        names[coloured] = "other"
    for longest in (24, 16, 12, 8):
        names = {rank: shortened(name, longest) for rank, name in names.items()}
        width = sum(text_width(name) + 27 for name in names.values()) - 12
        if width <= room:
            break
    x = right - width
    for rank, name in names.items():
        pen.box(square(x + 5, y, 10), pen.theme.class_colour(rank), radius=2)
        x = pen.text(x + 15, y, name, colour=pen.theme.muted) + 12
    return right - width


class Footer(Panel):
    shows_frame = False

    def __init__(self, session: Session, table: CategoryTable) -> None:
        super().__init__(session, "All rows")
        self._table = table
        table.arranged.connect(self.update)

    def paint(self, pen: Pen, scene: Scene) -> None:
        if overview := self._table.overview:
            key = "all rows", overview.token, self._table.columns
            pen.cached_image(self.area, key, partial(self._paint, overview))
            if mix := overview.categories.class_mix:
                scene.explain_later(self.area, lambda: texts.counts_text(overview.frame.data, mix.of_all()))

    def _paint(self, overview: Overview, pen: Pen) -> None:
        categories = overview.categories
        data = overview.frame.data
        units = categories.units
        muted = pen.theme.muted
        y = _LINE / 2 + 2
        for k, heading in enumerate(self._table.columns.headings):
            x = self._table.columnViewportPosition(k) / self.session.zoom
            i = heading.key
            if not k:
                pen.text(x + heading.width / 2, y, "all", colour=muted, anchor=CENTRE)
            elif isinstance(i, int):
                text = units.range_text(i, units.low[i], units.high[i])
                pen.text(x, y, text, colour=muted, room=heading.width - 3)
            elif i == CLASS and categories.class_mix:
                track = QRectF(x, y - 5, heading.width - GAP - 3, 10)
                paint_class_mix(pen, track, overview, categories.class_mix.of_all())
            elif i not in (CLASS, NUMBER):
                pen.text(x, y, f"{categories.members.total:,}", colour=muted)
        if categories.class_mix:
            y += _LINE
            end = paint_class_key(pen, overview, self.area.right() - 8, y, self.area.width() - 20)
            title = texts.class_title(data) if data.class_title else "the classes"
            notes = f"The model never sees {title}.", "Never seen by the model:"
            if overview.frame.model.teacher:
                notes = "The members' true classes:", "True:"
            pen.text(12, y, first_fitting(end - 20, *notes), colour=muted)
