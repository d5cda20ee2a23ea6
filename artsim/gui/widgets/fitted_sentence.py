"""A sentence that takes as many lines as it needs."""

from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.sentence import Sentence

_SIZE = 12
_HEIGHTS = 18, 34, 50


class FittedSentence(ErrorGuarded, Sentence):
    _words = ""

    def show_words(self, words: str) -> None:
        self._words = words
        width = self.width() / self.session.zoom
        fitting = (height for height in _HEIGHTS if self.fits(words, _SIZE, width, height))
        self.say(words, _SIZE, next(fitting, _HEIGHTS[-1]))

    def resizeEvent(self, event: object) -> None:
        self.show_words(self._words)
