"""Predict, then reveal: the question that is open, and the score."""

from PySide6.QtCore import QObject

from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.state.view_state import OptionView, QuizView
from artsim.narration import plain
from artsim.narration.questions import Question, question_after
from artsim.sim import navigation
from artsim.sim.frame import Frame


class Quiz(QObject):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session)
        self._session = session
        self._player = player
        self.is_wanted = False  # by the user; a lesson's step may ask as well
        self._lesson_asks = False
        self.question: Question | None = None
        self.is_revealed = False
        self.guess: int | None = None
        self.right = self.answered = 0
        self._asked_at: Frame | None = None
        self._is_moving = False
        player.should_wait = self.ask
        session.moved.connect(self._close_question_on_move)

    @property
    def is_on(self) -> bool:
        return self.is_wanted or self._lesson_asks

    def switch(self, on: bool) -> None:
        self.is_wanted = on
        self.right = 0
        self.answered = 0
        self._clear_question()

    def set_lesson_asks(self, asks: bool) -> None:
        self._lesson_asks = asks
        self._clear_question()

    def _publish(self) -> None:
        self._session.change_view(quiz=self._as_shown() if self.is_on else None)

    def _as_shown(self) -> QuizView:
        if not (question := self.question):
            return QuizView(self.right, self.answered)
        options = tuple(
            OptionView(option.text, None if option.picture is None else tuple(option.picture.tolist()))
            for option in question.options
        )
        if not self.is_revealed:
            return QuizView(self.right, self.answered, question.prompt, options)
        return QuizView(
            self.right, self.answered, plain(question.reason), options, question.answer, self.guess
        )

    def _clear_question(self) -> None:
        self.question = self._asked_at = None
        self._publish()

    def ask(self) -> bool:
        """Open the question that comes before the next step, if there is one that has not been asked."""
        frame = self._session.frame
        if (
            not self.is_on
            or frame is self._asked_at
            or self._session.is_computing
            or not (question := question_after(frame))
        ):
            return False
        self._player.pause()
        self._session.advance(1)
        self.question = question
        self.is_revealed = False
        self.guess = None
        self._asked_at = frame
        self._publish()
        return True

    def reveal(self) -> bool:
        """Show the answer. Returns whether a question was open."""
        if not self.question or self.is_revealed or not self._asked_at:
            return False
        self.is_revealed = True
        frame = self._asked_at
        while frame.step_number < self.question.reveal_step:
            frame = navigation.next_phase(frame)
        self._show(frame)
        return True

    def answer(self, option: int) -> None:
        if self.question and not self.is_revealed and option < len(self.question.options):
            self.guess = option
            self.answered += 1
            self.right += option == self.question.answer
            self.reveal()

    def take_back(self) -> bool:
        """Hide the answer, or else the question. Returns whether there was either."""
        if not self.question or not self._asked_at:
            return False
        if self.is_revealed:
            self.is_revealed = False
            self._show(self._asked_at)
        else:
            self.question = self._asked_at = None
            self._publish()
        return True

    def _show(self, frame: Frame) -> None:
        self._is_moving = True
        if frame is not self._session.frame:
            self._player.enter(frame)
        self._is_moving = False
        self._publish()

    def _close_question_on_move(self) -> None:
        if self.question and not self._is_moving:
            self.question = None
            self._publish()
