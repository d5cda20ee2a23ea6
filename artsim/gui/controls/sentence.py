"""A sentence of narration on screen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from artsim.gui.session import Session
from artsim.sim.narration import plain


class Sentence(QLabel):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.session = session
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def say(self, sentence: str, size: int = 12, height: int = 34) -> None:
        theme, zoom = self.session.theme, self.session.zoom
        self.setAccessibleDescription(plain(sentence))
        for tag, colour in (("reset", theme.reset), ("resonance", theme.resonance)):
            sentence = sentence.replace(f"<{tag}>", f"<b style='color: {colour.name()}'>").replace(
                f"</{tag}>", "</b>"
            )
        self.setFixedHeight(round(height * zoom))
        self.setText(f"<span style='font-size: {round(size * zoom)}px'>{sentence}</span>")
