"""The look of Qt's own widgets."""

import re

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QWidget

from artsim.files.resources import resource
from artsim.gui.painting.theme import FONT, Theme, mix


def palette(theme: Theme) -> QPalette:
    colours = QPalette(theme.panel, theme.window)
    role = QPalette.ColorRole
    for colour, roles in (
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.Highlight, role.Accent, role.Link)),
        (theme.window, (role.Window, role.Base, role.Button, role.HighlightedText)),
        (theme.panel, (role.AlternateBase,)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            colours.setColor(each, colour)
    for each in (role.WindowText, role.Text, role.ButtonText):
        colours.setColor(QPalette.ColorGroup.Disabled, each, theme.idle_bar)
    return colours


def style_sheet(theme: Theme, zoom: float) -> str:
    """resources/style.qss, with @colours filled in and lengths in u multiplied by the zoom."""
    names = {name: value.name() for name, value in vars(theme).items() if isinstance(value, QColor)}
    names |= {
        "hover": mix(theme.panel, theme.off, 0.6).name(),
        "font": FONT,
        "icons": resource("icons").as_posix(),
    }
    sheet = re.sub(r"@(\w+)", lambda found: names[found[1]], resource("style.qss").read_text("utf-8"))
    return re.sub(r"(\d+)u\b", lambda found: f"{round(int(found[1]) * zoom)}px", sheet)


def apply_theme(widget: QWidget, theme: Theme, zoom: float) -> None:
    widget.setPalette(palette(theme))
    widget.setStyleSheet(style_sheet(theme, zoom))
