"""One category as a sentence, with the ways to take it away."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from artsim.analysis.categories.overview import Overview
from artsim.analysis.categories.ranges import Shape
from artsim.analysis.categories.rules import rule_in_words, rule_of
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.categories.feed import is_quick
from artsim.gui.panels.context import PanelContext
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.controls import STRETCH, button, column, row
from artsim.gui.widgets.panel import Panel
from artsim.gui.widgets.sentence import Sentence
from artsim.narration import plain

_TITLE = 34
_BOTTOM = 6
_SIDE = 12
_LINE = 21
_BOLD = re.compile("<b>[^<]{,30}</b>")  # a value, which is kept on one line with its unit
_SIZES = 14, 13, 12, 11
_WIDE = 620  # from this width two lines are enough


def words_height(width: float, features: int) -> int:
    """The same for every category, so that the table holds still."""
    lines = 2 if width >= _WIDE or features <= 2 else 3
    return _TITLE + _BOTTOM + lines * _LINE


class Words(Panel):
    shows_frame = False

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context.session, "The category in words")
        self._context = context
        self._overview: Overview | None = None
        self._category = 0
        self._others_inside = 0
        self._shown: object = None
        self._counter = Worker(self)
        self.sentence = Sentence(self.session, "Rule")
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.copy = button("Copy rule", "Copy this sentence, with every feature", self._copy, "link")
        self.export = button("Export rows…", "Save this category's rows as CSV", self._export, "link")
        self._links = row(STRETCH, self.copy, self.export, spacing=0)
        self.setLayout(column(self._links, STRETCH, self.sentence, spacing=0))

    def show_category(self, overview: Overview, j: int) -> None:
        view = self.session.view
        shown = IdentityKey(overview), j, self.size(), view.zoom, view.dark
        if shown == self._shown:
            return
        self._shown = shown
        self._overview = overview
        self._category = j
        categories = overview.categories
        has_links = not (self._context.in_lecture or view.is_figure)
        # Members' ranges are no test of who belongs, unless the template is their intersection.
        is_rule = categories.ranges.shape is not Shape.OTHER or overview.frame.display.intersects
        self.copy.setVisible(has_links and is_rule)
        self.export.setVisible(has_links)
        self.export.setEnabled(bool(categories.members.sizes[j]))
        margins = (round(each * view.zoom) for each in (_SIDE, 11, _SIDE - 8, _BOTTOM))
        self.layout().setContentsMargins(*margins)  # type: ignore[union-attr]
        self._counter.cancel()
        counts_others = categories.ranges.shape is not Shape.BELL
        self._say(categories.others_inside(j) if counts_others and is_quick(overview.frame) else 0)
        if counts_others and not is_quick(overview.frame):
            self._counter.submit(lambda _: categories.others_inside(j), self._say)
        self.update()

    def _say(self, others_inside: int) -> None:
        assert self._overview
        rule = rule_of(self._overview.categories, self._category)._replace(others_inside=others_inside)
        self._others_inside = others_inside
        words = _BOLD.sub(lambda bold: bold[0].replace(" ", "\N{NO-BREAK SPACE}"), rule_in_words(rule))
        width = self.area.width() - 2 * _SIDE
        height = int(self.area.height()) - _TITLE - _BOTTOM
        size = next((size for size in _SIZES if self.sentence.fits(words, size, width, height)), _SIZES[-1])
        self.sentence.say(words, size, height)

    def _copy(self) -> None:
        assert self._overview
        j = self._category
        rule = rule_of(self._overview.categories, j, self._overview.frame.data.features)
        words = plain(rule_in_words(rule._replace(others_inside=self._others_inside)))
        QApplication.clipboard().setText(f"Category {j + 1}: {words}")
        self.session.tell(f"Copied the rule of category {j + 1}.")

    def _export(self) -> None:
        assert self._overview
        members = self._overview.categories.members.of(self._category)
        self._context.tables.export("rows", members[members < self._overview.frame.data.rows])

    def paint(self, pen: Pen, scene: Scene) -> None:
        pen.box(self.area, pen.theme.panel, radius=10)
        badge = pen.badge(_SIDE + 10, 18, self._category)
        pen.text(badge.right() + 8, 18, f"Category {self._category + 1} in words", 13, bold=True)

    def mousePressEvent(self, event: object) -> None:
        """A click here keeps the selection."""
