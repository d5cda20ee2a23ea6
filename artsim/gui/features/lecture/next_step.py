"""The next step's words, set as a small slide. Painting its panels too would hold up the room's screen."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from artsim.core.progress import Progress
from artsim.files.lessons import Step, plain_text, text_of
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.slide import paint_slide, prepare_slide
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.sim.training import compute

_SLIDE = QRectF(0, 0, 775, 436)


class NextStep(ErrorGuarded, QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._preparer = Worker(self)
        self._step: Step | None = None
        self._text = ""
        self.setAccessibleName("The next step")

    def show_step(self, step: Step) -> None:
        def prepare(progress: Progress) -> str:
            text = text_of(step, compute(step.experiment, progress) if step.experiment else None)
            prepare_slide(text, step.pictures)
            return text

        self._preparer.submit(prepare, partial(self._show, step))

    def _show(self, step: Step, text: str) -> None:
        self._step = step
        self._text = text
        self.setAccessibleDescription(f"{step.title}\n{plain_text(text)}")
        self.update()

    def paintEvent(self, event: object) -> None:
        if step := self._step:
            with QPainter(self) as painter:
                scale = min(self.width() / _SLIDE.width(), self.height() / _SLIDE.height())
                painter.scale(scale, scale)
                pen = Pen(painter, self._session.theme)
                paint_slide(pen, _SLIDE, step.title, self._text, step.pictures)
                pen.box(_SLIDE, None, pen.theme.idle_wire, 12)
