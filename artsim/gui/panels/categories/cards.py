"""A card for each category: its template beside its members."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from artsim.analysis.categories.listing import sorted_categories, usual_sort
from artsim.analysis.categories.overview import Overview
from artsim.analysis.categories.rules import prediction_text
from artsim.core.numbers import counted
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.lettering import CENTRE, LEFT, RIGHT, first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, square
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.categories import texts, tiles
from artsim.gui.panels.categories.card_layout import GAP, LEAST_MEMBERS, NOTE, CardLayout
from artsim.gui.state.session import Session
from artsim.gui.widgets.keys import BY_TAB, ENTER
from artsim.gui.widgets.panel import ScrollingPanel
from artsim.sim.steps import Phase

_READ_ALOUD = 8  # members


def _note(overview: Overview, j: int) -> tuple[str, str]:
    """What a card says of its class or its cluster: a title, and a remark."""
    categories = overview.categories
    counts = categories.class_mix.of(j) if categories.class_mix else []
    commonest = texts.commonest_text(overview.frame.data, counts)
    if (prediction := prediction_text(categories, j)) is not None:
        size = int(categories.members.sizes[j])
        score = (
            texts.score_text(int(categories.right[j]), size) if categories.right is not None and size else ""
        )
        return f"→ {prediction}", score
    if categories.clusters is not None:
        return f"cluster {categories.clusters[j] + 1}", commonest
    return "", commonest


def _has_notes(overview: Overview) -> bool:
    categories = overview.categories
    return bool(categories.class_mix or overview.frame.model.teacher or categories.clusters is not None)


class Cards(ScrollingPanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Cards of categories", has_links=True)
        self.overview: Overview | None = None
        self._order = np.zeros(0, int)
        self._most_members = 0
        session.watch(self, ("pinned",), self._describe)

    def show_overview(self, overview: Overview) -> None:
        categories = overview.categories
        self.overview = overview
        self._order = sorted_categories(categories, usual_sort(categories))
        self._most_members = int(categories.members.sizes.max(initial=0))
        self._describe()
        self.update()

    @property
    def first_listed(self) -> int:
        return int(self._order[0])

    def _pinned_place(self) -> int | None:
        places = np.flatnonzero(self._order == self.session.view.pinned)
        return int(places[0]) if len(places) else None

    def _describe(self) -> None:
        """For a screen reader."""
        j = self.session.view.pinned
        if not self.overview or j is None or self._pinned_place() is None:
            self.setAccessibleDescription("Up and Down choose a category, and Enter lists its members.")
            return
        frame = self.overview.frame
        sources, matches, ranking = self.overview.member_matches(j)
        members = [
            f"{tiles.member_name(frame, source)} {tiles.member_match(frame, source, match)}"
            for source, match in zip(sources[ranking[:_READ_ALOUD]].tolist(), matches[ranking], strict=False)
        ]
        parts = f"Category {j + 1}: {counted(len(sources), 'member')}", *_note(self.overview, j), *members
        self.setAccessibleDescription(", ".join(filter(None, parts)))

    def _layout(self, overview: Overview) -> tuple[CardLayout, int]:
        """And the number of cards, among which the key to the light pixels counts."""
        frame = overview.frame
        count = len(self._order)
        most_members = self._most_members
        if frame.phase is not Phase.FINISH:  # room is kept for what is to come, so that the cards hold still
            most_members = max(most_members, LEAST_MEMBERS)
        expected = count if self.session.view.hides_future else max(count, frame.run.network.count)
        make = partial(CardLayout.of, self.beside_bar, CellLayout.of(frame.data))
        bare = make(expected, most_members, _has_notes(overview))
        if not tiles.has_light_pixels(frame):
            return bare, count
        keyed = make(expected + 1, most_members, _has_notes(overview))
        is_in_the_way = bare.fits(expected, self.area) and not keyed.fits(expected + 1, self.area)
        return (bare, count) if is_in_the_way else (keyed, count + 1)

    def count_in_view(self) -> int:
        """The categories whose cards fit whole."""
        if not self.overview:
            return 0
        layout, _ = self._layout(self.overview)
        return min(
            len(self._order), layout.across * max(1, int((self.area.height() - GAP) // (layout.height + GAP)))
        )

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (overview := self.overview):
            return
        area = self.beside_bar
        pen.box(area, pen.theme.panel, radius=10)
        layout, cards = self._layout(overview)
        place = self._pinned_place()
        wanted = None if place is None else layout.card(place, 0)
        ends = wanted and (wanted.top() - GAP, wanted.bottom() + GAP)
        offset = self.scroll_offset(layout.total_height(cards), ends or None, self.session.view.pinned)
        first_row, rows = (int(each // (layout.height + GAP)) for each in (offset, area.height()))
        for k in range(first_row * layout.across, min(cards, (first_row + rows + 2) * layout.across)):
            card = layout.card(k, offset)
            if self.session.view.is_figure and card.bottom() + GAP > area.bottom() and k >= layout.across:
                break
            if k < len(self._order):
                self._paint_card(pen, scene, layout, card, int(self._order[k]))
            else:
                self._paint_key(pen, card)

    def _paint_card(self, pen: Pen, scene: Scene, layout: CardLayout, card: QRectF, j: int) -> None:
        assert self.overview
        overview = self.overview
        theme = pen.theme
        members = overview.member_matches(j)
        picked = members.picked(layout.slots).tolist()
        key = "card", overview.token, j, layout
        pen.cached_image(card, key, partial(self._paint_contents, layout, card, j))
        if j == scene.pinned:
            pen.box(card, None, theme.ink, 8, 2)
        elif j == scene.focus.category:
            pen.box(card, None, theme.idle_bar, 8)
        scene.explain(card, f"Category {j + 1}: {counted(len(members.sources), 'member')}", j)
        for place, k in enumerate(picked, 1):
            slot = layout.slot(card, place)
            tiles.add_member_link(self.session, scene, slot, overview, int(members.sources[k]))
        if len(picked) < len(members.sources):
            explanation = "The card shows the best, the middle and the worst match. Click for all."
            scene.link(layout.more(card), partial(self._open, j), explanation, j)

    def _paint_contents(self, layout: CardLayout, card: QRectF, j: int, pen: Pen) -> None:
        assert self.overview
        frame = self.overview.frame
        theme = pen.theme
        anchor = LEFT if layout.is_stacked else CENTRE
        pen.box(card, theme.window, theme.hairline, 8)
        pen.badge(card.left() + 19, card.top() + 20, j)
        slot = layout.slot(card, 0)
        tiles.paint_template(pen, frame, j, slot)
        caption = tiles.template_caption(frame, tiles.template_levels(frame, j))
        tiles.paint_caption(pen, layout.caption(slot), "", caption, anchor)
        pen.box(layout.rule(card), theme.hairline)
        sources, matches, _ = members = self.overview.member_matches(j)
        picked = members.picked(layout.slots).tolist()
        for place, k in enumerate(picked, 1):
            source = int(sources[k])
            slot = layout.slot(card, place)
            tiles.paint_member(pen, frame, j, source, slot)
            match = tiles.member_match(frame, source, matches[k])
            tiles.paint_caption(pen, layout.caption(slot), tiles.member_name(frame, source), match, anchor)
        if not picked:
            slot = layout.slot(card, 1)
            pen.text(slot.left(), slot.center().y(), "no members now", colour=theme.muted)
        if left_out := len(sources) - len(picked):
            more = layout.more(card)
            text = f"+{left_out:,}"
            pen.box(more, None if self.session.view.is_figure else theme.panel, radius=6)
            pen.text(more.center().x(), more.center().y(), text, 11, bold=True, anchor=CENTRE)
        if _has_notes(self.overview):
            title, remark = _note(self.overview, j)
            x, y = layout.slot(card, 0).left(), card.bottom() - NOTE / 2 - 5
            x = pen.text(x, y, title, bold=True, room=card.width() / 2) + 8 * bool(title)
            pen.text(x, y, remark, colour=theme.muted, room=card.right() - x - 8)

    def _paint_key(self, pen: Pen, card: QRectF) -> None:
        assert self.overview
        frame = self.overview.frame
        theme = pen.theme
        j = int(self._order[self._pinned_place() or 0])
        colour = pen.category(j)
        lines = ["in the template", "beyond the template"]
        example = ""
        members = self.overview.member_matches(j)
        if tiles.counts_pixels(frame) and len(members.sources):
            k = members.ranking[-1]
            example = tiles.member_match(frame, int(members.sources[k]), members.matches[k])
        x = card.left() + max(text_width(example, 11) + 8, 28)
        if "/" in example:
            shared, on = example.split("/")
            wordings = (
                f"its match: {shared} of the member's {on} pixels",
                f"{shared} of its {on} pixels match",
            )
            lines.append(first_fitting(card.right() - x - 10, *wordings) or "its match")
        pitch = min(24, card.height() / 3)
        for k, line in enumerate(lines):
            y = card.center().y() + (k - (len(lines) - 1) / 2) * pitch
            if k < 2:
                pen.box(square(x - 6, y, 12), tiles.light_colour(colour, theme) if k else colour)
            else:
                pen.text(x, y, example, 11, theme.muted, anchor=RIGHT)
            pen.text(x + 10, y, line, colour=theme.muted, room=card.right() - x - 10)

    def _open(self, j: int) -> None:
        self.session.change_view(pinned=j, shows_members=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place = self._pinned_place()
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if step and len(self._order):
            place = 0 if place is None else int(clamp(place + step, 0, len(self._order) - 1))
            self.session.change_view(pinned=int(self._order[place]))
        elif event.key() in ENTER and place is not None:
            self._open(int(self._order[place]))
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Arriving by Tab selects a card, which shows where the keys are."""
        if event.reason() in BY_TAB and self._pinned_place() is None and len(self._order):
            self.session.change_view(pinned=int(self._order[0]))
