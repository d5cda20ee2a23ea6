"""The forms for a step's words: its title and text, its question, and its notes."""

import re
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QMenu, QRadioButton

from artsim.files.lessons import OwnQuestion, Picture, Step
from artsim.files.lessons.pictures import open_picture
from artsim.files.lessons.placeholders import PLACEHOLDERS, markdown_of
from artsim.gui.features.editor.form import Form, show_text
from artsim.gui.features.lecture.author import Author
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.asking import ask_to_open
from artsim.gui.widgets.controls import STRETCH, button, column, label, row
from artsim.gui.widgets.menus import add
from artsim.narration.questions import MOST_OPTIONS

# What goes before and after the selected text, and what stands in for it
_MARKUP = {
    "Bold": ("**", "bold", "**"),
    "Italic": ("*", "italic", "*"),
    "Formula in the line": ("$", r"\rho", "$"),
    "Formula on its own": ("\n\n$$", r"\frac{|x \wedge t|}{|x|} \geq \rho", "$$\n\n"),
    "Heading": ("\n\n## ", "Heading", "\n"),
    "List": ("\n\n- ", "First", "\n- Second\n"),
    "Table": ("\n\n| ", "Model", " | Input |\n|---|---|\n| ART1 | Bits |\n\n"),
    "Box": ("\n\n> ", "Remember this.", "\n\n"),
}


class TextForm(Form):
    failed = Signal(str)

    def __init__(self, author: Author) -> None:
        super().__init__(author)
        self._reader = Worker(self)
        self._reader.failed.connect(self.failed)
        self.title = self.line("Title", "Title")
        self.text = self.lines("Text", "Markdown: **bold**, *italic*, - a list, $a formula$")
        self.title.textEdited.connect(lambda title: self.type_in("Edit Title", title=title))
        self.title.returnPressed.connect(self.text.setFocus)
        self.text.textChanged.connect(
            lambda: self.type_in("Edit Text", text=self.text.toPlainText(), is_markdown=True)
        )
        markup = button("Format ▾", "Insert Markdown, around the selected text.", style="menu")
        markup.setMenu(menu := QMenu(markup))
        for name, parts in _MARKUP.items():
            add(menu, name, partial(self._insert, *parts))
        self._numbers = button("Number ▾", "Insert a number that the engine fills in.", style="menu")
        self._numbers.setMenu(menu := QMenu(self._numbers))
        for name, (meaning, _) in PLACEHOLDERS.items():
            add(menu, f"{meaning}\t{{{name}}}", partial(self._insert, f"{{{name}}}", "", ""))
        self._picture = button(
            "Picture…", "Put an SVG, PNG or JPEG picture on this slide.", self._ask_picture
        )
        tools = row(label("Text", "strong"), STRETCH, markup, self._numbers, self._picture, spacing=6)
        self.setLayout(column(label("Title", "strong"), self.title, 4, tools, self.text, spacing=6))

    def show_step(self, step: Step) -> None:
        show_text(self.title, step.title)
        show_text(self.text, markdown_of(step))
        self._numbers.setEnabled(step.experiment is not None)
        self._picture.setEnabled(step.is_slide)

    def _insert(self, before: str, sample: str, after: str) -> None:
        """The words in the middle stay selected, to be typed over."""
        self.text.setFocus()
        self.typing = object()
        cursor = self.text.textCursor()
        middle = (sample and cursor.selectedText()) or sample
        cursor.insertText((before if cursor.selectionStart() else before.lstrip("\n")) + middle + after)
        cursor.movePosition(QTextCursor.MoveOperation.Left, n=len(after))
        cursor.movePosition(QTextCursor.MoveOperation.Left, QTextCursor.MoveMode.KeepAnchor, len(middle))
        self.text.setTextCursor(cursor)

    def _ask_picture(self) -> None:
        ask_to_open(self, "Add a Picture", ("*.svg", "*.png", "*.jpg", "*.jpeg"), self.add_picture)

    def add_picture(self, path: Path) -> None:
        step = self.step

        def insert(picture: Picture) -> None:
            if self.step is not step:
                self.failed.emit(f"{path.name} was not added, because the step changed meanwhile.")
                return
            name = self.author.keep_picture(
                picture, re.sub(r"[^A-Za-z0-9]+", "-", path.stem).strip("-") or "picture"
            )
            text = f"{markdown_of(step).rstrip()}\n\n![]({name})\n".lstrip()
            self.revise("Add Picture", text=text, is_markdown=True)

        self._reader.submit(lambda _: open_picture(path), insert, wait_seconds=0.2)


class NotesForm(Form):
    def __init__(self, author: Author) -> None:
        super().__init__(author)
        self.notes = self.lines("Notes", "What to say. Only you see it, on the second display.")
        self.notes.textChanged.connect(lambda: self.type_in("Edit Notes", notes=self.notes.toPlainText()))
        self.setLayout(column(self.notes))

    def show_step(self, step: Step) -> None:
        show_text(self.notes, step.notes)


class QuestionForm(Form):
    def __init__(self, author: Author) -> None:
        super().__init__(author)
        self.text = self.line("Question", "Your own question, which comes at the end of this step")
        self.reason = self.line("Reason", "The reason, which is shown with the answer")
        self.options = [self.line(f"Option {letter}") for letter in "ABCD"[:MOST_OPTIONS]]
        self._answers = QButtonGroup(self)
        grid = QGridLayout()
        grid.setSpacing(8)
        for k, option in enumerate(self.options):
            self._answers.addButton(mark := QRadioButton("ABCD"[k]), k)
            mark.setToolTip("This is the right answer.")
            grid.addLayout(row(mark, option, spacing=6), k // 2, k % 2)
        for field in (self.text, *self.options, self.reason):
            field.textEdited.connect(lambda: self.type_in("Edit Question", question=self._question()))
        self._answers.idClicked.connect(lambda: self.revise("Choose Answer", question=self._question()))
        self._remove = button(
            "Remove", "Take the question out.", partial(self.revise, "Remove Question", question=None)
        )
        self.options[0].setPlaceholderText("Two to four options")
        self.options[1].setPlaceholderText("Mark the right one")
        self.setLayout(column(self.text, grid, row(self.reason, self._remove)))
        for first, second in pairwise([self.text, *self.options, self.reason, *self._answers.buttons()]):
            self.setTabOrder(first, second)

    def _question(self) -> OwnQuestion | None:
        """It keeps as many options as reach the last that is filled in or marked."""
        texts = [option.text() for option in self.options]
        answer = self._answers.checkedId()
        if not any([self.text.text(), self.reason.text(), *texts, answer]):
            return None
        used = max(1, answer, *(k for k, text in enumerate(texts) if text)) + 1
        return OwnQuestion(self.text.text(), tuple(texts[:used]), answer, self.reason.text())

    def show_step(self, step: Step) -> None:
        question = step.question or OwnQuestion("", (), 0)
        show_text(self.text, question.text)
        show_text(self.reason, question.reason)
        for k, option in enumerate(self.options):
            show_text(option, question.options[k] if k < len(question.options) else "")
        self._answers.button(question.answer).setChecked(True)
        self._remove.setEnabled(step.question is not None)
