"""No save replaces another's change, and no lesson step or export is dropped without a question."""

import os
import threading
from unittest.mock import patch

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication, QMessageBox, QProgressDialog

from artsim.files.atomic import write_atomically
from artsim.files.examples import example
from artsim.files.experiment_file import Saved, open_experiment, save
from artsim.files.lessons import open_lesson
from artsim.files.reading import Choices
from artsim.files.sources import Opened, open_source
from artsim.gui.app.recovery import abandoned_copies
from artsim.gui.app.window import Window
from tests.gui.exporting import export
from tests.gui.test_export_window import ask, wait_for
from tests.gui.user import User

LESSON = """# Week 3
format = "artsim lesson"
version = 1
title = "Mine"

[experiments]
loose = { example = "slides", parameters = { rho = 0.3 } }  # one category
strict = { example = "slides", parameters = { rho = 0.9 } }

[[steps]]
title = "One"
experiment = "loose"

# The surprise
[[steps]]
title = "Two"
experiment = "strict"
start = "end"
"""


def rho_in(path):
    return open_experiment(path).experiment.model.parameters.rho


def titles_in(path):
    return [step.title for step in open_lesson(path).steps]


def edit_unnoticeably(path, content):
    before = path.stat()
    path.write_bytes(content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def add_step(user, title):
    """From the simulator, to which it comes back unless a question is open."""
    user.press("Ctrl+L")
    if not user.dialog:
        user.type(user.window.editor.page.words.title, title)
        user.press("Ctrl+S", times=bool(user.main_view.library.author.draft.file))
    if not user.dialog:
        user.push("Done")


@pytest.fixture
def experiment_file(open_window, tmp_path):
    save(Saved(example("letters")), path := tmp_path / "work.artsim")

    def open_it():
        user = open_window("slides")
        user.main_view.sources.open_path(path)
        user.settle()
        return user

    return path, open_it


@pytest.fixture
def lesson_file(open_window, tmp_path):
    (folder := tmp_path / "course").mkdir()
    (path := folder / "mine.lesson").write_bytes(LESSON.encode())
    user = open_window()
    user.main_view.library.open(path)
    user.settle()
    return path, user


# Files that have changed


@pytest.mark.parametrize(("answer", "rho"), [("Cancel", 0.71), ("Replace", 0.69), ("Save As…", 0.71)])
def test_a_second_windows_save_is_not_replaced_unasked(experiment_file, answer, rho):
    path, open_it = experiment_file
    first, second = open_it(), open_it()
    second.press("]", "Ctrl+S")
    first.activate()
    first.press("[", "Ctrl+S")
    assert rho_in(path) == 0.71
    first.answer(answer)
    if answer == "Save As…":
        first.name_file(copy := path.with_name("copy.artsim"))
        assert rho_in(copy) == 0.69
    assert rho_in(path) == rho
    assert first.window.isWindowModified() == (answer == "Cancel")


def test_ones_own_saves_and_a_deleted_file_need_no_question(experiment_file):
    path, open_it = experiment_file
    user = open_it()
    path.touch()
    user.press("]", "Ctrl+S", times=2)
    for _ in range(2):  # the second before the first is done
        user.main_view.document.save()
    user.settle()
    path.unlink()
    user.press("]", "Ctrl+S")
    assert (user.dialog, rho_in(path)) == (None, 0.73)


@pytest.mark.parametrize("has_saved", [False, True])
def test_a_change_that_keeps_size_and_time_is_noticed_on_closing(experiment_file, has_saved):
    path, open_it = experiment_file
    user = open_it()
    user.press("]", *["Ctrl+S"] * has_saved, "]")
    edit_unnoticeably(path, other := path.read_bytes()[::-1])
    user.menu("File", "Close")
    user.answer("Save")
    assert (user.is_open, path.read_bytes()) == (True, other)
    user.answer("Replace")
    assert (user.is_open, rho_in(path)) == (False, 0.72)


@pytest.mark.parametrize("has_saved", [False, True])
def test_a_lesson_edited_elsewhere_is_not_replaced_unasked(lesson_file, has_saved):
    path, user = lesson_file
    if has_saved:
        add_step(user, "Early")
    edit_unnoticeably(path, edited := path.read_bytes().replace(b"Week 3", b"Week 4"))
    add_step(user, "New")
    user.answer("Save As…")
    user.name_file(copy := path.with_name("copy.lesson"))
    user.push("Done")
    add_step(user, "Next")
    assert path.read_bytes() == edited
    assert titles_in(copy) == ["One", *["Early"] * has_saved, "New step", "Next", "Two"]


def test_an_edited_lesson_that_is_opened_again_takes_steps_without_a_question(lesson_file):
    path, user = lesson_file
    add_step(user, "Early")
    path.write_bytes(path.read_bytes().replace(b"Early", b"Edited"))
    user.main_view.library.open(path)
    user.settle()
    add_step(user, "New")
    assert titles_in(path) == ["One", "New", "Edited", "Two"]


# Steps


def test_adding_and_deleting_steps_is_undone_to_the_letter(lesson_file):
    path, user = lesson_file
    user.press("]")
    add_step(user, "New")
    assert all(line in path.read_text("utf-8") for line in LESSON.splitlines())
    user.menu("File", "Open Example", "Blobs")  # which clears the experiment's history, and not the lesson's
    user.answer("Discard")
    user.menu("Teach", "Write", "Edit")
    user.press("Down", "Del")
    assert titles_in(path) == ["One", "New"]
    user.press(*["Ctrl+Z"] * 3, "Ctrl+S")
    assert path.read_bytes() == LESSON.encode()
    user.press("Ctrl+Y", "Ctrl+Y", "Ctrl+S")
    assert titles_in(path) == ["One", "New", "Two"]


def test_the_last_letters_that_were_typed_are_saved_on_closing(lesson_file):
    path, user = lesson_file
    user.menu("Teach", "Write", "Edit")
    user.type(user.window.editor.page.words.title, "Last words")
    user.menu("File", "Close")
    assert (user.is_open, titles_in(path)) == (False, ["Last words", "Two"])


WAYS_OUT = {
    "close": lambda user: user.menu("File", "Close"),
    "quit": lambda user: user.menu("File", "Quit"),
    "new lesson": lambda user: user.menu("Teach", "Write", "Start"),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_step_that_failed_to_save_is_asked_about(lesson_file, tmp_path, way):
    path, user = lesson_file
    path.parent.rename(tmp_path / "unplugged")
    add_step(user, "New")
    assert "Cannot write" in user.narration
    WAYS_OUT[way](user)
    assert "lesson “Mine”" in user.dialog.text()
    user.answer("Cancel")
    assert user.main_view.library.author.draft.step.title == "New"
    WAYS_OUT[way](user)
    user.answer("Save")
    user.name_file(tmp_path / "rescued.lesson")
    assert titles_in(tmp_path / "rescued.lesson") == ["One", "New", "Two"]
    assert not user.is_open or not user.main_view.library.author.draft.path


def test_steps_that_have_no_file_yet_are_kept(open_window, tmp_path):
    user = open_window()
    for title in ("First", "Second"):
        add_step(user, title)
        user.menu("File", "Open Example", "Blobs")
    user.press("]")
    user.menu("File", "Close")
    user.answer("Discard")  # the lesson
    user.answer("Cancel")  # the experiment, which calls it all off
    user.menu("File", "Close")
    user.answer("Save")
    user.name_file(tmp_path / "kept.lesson")
    user.answer("Discard")
    assert (titles_in(tmp_path / "kept.lesson"), user.is_open) == (["First", "Second"], False)


def test_unsaved_steps_come_back_after_a_power_cut(open_window, qtbot, tmp_path):
    user = open_window()
    add_step(user, "First")
    user.window.recovery.keep()
    user.settle()
    folder = user.window.recovery._file.path.parent
    left = {each: each.read_bytes() * (each.suffix != ".lock") for each in folder.iterdir()}
    assert abandoned_copies() == []
    user.window.close_without_asking()
    for each, content in left.items():
        each.write_bytes(content)

    ((slot, saved),) = abandoned_copies()
    user = User(qtbot, Window(Opened(saved), slot))
    user.window.show()
    user.settle()
    user.follow("Save it…")
    user.name_file(tmp_path / "back.lesson")
    assert titles_in(tmp_path / "back.lesson") == ["First"]
    user.window.close_without_asking()
    assert not list(folder.iterdir())


def test_work_that_was_given_up_for_a_lesson_is_unsaved_when_undo_brings_it_back(open_window):
    user = open_window()
    user.push("Invert")
    work = user.session.experiment
    user.menu("Teach", "3 ")
    user.answer("Discard")
    assert (user.dialog, user.window.isWindowModified()) == (None, False)
    user.press("Ctrl+Z")
    assert user.session.experiment is work
    user.menu("File", "Close")
    assert "Save the changes" in user.dialog.text()


# Closing while a file is being written


@pytest.fixture
def slow_disk():
    """Writing on a worker goes no further until this is set."""
    is_free, fsync = threading.Event(), os.fsync
    with patch(f"{write_atomically.__module__}.os.fsync", lambda file: is_free.wait(30) and fsync(file)):
        yield is_free
        is_free.set()


def start_writing(user, path, *entry):
    if entry[0] == "Export":
        export(user, entry[1])
    else:
        user.menu("File", *entry)
    with patch.object(User, "settle"):
        user.name_file(path)


@pytest.mark.parametrize(("entry", "name"), [("Report", "out.md"), ("Table → Rows", "out.csv")])
def test_the_window_closes_once_its_export_is_written(open_window, tmp_path, slow_disk, entry, name):
    user = open_window("slides")
    start_writing(user, tmp_path / name, "Export", entry)
    user.window.close()
    assert f"“{name}” is still being written" in user.dialog.text()
    slow_disk.set()
    user.qtbot.waitUntil(lambda: not user.is_open)
    assert [each.name for each in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("entry", [("Export", "Table → Rows"), ("Save As",)])
@pytest.mark.parametrize("fails", [False, True])
def test_closing_waits_for_a_file_and_stays_if_it_fails(open_window, tmp_path, slow_disk, entry, fails):
    user = open_window("slides")
    (folder := tmp_path / "stick").mkdir()
    start_writing(user, folder / "out", *entry)
    user.qtbot.waitUntil(lambda: any(folder.iterdir()))
    user.window.close()
    assert user.is_open
    if fails:
        (folder / ("out.csv" if "Export" in entry else "out.artsim")).mkdir()
    slow_disk.set()
    if fails:
        wait_for(user, "Cannot write")
        user.settle()
        assert (user.is_open, user.dialog) == (True, None)
    else:
        user.qtbot.waitUntil(lambda: not user.is_open)
        assert [each.stem for each in folder.iterdir()] == ["out"]


@pytest.mark.parametrize("way", ["window", "progress box first", "quit"])
def test_a_video_is_stopped_only_on_the_users_word(open_window, tmp_path, way):
    user = open_window("blobs")
    ask(user, "Video", tmp_path / "out.gif", To_presentation=200)
    user.qtbot.waitUntil(lambda: isinstance(user.dialog, QProgressDialog), timeout=60_000)
    progress = user.dialog
    leave = {"window": user.window.close, "quit": QApplication.closeAllWindows}.get(way, progress.close)
    with patch.object(User, "settle"):
        leave()
        assert isinstance(user.dialog, QMessageBox)
        user.answer("Keep the Window Open")
        assert user.dialog is progress
        leave()
        user.answer("Stop and Close")
    assert (user.is_open, list(tmp_path.iterdir())) == (False, [])


def test_an_export_asks_before_it_replaces_the_data_file(open_window, tmp_path):
    (path := tmp_path / "p.csv").write_text(table := "x,y\n1.5,2\n3,4.5\n")
    user = open_window(open_source(path, Choices()).experiment)
    for answer in ("Cancel", "Replace"):
        assert path.read_text() == table
        export(user, "Table → Rows")
        user.name_file(tmp_path / "p")  # without its ending, so that the file dialog asks nothing
        user.answer("Yes")
        assert "data came from “p.csv”" in user.dialog.text()
        user.answer(answer)
    assert path.read_text("utf-8-sig").startswith("x,y,category")


def test_a_click_in_a_lecture_adds_nothing_to_loaded_data(open_window, tmp_path):
    (path := tmp_path / "p.csv").write_text("x,y\n1.5,2\n3,4.5\n")
    user = open_window("blobs")
    user.window.toggle_lecture()
    user.settle()
    user.main_view.document.start(open_source(path, Choices()))
    user.settle()
    canvas = user.window.lecture.parts["points"]
    user.click(canvas.viewport(), QPointF(*canvas.plane().from_unit(np.array([0.3, 0.7]))))
    assert (user.session.experiment.inserted_inputs, user.frame.presentation.is_probe) == ((), True)
