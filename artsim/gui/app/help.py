"""Pages of text: those of the Help menu, and the rows that were left out."""

import html
from collections.abc import Iterable, Iterator
from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QTextBrowser, QWidget

from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.files.launcher import install_launcher
from artsim.gui.panels import glossary
from artsim.gui.state.session import Session
from artsim.gui.widgets.asking import message_box
from artsim.gui.widgets.controls import STRETCH, button, column, resize_with_text, row
from artsim.gui.widgets.sentence import STRONG
from artsim.gui.widgets.shortcuts import key_name, lessons_key_name, with_modifier
from artsim.sim.dataset import Dataset
from artsim.sim.numbering import listed_rows

_MOST_RANGES = 5000  # more would be slow to lay out


def _keys_outside_menus() -> list[tuple[str, str]]:
    enter = key_name("Enter")
    return [
        ("Tab", f"Go from control to control. {enter} presses a button."),
        (f"Arrows, {enter}", "In the editor or on the canvas: move the cursor, and paint or use the tool"),
        (with_modifier("Shift", "Arrows"), "Among the patterns: move one. On the canvas: pan."),
        (f"Up, Down, {enter}", "In a table or a card: choose a link, and follow it"),
        (with_modifier("Ctrl", "wheel"), "Zoom a matrix of weights"),
        (lessons_key_name(), "List the lessons, in lecture mode too"),
        ("A to D", "Answer a question. In a lecture, B needs Shift."),
        (". or B", "In a lecture: blank the screen. Any key brings it back."),
        ("Esc", "Leave lecture mode, or let go of a pinned category"),
    ]


def _table(rows: Iterable[tuple[str, str]], heading: str = "") -> str:
    cells = "".join(
        f"<tr><td width=28% style='{STRONG}'>{html.escape(term)}</td><td>{html.escape(meaning)}</td></tr>"
        for term, meaning in rows
    )
    head = f"<tr><td colspan=2 style='{STRONG}; font-size: large; padding-top: 12px'>{heading}</td></tr>"
    return f"<table cellpadding=4 width=100%>{head if heading else ''}{cells}</table>" if cells else ""


def _show_page(parent: QWidget, title: str, markup: str) -> None:
    dialog = QDialog(parent)
    page = QTextBrowser()
    page.setHtml(markup)
    page.setAccessibleName(title)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(column(page, row(STRETCH, button("Close", "", dialog.accept)), margins=(16, 16, 16, 12)))
    resize_with_text(dialog, 680, 560)
    dialog.show()


def show_left_out(parent: QWidget, data: Dataset) -> None:
    lead = f"Of {data.title}, {counted(len(data.left_out), 'row')} could not be used for a missing value."
    rows = f"Counting the data rows from 1, these are: {listed_rows(data.left_out, _MOST_RANGES)}."
    _show_page(parent, "Rows Left Out", f"<p>{html.escape(lead)}</p><p>{rows}</p>")


def show_glossary(parent: QWidget) -> None:
    terms = sorted(glossary.TERMS.items(), key=lambda entry: entry[0].lower())
    _show_page(parent, "Glossary", _table(terms))


def _worth_listing(keys: list[QKeySequence]) -> list[QKeySequence]:
    """The first key. If that is a character, which some keyboards lack, the second too."""
    return keys[: 2 if len(keys[0].toString()) == 1 else 1]


def _keys_in(menu: QMenu, path: str = "") -> Iterator[tuple[str, str]]:
    submenus = {each.menuAction(): each for each in menu.findChildren(QMenu)}
    for action in menu.actions():
        text = path + action.text().replace("&", "")
        if action in submenus:
            yield from _keys_in(submenus[action], f"{text} → ")
        elif action.shortcuts():
            yield " or ".join(map(key_name, _worth_listing(action.shortcuts()))), text


def show_keys(window: QMainWindow) -> None:
    """List the keys by menu, with the Run menu first."""
    shown = window.menuBar().actions()
    menus = {m.title().replace("&", ""): m for m in window.findChildren(QMenu) if m.menuAction() in shown}
    tables = [_table(_keys_in(menus[title]), title) for title in sorted(menus, key=lambda t: t != "Run")]
    _show_page(window, "Keys", "".join([*tables, _table(_keys_outside_menus(), "Elsewhere")]))


def show_about(parent: QWidget) -> None:
    credits = (
        "Free under the MIT licence. Built on Qt for Python (LGPL), pyqtgraph, NumPy and numba.\n"
        "The font is Inter (SIL Open Font License). The category colours are from Paul Tol's muted set."
    )
    box = message_box(
        parent, f"artsim {version('artsim')}\nA visual simulator of Adaptive Resonance Theory.", credits
    )
    box.setIconPixmap(parent.windowIcon().pixmap(64))
    box.open()


def add_launcher(session: Session) -> None:
    try:
        install_launcher()
    except InputError as error:
        session.show_error(str(error))
    else:
        session.tell("artsim is in the applications menu, and opens .artsim files.")
