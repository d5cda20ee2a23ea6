"""A sentence of narration on screen."""

import re

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from artsim.gui.painting.lettering import font
from artsim.gui.state.session import Session
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.narration import plain

STRONG = "font-weight: 600"  # the font's own weight. For <b>, Qt would synthesise a bold.
_OPENING_BAR = re.compile(r"\|(?=\w)")  # of a norm such as |x|, after which a line would break


class Sentence(QLabel):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.session = session
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def fits(self, sentence: str, size: int, width: float, height: float) -> bool:
        """In panel units. It errs on the safe side, by measuring all of it as bold."""
        room = QRectF(0, 0, width, height)
        needed = QFontMetricsF(font(size, True)).boundingRect(room, Qt.TextFlag.TextWordWrap, plain(sentence))
        return needed.height() <= height

    def say(self, sentence: str, size: int = 12, height: int = 34) -> None:
        theme = self.session.theme
        zoom = self.session.zoom
        self.setAccessibleDescription(plain(sentence))
        for tag, colour in (("b", theme.ink), ("reset", theme.reset), ("resonance", theme.resonance)):
            opening = f"<span style='{STRONG}; color: {colour.name()}'>"
            sentence = sentence.replace(f"<{tag}>", opening).replace(f"</{tag}>", "</span>")
        sentence = _OPENING_BAR.sub("|\N{WORD JOINER}", sentence)
        self.setFixedHeight(round(height * zoom))
        self.setText(f"<span style='font-size: {round(size * zoom)}px'>{sentence}</span>")


class SentenceHolder(ErrorGuarded, QWidget):
    """Stands for a sentence in a layout. Otherwise each new text would have the whole window laid out."""

    def __init__(self, sentence: Sentence) -> None:
        super().__init__()
        self._sentence = sentence
        sentence.setParent(self)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self._sentence.resize(self.width(), self._sentence.height())
            self.setFixedHeight(self._sentence.height())
        return super().event(event)
