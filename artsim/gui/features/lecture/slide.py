"""The panel that shows a slide in place of all the others."""

from PySide6.QtCore import QRectF

from artsim.files.lessons import plain_text
from artsim.gui.painting.markdown import accent
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.slide import paint_slide, prepare_slide
from artsim.gui.state.session import Session
from artsim.gui.state.view_state import LessonView
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.panel import Panel


class Slide(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Slide")
        self._preparer = Worker(self)
        self._shown: LessonView | None = None  # the one before stays until the next is prepared
        session.watch(self, ("lesson",), self._refresh)
        session.message_changed.connect(self.update)
        self._refresh()

    def _refresh(self) -> None:
        lesson = self.session.view.lesson
        if not lesson or not lesson.is_slide:
            self._preparer.cancel()
            self._shown = None
        elif lesson != self._shown:
            self.setAccessibleDescription(f"{lesson.title}\n{plain_text(lesson.text)}")
            self._preparer.submit(
                lambda _: prepare_slide(lesson.text, lesson.pictures),
                lambda _: self._show(lesson),
                wait_seconds=0.02,
            )

    def _show(self, lesson: LessonView) -> None:
        self._shown = lesson
        self.update()

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (lesson := self._shown):
            return
        area = self.area
        paint_slide(pen, area, lesson.title, lesson.text, lesson.pictures, lesson.number == 1)
        if self.session.view.lecture and not self.session.view.quiz:
            done = area.width() * lesson.number / lesson.steps
            pen.box(QRectF(0, area.bottom() - 2, done, 2), accent(pen.theme))
        notice = self.session.notice
        if notice and (notice.is_error or not self.session.view.lecture):  # the narration is out of sight
            line = QRectF(16, area.bottom() - 36, area.width() - 32, 32)
            pen.box(line, pen.theme.tint(False if notice.is_error else None), radius=6)
            pen.paragraph(inset(line, 12, 0), notice.text, 13)
