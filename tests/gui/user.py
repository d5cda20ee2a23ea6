"""Does to a window what a person does, and sees what a person sees."""

from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit, QMenu

from artsim.gui.painting.pen import Pen
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.table import Table

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_ARGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def count(image, colour):
    return int((pixels(image) == colour.rgba()).sum())


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.main_view, self.session = window.main_view, window.session

    @property
    def frame(self):
        return self.session.frame

    @property
    def data(self):
        return self.session.experiment.data

    @property
    def narration(self):
        return self.main_view.strip.narration.accessibleDescription()

    @property
    def is_open(self):
        return self.window in type(self.window).opened

    def activate(self):
        def is_active():
            self.window.activateWindow()  # each time: a progress dialog may have taken the focus
            return self.window.isActiveWindow()

        self.qtbot.waitUntil(is_active)

    def settle(self):
        """Until the background work is done and the phase has stopped moving."""
        if self.is_open:
            self.session.turns.end()
        QApplication.processEvents()
        if not Worker.all_idle():
            self.qtbot.waitUntil(Worker.all_idle, timeout=120_000)
        if self.is_open and not self.main_view.player.is_playing:
            self.main_view.player.tick(10)
        QApplication.processEvents()

    def watch(self, most_ticks=2000):
        """Let the clock run until playing stops."""
        for _ in range(most_ticks):
            if not self.main_view.player.is_playing:
                break
            self.main_view.player.tick(1)
        self.settle()

    def press(self, *keys, times=1):
        for key in keys * times:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))
            self.settle()

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def _point(self, widget, at):
        return widget.rect().center() if at is None else (QPointF(at) * self.session.zoom).toPoint()

    def click(self, widget, at=None, button=LEFT):
        """`at` is in the panel's own units."""
        QTest.mouseClick(widget, button, pos=self._point(widget, at))
        self.settle()

    def drag(self, widget, *path, button=LEFT):
        points = [self._point(widget, at) for at in path]
        QTest.mousePress(widget, button, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
            self.settle()
        QTest.mouseRelease(widget, button, pos=points[-1])
        self.settle()

    def hover(self, widget, at):
        QTest.mouseMove(widget, self._point(widget, at) + QPoint(1, 0))
        QTest.mouseMove(widget, self._point(widget, at))
        self.settle()

    def push(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        (button,) = (
            each for each in buttons if each.isVisible() and each.text().replace("&", "").strip() == text
        )
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self.settle()

    def choose(self, box, text):
        index = box.findText(text)
        assert index >= 0, text
        box.setCurrentIndex(index)
        box.activated.emit(index)
        self.settle()

    def menu(self, *path):
        menu = self.window.menuBar()
        for title in path:
            if isinstance(menu, QMenu):
                menu.aboutToShow.emit()
            (action,) = (each for each in menu.actions() if each.text().replace("&", "").startswith(title))
            menu = next(
                (each for each in self.window.findChildren(QMenu) if each.menuAction() is action), None
            )
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def follow(self, link):
        assert link in self.narration
        self.main_view.strip.narration.linkActivated.emit(link)
        self.settle()

    def follow_link(self, panel, explanation):
        """Click the first link of a painted panel whose tooltip starts so."""
        if isinstance(panel, Table):
            rows = panel.model()
            cells = (rows.index(k, c) for k in range(rows.rowCount()) for c in range(rows.columnCount()))
            cell = next(each for each in cells if f">{explanation}" in each.data(Qt.ItemDataRole.ToolTipRole))
            self.click(panel.viewport(), QPointF(panel.visualRect(cell).center()) / self.session.zoom)
            return
        panel.repaint()
        links = (spot for spot in panel.hit_areas if spot.is_link)
        spot = next(
            spot for spot in links if spot.hit_at(spot.rect.center()).explanation.startswith(explanation)
        )
        self.click(panel, spot.rect.center())

    @property
    def dialog(self):
        shown = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return shown[-1] if shown else None

    def answer(self, text):
        self.push(text, self.dialog)
        if self.is_open and self.dialog is None:
            self.activate()

    def name_file(self, path):
        dialog = self.dialog
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()
        if self.is_open and self.dialog is None:
            self.activate()

    def see(self, widget):
        return widget.grab().toImage()

    def texts_on(self, panel, *keys):
        """What is written on a painted panel. Parts are painted only once, so press the keys from here."""
        with patch.object(Pen, "text", autospec=True, side_effect=Pen.text) as write:
            self.press(*keys)
            self.see(panel)
        return [call.args[3] for call in write.call_args_list]

    def colour_at(self, widget, at):
        return self.see(widget).pixelColor(self._point(widget, at))

    def on_canvas(self, x, y):
        """Where a place of the unit square is."""
        return QPointF(*self.main_view.points.canvas.plane().from_unit(np.array([x, y])))
