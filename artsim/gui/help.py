"""The Help menu's pages."""

import html
from collections.abc import Iterable
from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QTextBrowser, QWidget

from artsim.core.errors import InputError
from artsim.files.launcher import install_launcher
from artsim.gui import glossary
from artsim.gui.controls.widgets import STRETCH, button, column, row
from artsim.gui.documents.asking import message_box
from artsim.gui.session import Session

_KEYS_OUTSIDE_MENUS = (
    ("Tab", "Go from control to control. Enter presses a button."),
    ("Arrows, Enter", "In the editor or on the canvas: move the cursor, and paint or use the tool"),
    ("Shift+Arrows", "Among the patterns: move one. On the canvas: pan."),
    ("Up, Down, Enter", "In a table or a card: choose a link, and follow it"),
    ("A to D", "Answer a question"),
    ("Esc", "Leave lecture mode, or let go of a pinned category"),
)


def _show_table(parent: QWidget, title: str, rows: Iterable[tuple[str, str]]) -> None:
    dialog, page = QDialog(parent), QTextBrowser()
    cells = (
        f"<tr><td><b>{html.escape(term)}</b></td><td>{html.escape(meaning)}</td></tr>"
        for term, meaning in rows
    )
    page.setHtml(f"<table cellpadding=5>{''.join(cells)}</table>")
    page.setAccessibleName(title)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(column(page, row(STRETCH, button("Close", "", dialog.accept)), margins=(16, 16, 16, 12)))
    dialog.resize(680, 560)
    dialog.show()


def show_glossary(parent: QWidget) -> None:
    _show_table(parent, "Glossary", sorted(glossary.TERMS.items(), key=lambda entry: entry[0].lower()))


def show_keys(window: QMainWindow) -> None:
    actions = (
        action for menu in window.findChildren(QMenu) for action in menu.actions() if action.shortcuts()
    )
    native = QKeySequence.SequenceFormat.NativeText
    keys = dict.fromkeys(
        (action.shortcut().toString(native), action.text().replace("&", "")) for action in actions
    )
    _show_table(window, "Keys", [*keys, *_KEYS_OUTSIDE_MENUS])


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
        session.complain(str(error))
    else:
        session.tell("artsim is in the applications menu, and opens .artsim files.")
