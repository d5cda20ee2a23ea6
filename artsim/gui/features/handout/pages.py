"""What each press of a lesson shows, as data: a page for each frame, question and answer."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from artsim.core.errors import InputError
from artsim.core.progress import Progress, part_of
from artsim.files.lessons import Lesson, Step
from artsim.gui.features.lecture.quiz import as_question, quiz_view
from artsim.gui.features.lecture.stretch import position
from artsim.gui.state.step_view import frames_of, view_of_step
from artsim.gui.state.view_state import LessonView, QuizView, ViewState
from artsim.narration.questions import Question, question_after
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.frame import Frame
from artsim.sim.run import Run
from artsim.sim.training import compute

MOST_PAGES = 1000
_GLIMPSES = 10


class Page(NamedTuple):
    frame: Frame
    quiz: QuizView | None = None  # it has options on the page of a question, and on that of its answer
    glimpses: tuple[Frame, ...] = ()  # of a stretch that plays by itself up to this frame


class Chapter(NamedTuple):
    """The pages of one step."""

    words: LessonView
    view: ViewState
    pages: list[Page]


def chapters_of(lesson: Lesson, dark: bool, progress: Progress) -> list[Chapter]:
    base = ViewState(dark=dark, lecture="all", is_figure=True)
    blank = Frame(Run.pending(Experiment.of(Dataset.of(np.zeros((0, 1)), grid=(1, 1)))), -1)
    runs: dict[Experiment, Run] = {}
    chapters = []
    room = MOST_PAGES
    for number, step in enumerate(lesson.steps):
        progress(number / len(lesson.steps))
        if step.experiment and step.experiment not in runs:
            runs[step.experiment] = compute(step.experiment, part_of(progress, 0, 0))
        run = runs[step.experiment] if step.experiment else None
        pages = []
        for page in _run_pages(step, run) if run is not None and not step.is_slide else [Page(blank)]:
            pages.append(page)
            if len(pages) > room:
                raise InputError(
                    f"The lesson would have more than {MOST_PAGES:,} pages by step {number + 1}. "
                    "Let a long stretch play by itself, or shorten it."
                )
        if step.question:
            pages += _question_pages(as_question(step.question), pages[-1].frame, pages[-1].frame)
        room -= len(pages)
        view = view_of_step(lesson, number, run, base)
        assert view.lesson
        chapters.append(Chapter(view.lesson, view, pages))
    return chapters


def _run_pages(step: Step, run: Run) -> Iterator[Page]:
    """As in a lecture, a question comes after its frame, and its answer may lie some phases on."""
    frames = frames_of(step, run)
    frame = next(frames)
    between_questions = QuizView() if step.ask else None
    yield Page(frame, between_questions)
    for following in frames:
        if position(following) <= position(frame):
            continue
        if step.play:
            frame, start = following, frame
            yield Page(frame, glimpses=_glimpses(start, frame))
        elif step.ask and (question := question_after(frame)):
            frame, asked = replace(frame, step_number=question.reveal_step), frame
            yield from _question_pages(question, asked, frame)
            if position(following) > position(frame):
                yield Page(frame := following, between_questions)
        else:
            yield Page(frame := following, between_questions)


def _glimpses(start: Frame, end: Frame) -> tuple[Frame, ...]:
    """Closer together at first, when the network changes most."""
    shares = np.linspace(0, 1, _GLIMPSES + 2)[1:-1] ** 2
    indices = np.unique((start.index + 1 + shares * (end.index - start.index - 1)).astype(int))
    return tuple(
        navigation.frame_at(end.run, index, navigation.LAST)
        for index in indices.tolist()
        if index < end.index
    )


def _question_pages(question: Question, asked: Frame, answered: Frame) -> list[Page]:
    return [Page(asked, quiz_view(question, False)), Page(answered, quiz_view(question, True))]
