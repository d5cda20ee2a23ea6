"""Starting an export from the menu."""

from PySide6.QtWidgets import QFileDialog


def export(user, entry):
    """As far as the file dialog, with the usual answers to a form before it."""
    user.menu("File", "Export", *entry.split(" → "))
    if not isinstance(user.dialog, QFileDialog):
        user.answer("Export…")
