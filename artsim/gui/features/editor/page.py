"""The editor's page: the list of steps, a preview over the step's settings, and its words."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from artsim.files.lessons import Step
from artsim.gui.features.editor.form import Form, is_one_of, show_text
from artsim.gui.features.editor.previews import SIZE, Painted, Previews, Wanted
from artsim.gui.features.editor.run_form import RunForm
from artsim.gui.features.editor.step_list import StepList
from artsim.gui.features.editor.words import NotesForm, QuestionForm, TextForm
from artsim.gui.features.lecture.author import Author
from artsim.gui.features.main_view.view import zoom_for
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.state.session import Session
from artsim.gui.widgets import shortcuts
from artsim.gui.widgets.controls import STRETCH, Segments, button, column, label, row, rule
from artsim.gui.widgets.error_guard import ErrorGuarded

_LIST_WIDTH = 272
_SETTINGS_HEIGHT = 140
_WORDS_SHARE = 0.28
_OF_THE_WINDOW = shortcuts.UNDO, shortcuts.REDO, shortcuts.CLOSE, shortcuts.QUIT
_LECTURE = shortcuts.LECTURE, shortcuts.Shortcut(("F5",))


class Preview(ErrorGuarded, QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.painted: Painted | None = None
        self.setAccessibleName("Preview")

    def paintEvent(self, event: QPaintEvent) -> None:
        size = QSizeF(*SIZE).scaled(inset(QRectF(self.rect()), 16).size(), Qt.AspectRatioMode.KeepAspectRatio)
        frame = QRectF(QPointF(), size)
        frame.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            pen = Pen(painter, self._session.theme)
            frame = pen.snapped(frame)
            painter.fillRect(self.rect(), pen.theme.panel)
            painter.fillRect(frame, pen.theme.window)
            if self.painted and (image := self.painted.image):
                pixels = round(frame.width() * pen.density)
                painter.drawImage(
                    frame, image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
                )
            elif self.painted:
                pen.paragraph(inset(frame, 40), self.painted.problem, 15, pen.theme.reset)
            pen.box(inset(frame, -1), None, pen.theme.idle_wire)


class EditorPage(Form):
    asked_to_capture = Signal()
    asked_to_present = Signal()
    asked_to_leave = Signal()

    def __init__(self, session: Session, author: Author) -> None:
        super().__init__(author)
        self._session = session
        self._at_its_end = False
        self._number = -1
        self.steps = StepList(session, author)
        self.preview = Preview(session)
        self.words = TextForm(author)
        self.run = RunForm(author)
        self.question = QuestionForm(author)
        self.notes = NotesForm(author)
        self.previews = Previews(self, session, self._next_wanted, self._show_painted)
        self._settings = QStackedWidget()
        for form in (self.run, self.question, self.notes):
            self._settings.addWidget(form)
        self._parts = Segments(
            {"Run": "What it shows, from where to where", "Question": "Your own", "Notes": "What to say"}
        )
        self._left = QWidget()
        self._left.setLayout(column(self.steps, self._list_buttons(), margins=(8, 8, 8, 12)))
        settings = column(row(self._parts, STRETCH), self._settings, spacing=10, margins=(16, 10, 16, 12))
        middle = column(self.preview, rule(), settings, spacing=0, grow=self.preview)
        self.words.setContentsMargins(16, 14, 16, 12)
        body = row(self._left, rule(True), middle, rule(True), self.words, spacing=0, grow=middle)
        self.setLayout(column(self._header(), rule(), body, spacing=0, grow=body))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

        author.changed.connect(self._refresh)
        session.watch(self, ("dark",), self._refresh)
        session.message_changed.connect(self._show_notice)
        self._parts.chosen.connect(self._refresh)
        self.steps.lacks_thumbnail.connect(self.previews.go_on)
        self.run.looked_at.connect(self._look_at)
        self.run.failed.connect(self.show_error)
        self.words.failed.connect(self.show_error)

    def _header(self) -> QWidget:
        author = self.author
        self.title = self.line("The lesson's title", "The lesson's title")
        self.title.setObjectName("name")
        self.title.textEdited.connect(lambda title: author.rename(title, self.typing))
        self.status = label(wrap=True)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        undo = button("Undo", f"Take back the last change ({shortcuts.UNDO.name}).", author.history.undo)
        redo = button("Redo", f"Make it again ({shortcuts.REDO.name}).", author.history.redo)
        undo.setEnabled(author.history.canUndo())
        redo.setEnabled(author.history.canRedo())
        author.history.canUndoChanged.connect(undo.setEnabled)
        author.history.canRedoChanged.connect(redo.setEnabled)
        self._save = button("Save…", "Once it has a file, each change is saved by itself.", author.save)
        self._save_as = button("Save As…", "Go on in another file.", author.save_as)
        present = button(
            "Present", "Show the lesson from this step on.", self.asked_to_present.emit, "primary"
        )
        done = button("Done", "Back to the simulator. The lesson is kept.", self.asked_to_leave.emit)
        header = QWidget()
        header.setObjectName("toolbar")
        parts = self.title, self.status, undo, redo, 8, self._save, self._save_as, 8, present, done
        header.setLayout(row(*parts, margins=(16, 10, 16, 10), grow=self.status))
        return header

    def _list_buttons(self) -> QWidget:
        author = self.author
        slide = button("+ Slide", "Add a slide after this step.", self._add_slide)
        capture = button("+ Capture…", "Add a step from the simulator.", self.asked_to_capture.emit)
        self._up = button("↑", "Move it up. You can also drag it.", lambda: author.move(self._number - 1))
        self._down = button("↓", "Move it down. You can also drag it.", lambda: author.move(self._number + 1))
        self._delete = button("Delete", "Undo brings it back.", author.delete)
        duplicate = button("Duplicate", "Add a copy after it.", author.duplicate)
        self._up.setAccessibleName("Move up")
        self._down.setAccessibleName("Move down")
        buttons = QWidget()
        changes = row(self._up, self._down, duplicate, self._delete, spacing=6)
        buttons.setLayout(column(row(slide, capture, spacing=6), changes, spacing=6, margins=(4, 0, 4, 0)))
        return buttons

    def _add_slide(self) -> None:
        self.author.add("Add Slide", Step("New slide"))
        self.begin_step()

    def begin_step(self) -> None:
        """A new step is named first."""
        self._parts.buttons["Run"].click()
        self.words.title.setFocus()
        self.words.title.selectAll()

    # Showing the draft

    def _refresh(self) -> None:
        draft = self.author.draft
        if not draft or not self.isVisible():
            return
        steps = draft.lesson.steps
        if draft.number != self._number:
            self._number = draft.number
            self._at_its_end = False
            for form in (self.words, self.question, self.notes):
                form.typing = object()
        show_text(self.title, draft.lesson.title)
        self.steps.show_steps(steps, draft.number)
        self._settings.setCurrentIndex(list(self._parts.buttons).index(self._parts.current))
        for each in (self.words, self.run, self.question, self.notes):
            each.show_step(draft.step)
        self._up.setEnabled(draft.number > 0)
        self._down.setEnabled(draft.number < len(steps) - 1)
        self._delete.setEnabled(len(steps) > 1)
        self._save.setVisible(not draft.file or bool(draft.problem))
        self._save.setText("Save" if draft.file else "Save…")
        self._save_as.setVisible(draft.file is not None)
        if draft.problem:
            self.show_error(draft.problem)
        else:
            self._tell(
                f"Each change is saved in {draft.path.name}" if draft.path else "Not saved yet", "remark"
            )
        self.previews.go_on()

    def _show_notice(self) -> None:
        if notice := self._session.notice:
            self._tell(notice.text, "problem" if notice.is_error else "remark")

    def show_error(self, message: str) -> None:
        self._tell(message, "problem")

    def _tell(self, text: str, style: str) -> None:
        self.status.setText(text)
        if style != self.status.objectName():
            self.status.setObjectName(style)
            self.style().polish(self.status)

    def _look_at(self, its_end: bool) -> None:
        self._at_its_end = its_end
        self.previews.go_on()

    def _next_wanted(self) -> Wanted | None:
        draft = self.author.draft
        if not draft or not self.isVisible():
            return None
        asks = self._parts.current == "Question"
        wanted = Wanted(draft.lesson, draft.number, self._at_its_end or asks, asks, self._session.view.dark)
        if not self.preview.painted or self.preview.painted.wanted != wanted:
            return wanted
        if (number := self.steps.without_thumbnail()) is None:
            return None
        plays = bool(draft.lesson.steps[number].play)
        return Wanted(draft.lesson, number, plays, False, wanted.dark, is_thumbnail=True)

    def _show_painted(self, painted: Painted) -> None:
        if painted.wanted.is_thumbnail:
            self.steps.set_thumbnail(painted.wanted.step, painted.image)
        else:
            self.preview.painted = painted
            self.run.show_run(painted.run)
            self.preview.update()

    # Events

    def event(self, event: QEvent) -> bool:
        """The menus' keys would act on the simulator, which is out of sight."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if is_one_of(event, *_LECTURE):  # the lesson begins first, so that the lecture finds its display
                self.asked_to_present.emit()
            opens_menu = event.modifiers() == Qt.KeyboardModifier.AltModifier
            event.setAccepted(not opens_menu and not is_one_of(event, *_OF_THE_WINDOW, *_LECTURE))
            return event.isAccepted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_one_of(event, shortcuts.SAVE):
            self.author.save()
        elif is_one_of(event, shortcuts.SAVE_AS):
            self.author.save_as()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: object) -> None:
        zoom = zoom_for(self.width(), self.height())
        if self.isVisible():
            self._session.change_view(zoom=zoom)
        self._left.setFixedWidth(round(_LIST_WIDTH * zoom))
        self.title.setFixedWidth(round(self.width() * 0.27))
        self.words.setFixedWidth(round(max(310 * zoom, self.width() * _WORDS_SHARE)))
        self._settings.setFixedHeight(round(_SETTINGS_HEIGHT * zoom))
        self.steps.doItemsLayout()

    def showEvent(self, event: object) -> None:
        self.resizeEvent(event)
        self._refresh()
