"""Writing a lesson in the window."""

import pytest
from PySide6.QtCore import QModelIndex, QPointF
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from artsim.files.lessons import OwnQuestion, bundled_lesson, open_lesson, text_of
from artsim.files.lessons.positions import position_text
from artsim.gui.painting.theme import LIGHT
from artsim.sim.training import compute
from tests.gui.user import count

GREEN = "#00c800"
SVG = f'<svg viewBox="0 0 4 3"><rect width="4" height="3" fill="{GREEN}"/></svg>'


class Writer:
    def __init__(self, user):
        self.user = user
        self.author = user.main_view.library.author

    @property
    def page(self):
        return self.user.window.editor.page

    @property
    def step(self):
        return self.author.draft.step

    @property
    def titles(self):
        return [step.title for step in self.author.draft.lesson.steps]

    def preview(self):
        self.user.settle()
        self.user.qtbot.waitUntil(lambda: not self.page.previews.is_busy, timeout=60_000)
        return self.page.preview.grab().toImage()

    def add_slide(self, title):
        self.user.push("+ Slide")
        self.user.type(self.page.words.title, title)

    def saved(self, path):
        self.user.press("Ctrl+S")
        if self.user.dialog:
            self.user.name_file(path)
        return open_lesson(path)


@pytest.fixture
def writer(open_window):
    user = open_window()
    user.press("Right", "Ctrl+L")
    return Writer(user)


def test_steps_are_reordered_duplicated_and_deleted_with_undo(writer, tmp_path):
    user = writer.user
    user.type(writer.page.words.title, "A")
    writer.add_slide("B")
    writer.add_slide("C")
    user.push("↑")
    user.push("Duplicate")
    assert writer.titles == ["A", "C", "C", "B"]
    steps = writer.page.steps
    user.click(steps.viewport(), QPointF(60, 30))
    steps.model().moveRow(QModelIndex(), 0, QModelIndex(), 4)  # as a drop does
    user.press("Ctrl+Up")
    assert writer.titles == ["C", "C", "A", "B"]
    user.push("Delete")
    assert [step.title for step in writer.saved(tmp_path / "a.lesson").steps] == ["C", "C", "B"]
    user.press("Ctrl+Z", times=6)  # the first takes back the name that saving gave it
    assert (writer.titles, steps.currentRow()) == (["A", "B", "C"], 2)
    assert [steps.item(k).text() for k in range(steps.count())] == writer.titles


def test_typing_is_previewed_and_undone_at_once_and_reaches_no_shortcut(writer):
    user = writer.user
    frame = user.frame
    writer.add_slide("Slide")
    before = count(writer.preview(), LIGHT.ink)
    QTest.keyClicks(writer.page.words.text, "q ] b. **Many words**")
    assert count(writer.preview(), LIGHT.ink) != before
    writer.page.steps.setFocus()
    user.press("]", "Right", "Space", "Ctrl+R")
    assert (user.frame, user.main_view.player.is_playing) == (frame, False)
    writer.page.words.text.setFocus()
    user.press("Ctrl+Z")
    assert (writer.step.title, writer.page.words.text.toPlainText()) == ("Slide", "")


def test_a_picture_goes_into_the_file_and_leaves_it_with_its_name(writer, tmp_path):
    user, path = writer.user, tmp_path / "a.lesson"
    (picture := tmp_path / "my tree.svg").write_text(SVG)
    writer.add_slide("Tree")
    user.push("Picture…")
    user.name_file(picture)
    picture.unlink()
    assert count(writer.preview(), QColor(GREEN)) > 10_000
    assert list(writer.saved(path).steps[1].pictures) == ["my-tree"]
    writer.page.words.text.clear()
    writer.saved(path)
    assert GREEN not in path.read_text()


def test_a_bad_picture_or_position_is_named_and_changes_nothing(writer, tmp_path):
    user, page = writer.user, writer.page
    user.type(page.run.until, "soon")
    assert "“soon” is no position" in page.status.text()
    assert (writer.step.until, page.run.until.text()) == (None, "")
    writer.add_slide("Tree")
    (picture := tmp_path / "tree.png").write_bytes(b"\x89PNG but no more")
    user.push("Picture…")
    user.name_file(picture)
    assert "tree.png" in page.status.text()
    assert writer.step.text == ""


def test_a_range_a_speed_a_question_and_notes_are_saved(writer, tmp_path):
    user, page = writer.user, writer.page
    user.type(page.run.until, "Input 3,  done")
    user.choose(page.run.play, "By itself, at 4×")
    user.push("Question")
    for field, text in zip(
        [page.question.text, *page.question.options], ["Why?", "a", "b", "c"], strict=False
    ):
        user.type(field, text)
    user.push("C")
    user.push("Notes")
    QTest.keyClicks(page.notes.notes, "Slowly")
    (step,) = writer.saved(tmp_path / "a.lesson").steps
    assert (position_text(step.until), step.play) == ("epoch 1, input 3, done", "4x")
    assert (step.question, step.notes) == (OwnQuestion("Why?", ("a", "b", "c"), 2), "Slowly")


def test_a_recaptured_step_keeps_its_words_and_shows_its_new_view(writer, open_window, tmp_path):
    user = writer.user
    user.type(writer.page.words.title, "Kept")
    user.push("Recapture…")
    user.press("]", "End")
    user.push("Compare")
    user.session.change_view(compare_aspect="order", pinned=1, weights_mode="Matrix")
    user.push("Recapture")
    writer.saved(path := tmp_path / "a.lesson")

    student = open_window("blobs")
    student.main_view.library.open(path)
    student.settle()
    view = student.session.view
    assert (view.lesson.title, student.frame.rho, student.frame.index) == ("Kept", 0.71, user.frame.index)
    assert (view.tab, view.compare_aspect, view.pinned, view.weights_mode) == (
        "compare",
        "order",
        1,
        "Matrix",
    )


def test_a_bundled_lesson_is_edited_as_a_copy_with_the_same_numbers(open_window, tmp_path):
    writer = Writer(user := open_window())
    user.main_view.library.open_bundled("vigilance")
    user.settle()
    user.menu("Teach", "Write", "Edit a Copy")
    user.type(writer.page.words.title, "Mine")
    copy, original = writer.saved(tmp_path / "a.lesson"), bundled_lesson("vigilance")
    assert [step.title for step in copy.steps] == ["Mine", *(step.title for step in original.steps[1:])]
    texts = (
        [text_of(step, step.experiment and compute(step.experiment)) for step in lesson.steps]
        for lesson in (copy, original)
    )
    assert next(texts) == next(texts)
    user.push("Present")
    assert (user.main_view.isVisible(), user.session.view.lesson.title) == (True, "Mine")


def test_the_lecture_starts_from_the_selected_step_and_the_editor_comes_back(writer):
    user = writer.user
    writer.add_slide("Second")
    user.press("F5")
    assert (user.window.lecture.isVisible(), user.session.view.lesson.title) == (True, "Second")
    assert not writer.page.isVisible()
    user.press("PgUp", "Ctrl+Shift+E")
    assert (writer.page.isVisible(), user.main_view.isVisible(), writer.author.draft.number) == (
        True,
        False,
        0,
    )
