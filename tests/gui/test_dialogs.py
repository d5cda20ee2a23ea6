"""Forms, questions, file dialogs and the Help pages."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QFont, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QTextBrowser, QToolButton

from artsim.gui.painting.theme import LIGHT, luminance
from artsim.gui.widgets.sentence import Sentence
from tests.gui.exporting import export
from tests.gui.user import count


def test_typing_replaces_the_first_number_of_a_form(open_window):
    user = open_window()
    user.press("Ctrl+N")
    user.qtbot.waitUntil(user.dialog.fields["Width"].hasFocus)
    user.settle()
    user.press("3", "Return")
    assert user.data.grid == (7, 3)


def test_a_question_has_plain_buttons_and_its_default_stands_out(open_window):
    user = open_window()
    user.push("Invert")
    user.press("Ctrl+Shift+N")
    buttons = user.dialog.findChildren(QAbstractButton)
    assert all(each.icon().isNull() for each in buttons)
    assert [each for each in buttons if count(user.see(each), LIGHT.ink) > 500] == [
        user.dialog.defaultButton()
    ]


def test_a_file_dialogs_arrows_can_be_seen_in_the_dark(open_window):
    user = open_window()
    user.window.choose_theme("dark")
    user.press("Ctrl+O")
    up = user.dialog.findChild(QToolButton, "toParentButton")
    assert luminance(user.see(up).pixelColor(3, up.height() // 2)) > 0.4


def test_an_export_can_be_opened_and_the_next_goes_beside_it(open_window, tmp_path, monkeypatch):
    opened, path = [], tmp_path / "homework.md"
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)  # which reports a failure
    user = open_window("slides")
    export(user, "Report")
    user.name_file(path)
    user.follow("Open it")
    assert opened == [QUrl.fromLocalFile(path)]
    assert "No program here opens" in user.narration
    user.press("Ctrl+S")
    assert Path(user.dialog.directory().path()) == tmp_path


def test_the_keys_are_listed_by_menu(open_window):
    user = open_window()
    user.menu("Help", "Keys")
    text = user.dialog.findChild(QTextBrowser).toPlainText()
    lines = [line for line in text.splitlines() if line]
    assert lines[:3] == ["Run", "Space", "Play or Pause"]
    assert lines[lines.index("Ctrl+E") + 1] == "Export → Picture…"
    assert "Folder of Pictures" not in text  # it has no key


def test_a_sentence_has_the_fonts_own_bold_and_keeps_a_norm_on_one_line(open_window):
    sentence, page = Sentence(open_window().session, "Test"), QTextDocument()
    sentence.say("of |I| is <b>4</b>")
    page.setHtml(sentence.text())
    assert page.find("4").charFormat().fontWeight() == QFont.Weight.DemiBold
    page.setTextWidth(page.documentMargin() * 2 + page.idealWidth() * 0.35)
    page.size()
    layout = page.firstBlock().layout()
    plain = page.toPlainText()
    first, last = (layout.lineForTextPosition(k).lineNumber() for k in (plain.index("|"), plain.rindex("|")))
    assert first == last
