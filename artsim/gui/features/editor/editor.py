"""Turns a window into the editor of a lesson and back, and captures steps from the simulator in between."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoGroup
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from artsim.files.lessons import Lesson, Step
from artsim.gui.features.lecture.author import NEW_TITLE
from artsim.gui.features.main_view.view import MainView
from artsim.gui.state.step_view import captured, view_changes
from artsim.gui.widgets.asking import Then
from artsim.gui.widgets.controls import button, column, label, row, rule

if TYPE_CHECKING:
    from artsim.gui.features.editor.page import EditorPage


class Editor(QObject):
    def __init__(self, main_view: MainView, pages: QBoxLayout, leave_lecture: Then) -> None:
        super().__init__(main_view)
        self._main_view = main_view
        self._pages = pages
        self._leave_lecture = leave_lecture
        self._session = session = main_view.session
        self._guide = main_view.guide
        self._author = author = main_view.library.author
        self.page: EditorPage | None = None
        self.histories = QUndoGroup(self)  # the lesson's is active while the editor is open
        self.histories.addStack(session.history)
        self.histories.addStack(author.history)
        session.history.setActive()

        self.bar = QWidget()  # above the simulator, while a step is set up in it
        self._errand = label(style="strong")
        self._errand.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._recapture = button("Recapture", "The step keeps its words.", self.recapture, "primary")
        self._add = button("Add as a New Step", "", self.capture)
        back = button("Back to the Editor", "The lesson stays as it is.", self._show_page)
        parts = self._errand, self._recapture, self._add, back
        self.bar.setLayout(column(row(*parts, margins=(16, 4, 16, 4), grow=self._errand), rule(), spacing=0))
        self.bar.hide()

        author.asked_to_edit.connect(self._show_page)
        session.edited.connect(self._hide_page)  # a menu has changed what the simulator shows
        self._guide.turned.connect(self._follow_guide)
        session.watch(self, ("lecture",), self._follow_lecture)

    @property
    def is_open(self) -> bool:
        return bool(self.page and not self.page.isHidden())

    @property
    def would_copy(self) -> bool:
        """Whether a bundled lesson is on show, which is never written to."""
        lesson = self._guide.lesson
        draft = self._author.draft
        return bool(lesson and not self._guide.path and not (draft and lesson is draft.lesson))

    # Opening it

    def edit(self) -> None:
        """The lesson on show, or a copy if it is bundled. Otherwise the last one edited, or a new one."""
        guide = self._guide
        draft = self._author.draft
        if lesson := guide.lesson:
            if self.would_copy:
                lesson = Lesson(f"{lesson.title} (my copy)", lesson.steps)
            self._author.start(lesson, guide.path, guide.number, self._show_page)
        elif draft:
            self._show_page()
        else:
            self.start_new()

    def start_new(self) -> None:
        self._author.start(Lesson(NEW_TITLE, (Step(NEW_TITLE),)), None, 0, self._name_step)

    def capture(self) -> None:
        """After the step on show if that is of one's own lesson, and otherwise after the selected step."""
        if self.is_open:
            self._set_up(False)
            return
        if not (step := self._captured(Step("New step"))):
            return
        guide = self._guide
        draft = self._author.draft

        def add() -> None:
            self._author.add("Add Step", step)
            self._name_step()

        if guide.lesson and not self.would_copy:
            self._author.start(guide.lesson, guide.path, guide.number, add)
        elif draft:
            add()
        else:
            self._author.start(Lesson(NEW_TITLE, (step,)), None, 0, self._name_step, is_work=True)

    def recapture(self) -> None:
        if self._author.draft and (step := self._captured(self._author.draft.step)):
            self._author.revise("Recapture Step", step)
            self._show_page()

    def _captured(self, step: Step) -> Step | None:
        session = self._session
        if session.is_computing:  # the frame on show is still of the experiment before
            session.show_error("The run is still being computed. Capture the step when it is done.")
            return None
        return captured(step, session.frame, session.view)

    def _name_step(self) -> None:
        self._show_page().begin_step()

    def _show_page(self) -> "EditorPage":
        from artsim.gui.features.editor.page import EditorPage  # not at start-up

        if not self.page:
            self.page = EditorPage(self._session, self._author)
            self.page.hide()
            self._pages.addWidget(self.page)
            self.page.asked_to_leave.connect(self.leave)
            self.page.asked_to_present.connect(self.present)
            self.page.asked_to_capture.connect(partial(self._set_up, False))
            self.page.run.asked_to_set_up.connect(partial(self._set_up, True))
        self._leave_lecture()
        self._guide.leave()
        self._session.change_view(demo="")
        self._main_view.player.pause()
        self._main_view.hide()
        self.bar.hide()
        self.page.show()
        self.page.steps.setFocus()
        self._author.history.setActive()
        return self.page

    # Leaving it

    def _hide_page(self) -> None:
        if self.page and self.is_open:
            self.page.setFocus()  # commits a position that is being typed
            self.page.hide()
            self.page.previews.close()
            self._session.history.setActive()
            if not self._session.view.lecture:
                self._main_view.show()
                self._main_view.setFocus()

    def leave(self) -> None:
        was_open = self.is_open
        self._hide_page()
        self.bar.hide()
        draft = self._author.draft
        if was_open and draft and not draft.file and self._author.unsaved:
            offers = {"Save it…": self._author.save, "Edit it": self._show_page}
            self._session.tell(f"The lesson “{draft.lesson.title}” is not saved yet.", offers)

    def present(self) -> None:
        self.leave()
        if draft := self._author.draft:
            self._guide.begin(draft.lesson, draft.path, draft.number)

    def _follow_guide(self) -> None:
        if self._guide.lesson:
            self.leave()

    def _follow_lecture(self) -> None:
        if self._session.view.lecture and self.is_open:
            self.present()
        elif self._session.view.lecture:
            self.bar.hide()

    def _set_up(self, is_recapture: bool) -> None:
        """Go to the simulator, and for a recapture to what the step shows."""
        assert self._author.draft
        draft = self._author.draft
        step = draft.step
        self._hide_page()
        if is_recapture and step.experiment:
            self._main_view.document.visit(step.experiment, step.start)
            self._session.change_view(**view_changes(replace(step, play=""), False))
        which = f"step {draft.number + 1}, “{step.title}”" if is_recapture else "the new step"
        self._errand.setText(f"Set up the window for {which}.")
        self._recapture.setVisible(is_recapture)
        self._add.setObjectName("" if is_recapture else "primary")
        self._add.style().polish(self._add)
        self.bar.show()

    def close(self) -> None:
        if self.page:
            self.page.previews.close()
