"""Giving Qt the bundled font, and the system's fonts for the letters that it lacks."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtGui import QFontDatabase, QGuiApplication

from artsim.files.resources import resource


def load_fonts() -> None:
    files = list(resource("fonts").glob("*.otf"))
    # Off the screen, Qt asks fontconfig on Linux and Core Text on macOS, but finds no font on Windows.
    if QGuiApplication.platformName() == "offscreen":
        files += _windows_fonts()
    for file in files:
        QFontDatabase.addApplicationFont(str(file))


def _windows_fonts() -> list[Path]:
    """Those installed for all users and for this one. None on another system."""
    files: set[Path] = set()
    if sys.platform == "win32":
        import winreg

        listing = r"Software\Microsoft\Windows NT\CurrentVersion\Fonts"
        for root in (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER):
            with suppress(OSError), winreg.OpenKey(root, listing) as key:
                names = (winreg.EnumValue(key, k)[1] for k in range(winreg.QueryInfoKey(key)[1]))
                files.update(Path(os.path.expandvars("%WINDIR%"), "Fonts", str(name)) for name in names)
    return sorted(file for file in files if file.suffix.lower() in (".otf", ".ttc", ".ttf"))
