"""Each system's own keys. A Mac's are tried here under Qt's names: Ctrl is Command, and Meta is Control."""

import re
import sys
from collections import Counter
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, qt_set_sequence_auto_mnemonic
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTextBrowser, QWidget

from artsim.files.lessons import lesson_titles
from artsim.gui.widgets import shortcuts
from artsim.sim.steps import Phase

NOT_ON_A_MAC_LAPTOP = r"\b(F8|F11|Del|Home|PgDown|PgUp|Page Down|Page Up|(?<!Ctrl\+)Alt\+[T\d])\b"
TAKEN_BY_MACOS = [
    "F11",
    "Ctrl+H",
    "Ctrl+Alt+H",
    "Ctrl+Space",
    "Ctrl+Tab",
    "Meta+Left",
    "Meta+Right",
    "Meta+Up",
]


@pytest.fixture
def system(monkeypatch):
    def become(platform):
        monkeypatch.setattr(shortcuts, "sys", SimpleNamespace(platform=platform))
        if platform == "darwin":  # or Qt would add those of the desktop that runs the test
            monkeypatch.setattr(QKeySequence, "keyBindings", lambda _: [])
            qt_set_sequence_auto_mnemonic(False)

    yield become
    qt_set_sequence_auto_mnemonic(sys.platform != "darwin")


def actions_with_keys(user):
    shown = user.main_view.data.currentWidget()
    hidden = [
        panel.menu
        for panel in (user.main_view.patterns, user.main_view.points)
        if panel and panel is not shown
    ]
    actions = user.window.findChildren(QAction)
    return [each for each in actions if each.shortcuts() and each.parent() not in hidden]


@pytest.mark.parametrize("platform", ["darwin", "win32", "linux"])
@pytest.mark.parametrize("name", ["letters", "blobs"])
def test_no_key_has_two_meanings(open_window, system, platform, name):
    system(platform)
    actions = actions_with_keys(open_window(name))
    keys = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert len(keys) > 50
    assert [key for key, uses in keys.items() if uses > 1] == []


def test_a_mac_is_given_no_key_that_it_lacks_or_keeps_for_itself(open_window, system):
    system("darwin")
    user = open_window()
    for action in actions_with_keys(user):
        key = action.shortcut().toString()
        is_a_clickers = key == "F5" and "Start the Lecture" in action.text()
        assert is_a_clickers or not re.fullmatch(r"(Shift\+)?F\d+|Del|Home|End|Alt\+\w", key)
        assert not any(QKeySequence(key) in action.shortcuts() for key in TAKEN_BY_MACOS)


def test_a_mac_is_told_only_of_its_own_keys(open_window, system):
    system("darwin")
    user = open_window()
    user.push("Run to")
    user.menu("Help", "Keys")
    words = [user.dialog.findChild(QTextBrowser).toPlainText()]
    user.answer("Close")
    user.menu("Teach", "Lecture Mode")
    words += [user.session.notice.text, *(each.toolTip() for each in user.window.findChildren(QWidget))]
    assert re.findall(NOT_ON_A_MAC_LAPTOP, " ".join(words)) == []
    assert "fn ↓" in user.session.notice.text


def test_a_macs_keys_do_their_work(open_window, system):
    system("darwin")
    user = open_window()
    user.press("Backspace")
    assert user.data.rows == 11
    user.press("Ctrl+Z", "Ctrl+Down")
    assert user.frame.phase is Phase.FINISH
    user.press("Ctrl+Up", "Ctrl+B")
    assert user.frame.phase is Phase.RESET
    user.press("Ctrl+Alt+3")
    assert user.main_view.drawer.current.title == "Why?"
    user.press("Meta+Ctrl+F")
    assert user.window.lecture.isVisible()
    user.activate()
    user.press("Ctrl+T")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_2)
    user.settle()
    assert user.main_view.guide.lesson.title == lesson_titles()["circuit"]
    assert QApplication.activePopupWidget() is None


def test_the_delete_key_of_a_mac_only_edits_a_name_that_is_being_typed(open_window, system):
    system("darwin")
    user = open_window()
    user.press("Ctrl+Return", "Backspace")
    assert (user.data.rows, user.main_view.patterns.name.text()) == (12, "")


def test_vigilance_needs_no_brackets_even_while_the_editor_has_the_arrows(open_window):
    user = open_window()
    user.main_view.patterns.editor.setFocus()
    user.press("Alt+Right", "Alt+Right", "Alt+Left")
    assert user.session.rho == 0.71
