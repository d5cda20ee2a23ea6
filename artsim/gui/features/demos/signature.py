"""Sign on one pad, and let someone forge it on the other."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent

from artsim.core.numbers import match_text, vigilance_text
from artsim.demos.recognising import Gallery, Judgement, signature_gallery
from artsim.demos.signatures import FORGER, inked, sample_signature, signed_again
from artsim.gui.features.demos.pad import Pad
from artsim.gui.features.demos.recognition import Recognition
from artsim.gui.painting.lettering import RIGHT
from artsim.gui.painting.pen import Pen
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import button

_THICKNESS = 1 / 110
_PAD_HEIGHT = 0.48  # in its widths


class Signature(Recognition):
    name = "Verifying a signature"
    known_title = "The same hand, simulated"
    strangers_title = "Forgers, simulated"
    learned_share = 0.42

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.signed = Pad(session, "signature_strokes", _THICKNESS)
        self.forged = Pad(session, "forgery_strokes", _THICKNESS)
        self._learned = self.signed.strokes
        self.add_buttons(
            button("Clear Signature", "Wipe the left pad", self.signed.clear),
            button("Clear Forgery", "Wipe the right pad", self.forged.clear),
        )
        session.watch(self, ("signature_strokes",), self._learn)

    def _learn(self) -> None:
        """Once a stroke is finished."""
        if not self.signed.is_drawing and self.signed.strokes != self._learned:
            self._learned = self.signed.strokes
            self.recompute()

    def gallery(self) -> Callable[[], Gallery]:
        return partial(signature_gallery, self._learned)

    def paint_learned(self, pen: Pen, area: QRectF, found: Judgement) -> None:
        width = min(area.width() / 2 - 8, (area.height() - 28) / _PAD_HEIGHT)
        sample = sample_signature()
        attempt = signed_again(self._learned or sample, FORGER, np.random.default_rng(7))
        pads = (
            (self.signed, sample, "Sign here", f"learned at ρ = {vigilance_text(found.rho)}"),
            (self.forged, attempt, "Forge it", ""),
        )
        for k, (pad, example, title, remark) in enumerate(pads):
            pad.rect = QRectF(area.left() + k * (width + 11), area.top() + 22, width, width * _PAD_HEIGHT)
            pen.heading(pad.rect.left(), area.top() + 8, title, remark, pad.rect.right())
            pad.paint(pen, example)
        (match,), (answer,) = found.verdicts(inked(self.forged.strokes or attempt)[None])
        words = f"{'accepted' if answer else 'rejected'}: {match_text(match, found.rho)}"
        pen.verdict(self.forged.rect.right(), area.top() + 8, words, bool(answer), 13, anchor=RIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for pad in (self.signed, self.forged):
            pad.press(self.place(event))
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        for pad in (self.signed, self.forged):
            pad.move(self.place(event))
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.signed.is_drawing = self.forged.is_drawing = False
        self._learn()
        super().mouseReleaseEvent(event)
