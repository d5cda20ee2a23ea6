"""The dark card that holds a lesson's text, or a question."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from artsim.core.arrays import Array
from artsim.files.lessons import plain_text
from artsim.gui.features.lecture.guide import Guide
from artsim.gui.painting.lettering import CENTRE, RIGHT, text_width
from artsim.gui.painting.markdown import paint_markdown
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import DARK
from artsim.gui.state.session import Session
from artsim.gui.state.view_state import STYLE, LessonView, QuizView
from artsim.gui.widgets.keys import BY_TAB, claims_keys
from artsim.gui.widgets.panel import Panel
from artsim.gui.widgets.shortcuts import key_name

_LETTERS: list[int] = [Qt.Key.Key_A, Qt.Key.Key_B, Qt.Key.Key_C, Qt.Key.Key_D]
_HEIGHT = 82
_HEIGHT_FOR_TEXT = 72
_HEIGHT_FOR_LINKS = 34
_TWO_LINES = 44  # heights of the card's contents
_LOW_TEXT = 52
_TEMPLATE_MARGIN = 6, 2  # beside and above a template


class Card(Panel):
    def __init__(self, session: Session, guide: Guide) -> None:
        self._guide = guide
        super().__init__(session, "Lesson and question", has_links=True)
        session.watch(self, ("lesson", "quiz", "lecture", *STYLE), self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        lesson = self.session.view.lesson
        quiz = self.session.view.quiz
        # One height for the whole lesson, so that the panels hold still.
        may_ask = quiz or (lesson and lesson.has_questions)
        if not self.session.view.lecture:  # a lecture shares its band between the card and the sentence
            height = _HEIGHT if may_ask else _HEIGHT_FOR_TEXT
            has_links_only = self.session.view.shows_slide and not (quiz and quiz.options)
            self.setFixedHeight(round((_HEIGHT_FOR_LINKS if has_links_only else height) * self.session.zoom))
        if not (lesson or quiz):
            self.clearFocus()  # or the next control would get the focus, and take the arrow keys
            self.hide()
        elif self.parentWidget():  # before it is laid out, it would open as a window
            self.show()
        if quiz and quiz.options:
            self.setAccessibleDescription(" ".join([quiz.text, *(option.text for option in quiz.options)]))
            if self.isVisible():
                self.setFocus()
        else:
            self.setAccessibleDescription(plain_text(lesson.text) if lesson else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_answer(event):
            self._guide.quiz.answer(_LETTERS.index(event.key()))
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Only Tab picks an answer. Back from a dialog or a menu, the arrows go on stepping."""
        is_tab = event.reason() in BY_TAB
        super().focusInEvent(event if is_tab else QFocusEvent(event.type()))

    def event(self, event: QEvent) -> bool:
        return (self._is_answer(event) and claims_keys(event, *_LETTERS)) or super().event(event)

    def _is_answer(self, event: QEvent) -> bool:
        """In a lecture, a plain B is the clicker's key for a blank screen."""
        if not isinstance(event, QKeyEvent) or event.key() not in _LETTERS or not self.session.view.quiz:
            return False
        return not (self.session.view.lecture and event.key() == Qt.Key.Key_B and not event.modifiers())

    def paint(self, pen: Pen, scene: Scene) -> None:
        area = inset(self.area, 8, 2)
        edge = DARK.idle_wire if pen.theme is DARK else None
        pen.theme = DARK  # in the dark theme too, where white would be too bright
        pen.box(area, pen.theme.panel, edge, 9)
        body = inset(area, 12, 6 if self.area.height() >= _HEIGHT_FOR_TEXT - 1 else 2)
        lesson = self.session.view.lesson
        quiz = self.session.view.quiz
        if quiz and quiz.options:
            self._paint_question(pen, scene, body, quiz)
        elif lesson:
            self._paint_step(pen, scene, body, lesson)
        elif quiz and not self.session.view.is_figure:
            self._paint_invitation(pen, body, quiz)

    def _paint_invitation(self, pen: Pen, body: QRectF, quiz: QuizView) -> None:
        """Between questions. In a low card it is one line."""
        is_low = body.height() < _TWO_LINES
        line = body.translated(0, body.height() / 2 - 13) if is_low else body
        right = self._paint_score(pen, line, quiz)
        x = pen.text(line.left(), line.top() + 13, "Predict, then reveal", 14, bold=True) + 10
        words = "Step or play on. It stops before each decision and asks."
        if is_low:
            pen.text(x, line.top() + 13, words, 13, pen.theme.muted, room=right - x)
        else:
            words += " Click an answer, or type its letter."
            pen.paragraph(body.adjusted(0, 26, 0, 0), words, 13, pen.theme.muted)

    def _paint_links(self, pen: Pen, scene: Scene, right: float, y: float, is_asking: bool) -> float:
        """From the right. Returns where the room beside them ends."""
        guide = self._guide
        lesson = self.session.view.lesson
        if not lesson or self.session.view.is_figure:
            return right
        links = [] if is_asking else [("Close", guide.leave)]
        if not lesson.is_on_step and not is_asking:
            links.append(("Back to the lesson", guide.return_to_step))
        if lesson.is_on_step or is_asking or guide.is_in_aside:
            links += [("Next ›", guide.forward), ("‹ Back", guide.back)]
        for title, action in links:
            link = QRectF(
                right - text_width(title, 12, True) - 8, y - 10, text_width(title, 12, True) + 8, 20
            )
            pen.text(right, y, title, 12, bold=True, anchor=RIGHT)
            scene.link(link, action, f"{key_name('PgDown')} and {key_name('PgUp')} go through the lesson.")
            right = link.left() - 8
        return right

    def _paint_step(self, pen: Pen, scene: Scene, body: QRectF, lesson: LessonView) -> None:
        y = body.center().y() if lesson.is_slide else body.top() + 9
        right = self._paint_links(pen, scene, body.right(), y, is_asking=False)
        count = f"{lesson.number} of {lesson.steps}"
        pen.text(right, y, count, 12, pen.theme.muted, anchor=RIGHT)
        pen.text(
            body.left(), y, lesson.title, 14, bold=True, room=right - body.left() - text_width(count) - 8
        )
        text = body.adjusted(0, 19, 0, 2) if body.height() > _LOW_TEXT else body.adjusted(0, 17, 0, 0)
        if not lesson.is_slide:
            paint_markdown(pen, text, lesson.text, 15 if body.width() > 1000 else 13)

    def _paint_score(self, pen: Pen, body: QRectF, quiz: QuizView) -> float:
        """Returns where the room beside it ends."""
        view = self.session.view
        if quiz.answered:
            words = f"Score {quiz.right} of {quiz.answered}"
        elif quiz.options and quiz.answer is None and not (view.lesson or view.is_figure):
            words = f"{key_name('PgDown')} reveals"
        else:
            return body.right()
        pen.text(body.right(), body.top() + 13, words, 12, pen.theme.muted, anchor=RIGHT)
        return body.right() - text_width(words) - 10

    def _paint_question(self, pen: Pen, scene: Scene, body: QRectF, quiz: QuizView) -> None:
        width = (body.width() + 8) / len(quiz.options)
        for k in range(len(quiz.options)):
            chip = QRectF(body.left() + k * width, body.top() + 32, width - 8, body.height() - 32)
            self._paint_option(pen, scene, chip, quiz, k)
        end = self._paint_links(pen, scene, body.right(), body.top() + 13, is_asking=True)
        right = self._paint_score(pen, body.adjusted(0, 0, end - body.right(), 0), quiz)
        is_open = quiz.answer is None
        line = QRectF(body.left(), body.top() - 1, right - body.left(), 30)
        pen.paragraph(line, quiz.text, 15 if is_open else 13, bold=is_open)

    def _paint_option(self, pen: Pen, scene: Scene, chip: QRectF, quiz: QuizView, k: int) -> None:
        theme = pen.theme
        option = quiz.options[k]
        y = chip.center().y()
        is_revealed = quiz.answer is not None
        verdict = k == quiz.answer if k in (quiz.answer, quiz.guess) else None
        with pen.layer(0.45 if is_revealed and verdict is None else 1):
            pen.box(
                chip,
                theme.off if verdict is None else theme.tint(verdict),
                None if verdict is None else theme.verdict(verdict),
                6,
                2,
            )
            key = QRectF(chip.left() + 8, y - 10, 20, 20)
            if verdict is None:
                pen.box(key, theme.ink, radius=4)
                pen.text(key.center().x(), y, "ABCD"[k], 12, theme.window, True, CENTRE)
            else:
                pen.sign(key.center().x(), y, 11, verdict)
            left = key.right() + 8
            if option.template is not None:
                slot = QRectF(left, chip.top(), min(chip.width() * 0.45, 120), chip.height())
                left = self._paint_template(pen, scene, slot, np.array(option.template)) + 8
            pen.paragraph(QRectF(left, chip.top(), chip.right() - left - 4, chip.height()), option.text, 13)
        if not is_revealed:
            scene.link(chip, partial(self._guide.quiz.answer, k), "")

    def _paint_template(self, pen: Pen, scene: Scene, slot: QRectF, weights: Array) -> float:
        """Paint a template in the panels' colours, not the card's. Returns its right edge."""
        cell_layout = scene.cell_layout
        room = inset(slot, _TEMPLATE_MARGIN[0], _TEMPLATE_MARGIN[1] + 1)
        on_card = pen.theme
        room.setWidth(cell_layout.fit(pen, room, 14, align=0, gaps=cell_layout.is_row).bounds.width() + 1)
        picture = cell_layout.fit(pen, room, 14, gaps=cell_layout.is_row)
        pen.theme = self.session.theme
        background = inset(picture.bounds, -_TEMPLATE_MARGIN[0], -_TEMPLATE_MARGIN[1])
        pen.box(background, pen.theme.window, radius=3)
        picture.paint(pen, weights / scene.template_top, pen.theme.shades())
        pen.theme = on_card
        return background.right()
