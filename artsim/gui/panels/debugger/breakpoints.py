"""Run forward or backward to the next event of a kind."""

from functools import partial

from PySide6.QtCore import QLocale, QSignalBlocker
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QDoubleSpinBox, QGridLayout, QRadioButton, QSpinBox

from artsim.analysis.breakpoints import Breakpoint, find
from artsim.core.limits import MAX_CATEGORIES
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.bindings import bind_number
from artsim.gui.widgets.controls import STRETCH, button, column, row
from artsim.gui.widgets.dialogs import small_number_box
from artsim.gui.widgets.shortcuts import NEXT_BREAKPOINT, PREVIOUS_BREAKPOINT

_ROOM_FOR_BOTH = 400
_TALL = 200


class BreakpointsTab(Tab):
    title = "Run to"
    explanation = "Breakpoints: run forward or backward to the next reset, new category or near miss"

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.kinds = {kind: QRadioButton(kind) for kind in Breakpoint}
        self.category = small_number_box(Breakpoint.CATEGORY_CHANGE, "category ", 1, MAX_CATEGORIES)
        self.margin = QDoubleSpinBox(prefix="within ", decimals=3, maximum=1, singleStep=0.005)
        self.margin.setLocale(QLocale.c())
        self.margin.setObjectName("small")
        self.margin.setAccessibleName(Breakpoint.NEAR_MISS)
        self.category.valueChanged.connect(lambda number: session.change_view(break_category=number - 1))
        bind_number(session, "break_margin", self.margin)
        details: dict[Breakpoint, QSpinBox | QDoubleSpinBox] = {
            Breakpoint.CATEGORY_CHANGE: self.category,
            Breakpoint.NEAR_MISS: self.margin,
        }
        grid = QGridLayout()
        group = QButtonGroup(self)
        grid.setVerticalSpacing(2)
        for k, (kind, choice) in enumerate(self.kinds.items()):
            group.addButton(choice)
            grid.addWidget(choice, k, 0)
            if box := details.get(kind):
                box.valueChanged.connect(choice.click)
                grid.addWidget(box, k, 1)
        group.buttonClicked.connect(lambda choice: session.change_view(break_on=choice.text()))
        session.watch(self, ("break_on", "break_category"), self._show_settings)
        self._show_settings()
        self.forward = button(
            "Next", f"Run forward to the next one ({NEXT_BREAKPOINT.name})", partial(self.run, 1), "primary"
        )
        self.backward = button(
            "Previous", f"Run back to the last one ({PREVIOUS_BREAKPOINT.name})", partial(self.run, -1)
        )
        self._buttons = column(self.forward, self.backward, STRETCH)
        self._form = row(row(grid, STRETCH), self._buttons)
        self.setLayout(column(self._form, STRETCH, margins=(14, 10, 14, 4)))
        self._waiting = 0  # the direction of a search that waits for the run
        self._searcher = Worker(self)  # not `worker`, which is cancelled while the tab is hidden
        self._searcher.failed.connect(session.show_error)
        session.watch(self, ("pinned", "break_on"), self._follow_pinned)
        session.moved.connect(self._resume)
        session.edited.connect(self._drop_search)

    def _resume(self) -> None:
        if self._waiting:
            self.run(self._waiting)

    def _drop_search(self) -> None:
        self._waiting = 0
        self._searcher.cancel()

    def resizeEvent(self, event: object) -> None:
        """In a narrow column the buttons go under the choices."""
        across = QBoxLayout.Direction.LeftToRight
        down = QBoxLayout.Direction.TopToBottom
        width, height = self.width() / self.session.zoom, self.height() / self.session.zoom
        is_narrow = width < _ROOM_FOR_BOTH and height >= _TALL
        self._form.setDirection(down if is_narrow else across)
        self._buttons.setDirection(across if is_narrow else down)

    def _show_settings(self) -> None:
        view = self.session.view
        self.kinds[Breakpoint(view.break_on)].setChecked(True)
        if self.category.value() != view.break_category + 1:
            with QSignalBlocker(self.category):
                self.category.setValue(view.break_category + 1)

    def _follow_pinned(self) -> None:
        view = self.session.view
        if view.pinned is not None and view.break_on == Breakpoint.CATEGORY_CHANGE:
            self.session.change_view(break_category=view.pinned)

    def run(self, direction: int) -> None:
        session = self.session
        frame = session.frame.probed or session.frame
        self._waiting = direction if session.is_computing else 0
        if self._waiting:
            return
        kind = Breakpoint(session.view.break_on)
        wanted = (
            frame.run.fork(),
            frame.index,
            frame.step_number,
            kind,
            direction,
            session.view.break_category,
            session.view.break_margin,
        )

        def arrive(found: tuple[int, int] | None) -> None:
            if session.frame.run is not frame.run:
                return
            if found:
                self.player.go_to(*found)
            else:
                session.tell(
                    f"There is no {'later' if direction > 0 else 'earlier'} {kind.lower()} in this run."
                )

        self.player.pause()
        session.tell("Searching…")
        self._searcher.submit(lambda report: find(*wanted, report), arrive, wait_seconds=0.03)
