"""The line above the categories: how many there are, and a box to go to one."""

from collections.abc import Callable

from artsim.analysis.categories.listing import FEW
from artsim.analysis.categories.overview import Overview
from artsim.core.numbers import counted
from artsim.gui.painting.lettering import first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.categories.texts import noun_of
from artsim.gui.panels.category_finder import CategoryFinder
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, row
from artsim.gui.widgets.panel import Panel
from artsim.sim.steps import Phase

_FINDER = 88


def _remarks(overview: Overview) -> list[str]:
    """The longest first."""
    categories = overview.categories
    frame = overview.frame
    so_far = "" if frame.phase is Phase.FINISH else " so far"
    size = counted(categories.members.total, noun_of(categories)) + so_far
    remarks = [size]
    if frame.data.is_patterns and not so_far:
        remarks.insert(0, "each template beside its members")
    if categories.clusters is None:
        return remarks
    clusters = f"in {counted(len(set(categories.clusters.tolist())), 'cluster')}"
    return [f"{clusters}, {size}", clusters]


class Title(Panel):
    shows_frame = False

    def __init__(self, session: Session, has_finder: bool, count_in_view: Callable[[], int]) -> None:
        super().__init__(session, "Number of categories", height=27)
        self._has_finder = has_finder
        self._count_in_view = count_in_view
        self._title = "Categories"
        self._remarks: list[str] = []
        self._count = 0
        self._finder = CategoryFinder(session, self, "Go to no.")
        self.finder = self._finder.box
        self.setLayout(row(STRETCH, self.finder))

    def show_overview(self, overview: Overview | None) -> None:
        self._count = overview.categories.count if overview else 0
        self._title = counted(self._count, "category") if self._count else "Categories"
        self._remarks = _remarks(overview) if overview and self._count else []
        self.setAccessibleDescription(", ".join([self._title, *self._remarks[:1]]))
        self._place_finder()
        self.update()

    def _place_finder(self) -> None:
        has_room = self.area.width() >= text_width(self._title, 14, True) + _FINDER + 4
        self.finder.setVisible(self._has_finder and self._count > FEW and has_room)
        self.finder.setFixedWidth(round(_FINDER * self.session.zoom))
        self._finder.offer(self._count)

    def resizeEvent(self, event: object) -> None:
        self._place_finder()

    def paint(self, pen: Pen, scene: Scene) -> None:
        y = self.area.center().y()
        right = self.area.right() - (_FINDER + 4) * self.finder.isVisible()
        x = pen.text(0, y, self._title, 14, bold=True, room=right) + 8
        remarks = self._remarks
        if self.session.view.is_figure and (shown := self._count_in_view()) < self._count:
            remarks = [f"{remarks[-1]}  ·  {counted(shown, 'category')} shown"]
        pen.text(x, y, first_fitting(right - x, *remarks), colour=pen.theme.muted)
