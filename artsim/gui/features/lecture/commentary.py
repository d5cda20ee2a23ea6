"""The band under a lecture's picture: the step's formula beside its sentence."""

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from artsim.gui.features.lecture.formula import Formula
from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.strip.narration import Narration
from artsim.gui.widgets.controls import STRETCH, row
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.narration import escaped
from artsim.narration.formula import formula_of

LINE = 18
_FORMULA_SHARE, _FORMULA_SHARE_OF_LOW_BAND = 52, 46  # of the width, in percent
_GAP = 14
_MARGINS = QMargins(12, 0, 10, 0)
_FORMULA_HEIGHT = 48
_SMALLEST_TEXT = 12


class Commentary(ErrorGuarded, QWidget):
    def __init__(self, context: PanelContext) -> None:
        super().__init__()
        self._session = session = context.session
        self.formula = Formula(session)
        self.narration = Narration(session, context.sources, in_lecture=True)
        self._box = row(STRETCH, self.formula, self.narration, STRETCH)
        self._is_column = False
        self._formula_share = _FORMULA_SHARE
        self.setLayout(self._box)
        session.moved.connect(self._share_width)
        session.message_changed.connect(self._share_width)

    def arrange(self, lines: int, is_column: bool) -> None:
        """With room for so many lines of the sentence. As a column, it has the formula above it."""
        zoom = self._session.zoom
        self._is_column = is_column
        self._box.setDirection(
            QBoxLayout.Direction.TopToBottom if is_column else QBoxLayout.Direction.LeftToRight
        )
        self._box.setContentsMargins(_MARGINS * zoom)
        self._box.setSpacing(round(_GAP * zoom))
        self._formula_share = _FORMULA_SHARE if lines > 2 else _FORMULA_SHARE_OF_LOW_BAND
        shares = (1, 0, 0, 1) if is_column else (0, self._formula_share, 100 - self._formula_share, 0)
        for place, share in enumerate(shares):
            self._box.setStretch(place, share)
        self.formula.setFixedHeight(round(min(_FORMULA_HEIGHT, lines * LINE - 4) * zoom))
        height = QSizePolicy.Policy.Ignored if is_column else QSizePolicy.Policy.Fixed
        self.setSizePolicy(QSizePolicy.Policy.Ignored, height)
        self.narration.lines = lines
        self.narration.resizeEvent(None)  # which lays the sentence out again
        self._share_width()

    def _share_width(self) -> None:
        """The sentence takes all the width where there is no formula, or where it would be cut short."""
        if not self.isVisible():
            return
        room = (
            (self.width() / self._session.zoom - _MARGINS.left() - _MARGINS.right() - _GAP)
            * (100 - self._formula_share)
            / 100
        )
        sentence = escaped(self.narration.accessibleDescription())
        fits = self.narration.fits(sentence, _SMALLEST_TEXT, room * 1.04, self.narration.lines * LINE)
        self.formula.setVisible(self._is_column or (fits and formula_of(self._session.frame) is not None))

    def resizeEvent(self, event: object) -> None:
        self._share_width()

    def showEvent(self, event: object) -> None:
        self._share_width()
