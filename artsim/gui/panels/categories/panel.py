"""The Categories panel, put together from its parts."""

from PySide6.QtCore import QMargins, Qt
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from artsim.analysis.categories.overview import Overview
from artsim.gui.panels.categories.cards import Cards
from artsim.gui.panels.categories.feed import Feed
from artsim.gui.panels.categories.member_grid import MemberGrid
from artsim.gui.panels.categories.table_view import TableView
from artsim.gui.panels.categories.title import Title
from artsim.gui.panels.categories.words import Words, words_height
from artsim.gui.panels.context import PanelContext
from artsim.gui.state.turns import Turn
from artsim.gui.widgets.controls import column, label, row
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.sim.feature_names import are_worth_naming

_WORDS_SECONDS = 0.002
_ROOM_FOR_WORDS = 400
_ROOM_FOR_PINNED_WORDS = 280  # in a lower panel, they wait until a category is chosen


class CategoriesPanel(ErrorGuarded, QWidget):
    def __init__(self, context: PanelContext) -> None:
        super().__init__()
        self._session = session = context.session
        self.setAccessibleName("Categories")
        self.header = Title(session, not (context.in_lecture or session.view.is_figure), self._count_in_view)
        self.table_view = TableView(context)
        self.cards = Cards(session)
        self.members = MemberGrid(session)
        self.message = label(style="remark", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.words = Words(context)
        self.words.hide()
        self._pages = QStackedWidget()
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for page in (self.message, self.table_view, self.cards, self.members):
            self._pages.addWidget(page)
        self._head = row(self.header)
        self._body = column(self._pages, self.words, spacing=4, grow=self._pages)
        self.setLayout(column(self._head, self._body, spacing=0, grow=self._body))
        self._feed = Feed(session, self)
        self._feed.changed.connect(self._show)
        session.watch(self, ("pinned", "shows_members", "zoom"), self._arrange)
        self._words_turn = Turn(session.turns, self, self._show_words, _WORDS_SECONDS)
        session.view_changed.connect(self._words_turn.ask)
        self.table_view.table.arranged.connect(self._words_turn.ask)

    @property
    def _overview(self) -> Overview | None:
        """None while there is no category to show."""
        overview = self._feed.overview
        return overview if overview and overview.categories.count else None

    def _count_in_view(self) -> int:
        return (self.table_view.table if self.table_view.isVisible() else self.cards).count_in_view()

    def _show(self) -> None:
        overview = self._overview
        self.header.show_overview(overview)
        if overview and overview.frame.data.is_patterns:
            self.cards.show_overview(overview)
        self._arrange()

    def _arrange(self) -> None:
        if not self.isVisible():
            return
        session = self._session
        overview = self._overview
        zoom = session.zoom
        has_header = self.header.parent() is self
        side = 16 if overview and overview.frame.data.is_patterns and not has_header else 10
        self._head.setContentsMargins(QMargins(16, 0, 16, 0) * zoom * has_header)
        self._body.setContentsMargins(QMargins(side, 2 if has_header else 8, side, 2) * zoom)
        least = _ROOM_FOR_WORDS if session.view.pinned is None else _ROOM_FOR_PINNED_WORDS
        has_words = overview and are_worth_naming(overview.frame.data) and self.height() >= least * zoom
        self.words.setFixedHeight(
            round(words_height(self.width() / zoom, session.frame.data.features) * zoom)
        )
        self.words.setVisible(bool(has_words))
        self._show_page(overview)
        self._words_turn.ask()

    def _show_page(self, overview: Overview | None) -> None:
        session = self._session
        j = session.view.pinned
        if j is None and session.view.shows_members:
            session.change_view(shows_members=False)
        had_focus = self.cards.hasFocus() or self.members.hasFocus()
        page: QWidget
        if not overview:
            is_waiting = session.is_computing or not self._feed.overview
            noun = session.frame.data.noun
            self.message.setText("Computing…" if is_waiting else f"None yet. The first {noun} will make one.")
            page = self.message
        elif not overview.frame.data.is_patterns:
            page = self.table_view
        elif session.view.shows_members and j is not None and j < overview.categories.count:
            self.members.show_members(overview, j)
            page = self.members
        else:
            page = self.cards
        self._pages.setCurrentWidget(page)
        if had_focus:
            page.setFocus()
        if overview and page is self.table_view:
            self.table_view.show_overview(overview)

    def _show_words(self) -> None:
        """Of the category that is lit, or else of the first one listed."""
        if not (overview := self._overview) or not self.words.isVisible():
            return
        j = self._session.lit_category
        if j is None or j >= overview.categories.count:
            j = self._first_listed(overview)
        self.words.show_category(overview, j)

    def _first_listed(self, overview: Overview) -> int:
        table = self.table_view.table
        if table.overview is not overview or not table.listing:
            return self.cards.first_listed if self.cards.overview is overview else 0
        return table.listing[0].category

    def resizeEvent(self, event: object) -> None:
        self._arrange()

    def showEvent(self, event: object) -> None:
        self._feed.refresh()
        self._arrange()
