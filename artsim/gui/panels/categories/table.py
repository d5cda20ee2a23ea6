"""The table of categories: a row for each, in the data's own units."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent

from artsim.analysis.categories.listing import ROWS, Kind, Listing, Sort, usual_sort
from artsim.analysis.categories.overview import Overview
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.categories import rows
from artsim.gui.panels.categories.columns import Columns, Heading, columns_for
from artsim.gui.panels.categories.header import Header
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.session import Session
from artsim.gui.widgets.keys import ARROWS, claims_keys
from artsim.gui.widgets.table import Table
from artsim.gui.widgets.table_model import Column, Row

_LOW, _ROOMY, _TALLEST = 28, 34, 57
_HEADER = 38
_SIDEWAYS = Qt.Key.Key_Left, Qt.Key.Key_Right
_SORTS = "Click to sort, or press S on a cell."


class CategoryTable(Table):
    arranged = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Table of categories", _LOW)
        self.overview: Overview | None = None
        self.listing: Listing | None = None
        self.columns = Columns((), 0, 0)
        self._room = QRectF()
        self._followed: int | None = None
        self._arrangement = object()  # which stands for it in the cache of images
        self._is_clicked = False
        self._sideways_turn = 0  # of the wheel, which a touchpad turns a little at a time
        self._header = Header(self)
        self.setHorizontalHeader(self._header)
        self._header.setSectionsClickable(True)
        self._header.sectionClicked.connect(self._sort_by)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, the arrows go on stepping
        fields = "category_sort", "first_feature", "shows_singletons"
        session.watch(self, fields, self._arrange)
        session.watch(self, ("pinned",), self._follow_pinned)

    def show_overview(self, overview: Overview, room: QRectF) -> None:
        """`room` is the most that the table may take, in panel units."""
        self.overview = overview
        self._room = room
        self._arrange()

    def _sort(self) -> Sort:
        assert self.overview
        sort = self.session.view.category_sort
        is_gone = sort and isinstance(sort[0], int) and sort[0] >= self.overview.frame.data.features
        return sort if sort and not is_gone else usual_sort(self.overview.categories)

    def _arrange(self) -> None:
        if not (overview := self.overview) or not self.isVisible():
            return
        view = self.session.view
        sort = self._sort()
        listing = Listing(overview.categories, sort, view.shows_singletons)
        room = self._room.height() - _HEADER
        tall = len(listing) - listing.headings
        pitch = (room - listing.headings * _LOW) // max(tall, 1)
        self.row_height = min(pitch, _TALLEST) if pitch >= rows.TALL + 1 else clamp(pitch, _LOW, _ROOMY)
        is_tall = self.row_height >= rows.TALL
        scrolls = len(listing) * _LOW > room and not view.is_figure
        width = self._room.width() - scrolls * self.bar.sizeHint().width() / view.zoom
        self.setVerticalScrollBarPolicy(
            Qt.ScrollBarPolicy.ScrollBarAsNeeded if scrolls else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.columns = columns_for(overview, width, is_tall, view.first_feature)
        headings = self.columns.headings
        titles = [f"{each.name} ({each.unit})" if each.unit else each.name for each in headings]
        columns = [
            Column(title, heading.width, explanation=f"{title}\n{_SORTS}")
            for title, heading in zip(titles, headings, strict=True)
        ]
        is_marked = view.category_sort or sort[0] == ROWS
        self._header.show_headings(headings, sort if is_marked else None)
        subject = IdentityKey(overview.frame.run), sort, self.row_height, listing.headings
        self.listing = listing
        self._arrangement = object()
        self.show_rows(subject, columns, len(listing), partial(self._row, overview, listing, headings), "")
        self.fit()
        self.arranged.emit()
        self._follow_pinned()

    def fit(self) -> None:
        super().fit()
        zoom = self.session.zoom
        if self.listing and self.row_height > _LOW:
            for k in range(len(self.listing)):
                is_heading = self.listing[k].kind is Kind.GROUP
                self.setRowHeight(k, round((_LOW if is_heading else self.row_height) * zoom))
        self.updateGeometries()
        header = self._header.sizeHint().height()
        height = self.verticalHeader().length()
        room = max(0, round(self._room.height() * zoom) - header)
        if self.session.view.is_figure and height > room:  # whole rows only
            height = room - room % self.verticalHeader().defaultSectionSize()
        self.setMaximumHeight(header + height)

    def count_in_view(self) -> int:
        """Of categories."""
        listing = self.listing
        places = range(max(0, self.rowAt(0)), self.rowAt(self.viewport().height() - 2) + 1 or self.rows.count)
        return sum(listing[k].kind is Kind.CATEGORY for k in places) if listing else 0

    def _row(self, overview: Overview, listing: Listing, headings: Sequence[Heading], k: int) -> Row:
        kind, j = listing[k]
        if kind is Kind.CATEGORY:
            return rows.category_row(overview, headings, j)
        if kind is Kind.GROUP:
            return self.row_across(*rows.group_heading(overview.categories, j))
        title = f"{listing.foldable:,} categories of one row or none"
        return self.fold_row(title, self.session.view.shows_singletons, self._toggle_fold)

    def _toggle_fold(self) -> None:
        self.session.change_view(shows_singletons=not self.session.view.shows_singletons)

    def _sort_by(self, column: int) -> None:
        """One way, then the other, and then in the usual order again."""
        key = self.columns.headings[column].key
        first = key, key == ROWS
        second = key, key != ROWS
        chosen = self.session.view.category_sort
        following = second if self._sort() == first else None if chosen == second else first
        self.session.change_view(category_sort=following)
        self.scrollToTop()

    def _follow_pinned(self) -> None:
        """Bring a newly pinned category into view, even out of the fold."""
        j = self.session.view.pinned
        if j == self._followed or not self.overview or not self.listing or not self.isVisible():
            return
        self._followed = j
        if j is None or j >= self.overview.categories.count:
            return
        if self.listing.place_of(j) is None:
            self.session.change_view(shows_singletons=True)
        self._scroll_to(self.listing.place_of(j))

    def _scroll_to(self, k: int | None) -> None:
        if k is not None:
            self.scrollTo(self.rows.index(k, 0))

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if self.listing and self.session.view.pinned is not None:
            self._scroll_to(self.listing.place_of(self.session.view.pinned))

    def paint_cells(self, pen: Pen, row: QRectF, k: int) -> None:
        """Pointing and scrolling only move the rows' images."""
        paint = partial(super().paint_cells, row=row, k=k)
        pen.cached_image(row, (self._arrangement, k), paint)

    def paint_background(self, pen: Pen, rect: QRectF, k: int) -> None:
        theme = pen.theme
        j = self.rows.row(k).category
        is_selected = self.selectionModel().isSelected(self.rows.index(k, 0))
        if j is None:
            pen.box(rect.adjusted(0, 2, 0, -1), theme.panel, theme.ink if self._has_keys(k) else None, 6)
            return
        pen.box(QRectF(rect.left() + 6, rect.bottom() - 0.5, rect.width() - 12, 1), theme.hairline)
        fill = theme.panel if is_selected and len(self.selectionModel().selectedRows()) > 1 else None
        if j == self.session.view.pinned:
            pen.box(
                rect.adjusted(0, -0.5, 0, 0.5), fill, theme.ink, 7, 2 if self.row_height > _ROOMY else 1.5
            )
        elif fill or j == self.session.lit_category:
            pen.box(rect, theme.panel, None, 7)
        if self._has_keys(k):
            cell = self.in_units(self.visualRect(self.currentIndex()))
            pen.box(cell.adjusted(-3 if cell.left() else 3, 3, -3, -3), None, theme.idle_bar, 4, dash=True)

    def _has_keys(self, k: int) -> bool:
        return self.hasFocus() and self.currentIndex().row() == k

    def currentChanged(self, current: Any, previous: Any) -> None:
        """The keys move the selection that all panels share."""
        super().currentChanged(current, previous)
        is_by_key = self.hasFocus() and self.state() == Table.State.NoState and not self._is_clicked
        if is_by_key and current.isValid() and (j := self.rows.row(current.row()).category) is not None:
            self.session.change_view(pinned=j)
        self.viewport().update()

    def mousePressEvent(self, event: Any) -> None:
        self._is_clicked = True
        super().mousePressEvent(event)
        self._is_clicked = False

    def event(self, event: QEvent) -> bool:
        return claims_keys(event, *_SIDEWAYS, Qt.Key.Key_S) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if event.key() in _SIDEWAYS and current.isValid():
            self._move_sideways(current, ARROWS[event.key()][0])
        elif event.key() == Qt.Key.Key_S and current.isValid():
            self._sort_by(current.column())
            self.setCurrentIndex(self.rows.index(0, current.column()))
        else:
            super().keyPressEvent(event)

    def _move_sideways(self, current: QModelIndex, step: int) -> None:
        """At the last feature on that side, the next one scrolls in."""
        keys = [heading.key for heading in self.columns.headings]
        row, column = current.row(), current.column()
        beside = int(clamp(column + step, 0, len(keys) - 1))
        is_at_edge = isinstance(keys[column], int) and (beside == column or isinstance(keys[beside], str))
        scrolled = is_at_edge and self._scroll_features(step)
        self.setCurrentIndex(
            self.rows.index(row, min(column, len(self.columns.headings) - 1) if scrolled else beside)
        )

    def _scroll_features(self, step: int) -> bool:
        before = min(self.session.view.first_feature, self.columns.last_start)
        after = int(clamp(before + step, 0, self.columns.last_start))
        self.session.change_view(first_feature=after)
        return after != before

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier or abs(turn.x()) > abs(turn.y()):
            self._sideways_turn += turn.x() or turn.y()
            steps = int(self._sideways_turn / 120)
            self._sideways_turn -= 120 * steps
            self._scroll_features(-steps)
        else:
            super().wheelEvent(event)
