"""Predict, then reveal: the question that is open, and the score."""

from dataclasses import replace

from PySide6.QtCore import QObject

from artsim.files.lessons import OwnQuestion
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.state.view_state import OptionView, QuizView
from artsim.narration import escaped, plain
from artsim.narration.questions import Question, question_after
from artsim.narration.template_options import Option
from artsim.sim import navigation
from artsim.sim.frame import Frame


def as_question(own: OwnQuestion) -> Question:
    """Its answer shows no further step."""
    return Question(own.text, tuple(map(Option, own.options)), own.answer, escaped(own.reason or own.text), 0)


def quiz_view(question: Question, is_revealed: bool) -> QuizView:
    options = tuple(
        OptionView(option.text, None if option.picture is None else tuple(option.picture.tolist()))
        for option in question.options
    )
    if not is_revealed:
        return QuizView(text=question.prompt, options=options)
    return QuizView(text=plain(question.reason), options=options, answer=question.answer)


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
        self._own: OwnQuestion | None = None  # if the last question was the lecturer's
        self._is_moving = False
        player.should_wait = self.ask
        session.moved.connect(self._close_question_on_move)

    @property
    def is_on(self) -> bool:
        return self.is_wanted or self._lesson_asks

    @property
    def is_open(self) -> bool:
        return self.question is not None and not self.is_revealed

    def has_answered(self, own: OwnQuestion) -> bool:
        """Whether its answer has been shown, in this step."""
        return own is self._own and self.is_revealed

    def switch(self, on: bool) -> None:
        self.is_wanted = on
        self.right = 0
        self.answered = 0
        self._clear_question()

    def set_lesson_asks(self, asks: bool) -> None:
        self._lesson_asks = asks
        self._clear_question()

    def _publish(self) -> None:
        self._session.change_view(quiz=self._as_shown() if self.is_on or self.question else None)

    def _as_shown(self) -> QuizView:
        shown = quiz_view(self.question, self.is_revealed) if self.question else QuizView()
        return replace(
            shown, right=self.right, answered=self.answered, guess=self.guess if self.is_revealed else None
        )

    def _clear_question(self) -> None:
        self.question = self._asked_at = self._own = None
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
        self._open(question)
        return True

    def pose(self, own: OwnQuestion) -> None:
        self._open(as_question(own), own)

    def _open(self, question: Question, own: OwnQuestion | None = None) -> None:
        self._player.pause()
        self._session.advance(1)
        self._own = own
        self.question = question
        self.is_revealed = False
        self.guess = None
        self._asked_at = self._session.frame
        self._publish()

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
