"""The keys that differ between systems, and how each system names them.

Qt writes the Mac's Command as Ctrl, its Control as Meta and its Option as Alt.
"""

import sys
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

Standard = QKeySequence.StandardKey


def _is_mac() -> bool:
    return sys.platform == "darwin"


def key_name(key: str | QKeySequence) -> str:
    """As this system's menus or keyboards show it."""
    sequence = QKeySequence(key)
    pages = {"PgDown": "Page Down", "PgUp": "Page Up"}
    mac = {"PgDown": "fn ↓", "PgUp": "fn ↑", "Enter": "Return"}
    native = sequence.toString(QKeySequence.SequenceFormat.NativeText)
    return (mac if _is_mac() else pages).get(sequence.toString(), native)


def with_modifier(modifier: str, what: str) -> str:
    """A modifier as this system names it, with a gesture, such as "Ctrl+wheel"."""
    return key_name(f"{modifier}+X").removesuffix("X") + what


class Shortcut(NamedTuple):
    """The first key is the one that is shown."""

    usual: tuple[str, ...]
    mac: tuple[str, ...] | None = None  # if a Mac's differ
    standard: Standard | None = None  # whatever else the desktop uses for this

    @property
    def keys(self) -> list[QKeySequence]:
        own = self.mac if _is_mac() and self.mac is not None else self.usual
        desktop = QKeySequence.keyBindings(self.standard) if self.standard else []
        return list(dict.fromkeys([*map(QKeySequence, own), *desktop]))

    @property
    def name(self) -> str:
        return key_name(self.keys[0])


SAVE = Shortcut(("Ctrl+S",), standard=Standard.Save)
SAVE_AS = Shortcut(("Ctrl+Shift+S",), standard=Standard.SaveAs)
CLOSE = Shortcut(("Ctrl+W",), standard=Standard.Close)
QUIT = Shortcut(("Ctrl+Q",), standard=Standard.Quit)
UNDO = Shortcut(("Ctrl+Z",), standard=Standard.Undo)
REDO = Shortcut(("Ctrl+Shift+Z", "Ctrl+Y"), standard=Standard.Redo)
PASTE = Shortcut(("Ctrl+V",), standard=Standard.Paste)
MINIMISE = Shortcut((), mac=("Ctrl+M",))
PARAMETERS = Shortcut(("Ctrl+P",), mac=("Ctrl+,", "Ctrl+P"))

# A Mac's function keys are the system's, and its laptops have no Del, Home or End.
LECTURE = Shortcut(("F11",), mac=("Meta+Ctrl+F",), standard=Standard.FullScreen)
GLOSSARY = Shortcut(("F1",), mac=("Ctrl+?",), standard=Standard.HelpContents)
RENAME = Shortcut(("F2",), mac=("Ctrl+Return",))
NEXT_BREAKPOINT = Shortcut(("F8",), mac=("Ctrl+B", "F8"))
PREVIOUS_BREAKPOINT = Shortcut(("Shift+F8",), mac=("Ctrl+Shift+B", "Shift+F8"))
DELETE = Shortcut(("Del",), mac=("Backspace", "Del"))  # the standard keys have Duplicate's among them
START = Shortcut(("Home",), mac=("Ctrl+Up", "Home"))
END = Shortcut(("End",), mac=("Ctrl+Down", "End"))

# Elsewhere Alt+T opens the Teach menu, as Alt and a letter opens any menu.
LESSONS = Shortcut((), mac=("Ctrl+T",))

# On many keyboards the brackets need AltGr or Option, so the arrows do the same.
RAISE_VIGILANCE = Shortcut(("]", "Alt+Right"))
LOWER_VIGILANCE = Shortcut(("[", "Alt+Left"))
NEXT_CHANGE_UP = Shortcut(("}", "Alt+Shift+Right"))
NEXT_CHANGE_DOWN = Shortcut(("{", "Alt+Shift+Left"))


def for_tab(number: int) -> Shortcut:
    """On a Mac, Option and a digit types a character: on a German keyboard, [ is Option+5."""
    return Shortcut((f"Alt+{number}",), mac=(f"Ctrl+Alt+{number}",))


def lessons_key_name() -> str:
    return LESSONS.name if LESSONS.keys else key_name("Alt+T")
