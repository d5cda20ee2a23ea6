"""A user who does homework with real keys and clicks, and counts the actions."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.user import User


class Student(User):
    """A click, a choice, a key, and a typed line or value are each one action."""

    actions = 0

    @property
    def page(self):
        return self.main_view.data.typed

    @property
    def table(self):
        return self.page.table

    @property
    def rows(self):
        """As the table shows them, each with its cells run together."""
        model = self.table.model()
        cells = (
            [model.index(k, c).data() for c in range(model.columnCount())]
            for k in range(model.rowCount() - 1)
        )
        return [" ".join(filter(None, row)) for row in cells]

    def write(self, text):
        """Into whatever has the focus, key by key, so that the menus see the keys too."""
        for mark in text:
            QTest.keyClick(self.window.windowHandle(), mark)
        self.settle()

    def enter(self, *lines):
        for line in lines:
            self.write(line)
            self.hit("Return")

    def hit(self, *keys):
        self.actions += len(keys)
        self.press(*keys)

    def tap(self, *texts, within=None):
        for text in texts:
            self.actions += 1
            self.push(text, within)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.hit("Ctrl+V")

    def new_problem(self, *lines):
        self.tap("Table", "New problem")
        self.enter(*lines)

    def pick(self, box, text):
        self.actions += 1
        self.choose(box, text)

    def fill(self, field, text):
        self.actions += 1
        self.click(field)
        self.enter(text)

    def set_rules(self, rules):
        """By the symbols beside their controls."""
        for symbol, value in rules.items():
            form = self.page.rules
            (name,) = (
                name for name, each in form.labels.items() if each.isVisible() and each.text() == symbol
            )
            editor = form.editors[name]
            (self.pick if hasattr(editor, "findText") else self.fill)(editor, value)

    def set_vigilance(self, rho):
        self.fill(self.main_view.toolbar.rho, str(rho))

    def click_cell(self, place, column, modifier=Qt.KeyboardModifier.NoModifier):
        self.actions += 1
        at = self.table.visualRect(self.table.model().index(place, column)).center()
        QTest.mouseClick(self.table.viewport(), Qt.MouseButton.LeftButton, modifier, at)
        self.settle()

    def click_weight(self, view, j, i):
        self.actions += 1
        view.repaint()
        self.click(view, QPointF(view.matrix.cell(j, i).center()))
