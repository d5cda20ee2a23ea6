"""What the window keeps when other rows arrive, and what File → Open takes."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from artsim.files.lessons import Lesson, bundled_lesson, lesson_titles, save_lesson
from artsim.files.reading import Role
from artsim.gui.panels.toolbar.switching import switch_model
from artsim.models import find_model
from artsim.sim import edits
from artsim.sim.holdout import hold_out

TABLE = "a,b,c,kind\n" + "".join(f"{k}.5,{k * 7 % 10}.5,{k * 3 % 10}.5,{'uv'[k % 2]}\n" for k in range(10))


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")
    user.answer("Open")
    if user.dialog:
        user.answer("Discard")


def use(user, model, **parameters):
    switch_model(user.session, find_model(model))
    user.session.edit("Set", lambda old: old.with_parameters(parameters).edited(epochs=2))
    user.settle()


@pytest.fixture
def user(open_window, tmp_path):
    (path := tmp_path / "table.csv").write_text(TABLE)
    user = open_window()
    user.main_view.sources.open_path(path)
    user.settle()
    user.answer("Open")
    return user


def ignore_first_column(user):
    user.menu("File", "Columns and Scaling")
    user.dialog.table.assign([0], Role.IGNORED)
    user.settle()
    user.answer("Open")


def test_pasted_rows_meet_the_same_model(user):
    use(user, "art2a", rho=0.93, beta=0.25)
    paste(user, "0.5\t0.25\n0.75\t0.5\n")
    experiment = user.session.experiment
    assert experiment.data.values.tolist() == [[0.5, 0.25], [0.75, 0.5]]
    assert (experiment.model.name, experiment.epochs) == ("art2a", 2)
    assert (experiment.model.parameters.rho, experiment.model.parameters.beta) == (0.93, 0.25)


def test_a_model_that_cannot_take_pasted_rows_gives_way_and_that_is_said(open_window):
    user = open_window("slides")
    paste(user, "0.5\t0.25\n0.75\t0.5\n")
    assert user.session.experiment.model.name == "fuzzy-art"
    assert "ART1 cannot take" in user.narration


def test_other_columns_keep_the_model_the_order_and_the_held_out_rows(user):
    use(user, "sfam", rho=0.4)
    user.session.edit("Shuffle", lambda old: hold_out(edits.shuffle(old, np.random.default_rng(1)), 0.3, 5))
    before = user.session.experiment
    ignore_first_column(user)
    after = user.session.experiment
    assert user.dialog is None
    assert (after.model.name, after.model.parameters.rho) == ("sfam", 0.4)
    assert after.order.tolist() == before.order.tolist()
    assert after.data.values.tolist() == before.data.values[:, 1:].tolist()
    assert after.test.values.tolist() == before.test.values[:, 1:].tolist()
    assert user.window.isWindowModified()


@pytest.mark.parametrize("is_saved", [False, True])
def test_edited_rows_are_asked_about_before_the_file_is_read_again(user, tmp_path, is_saved):
    user.session.edit("Move", lambda old: edits.set_row(old, 0, np.array([4, 4, 4])))
    if is_saved:
        user.main_view.document.save_to(tmp_path / "work.artsim")
    user.settle()
    work = user.session.experiment
    ignore_first_column(user)
    assert "your changes to the rows" in user.dialog.text()
    user.answer("Cancel")
    assert user.session.experiment is work
    ignore_first_column(user)
    user.answer("Discard")
    assert user.data.values[0].tolist() == [0.5, 0.5]


def test_a_preview_in_which_nothing_was_changed_changes_nothing(user):
    user.session.edit("Move", lambda old: edits.set_row(old, 0, np.array([4, 4, 4])))
    work = user.session.experiment
    user.menu("File", "Columns and Scaling")
    user.answer("Open")
    assert (user.dialog, user.session.experiment) == (None, work)


def test_open_takes_a_lesson_and_it_becomes_a_recent_file(open_window, tmp_path):
    steps = bundled_lesson(next(iter(lesson_titles()))).steps[:1]
    save_lesson(Lesson("Mine", steps), tmp_path / "mine.lesson")
    user = open_window()
    user.press("Ctrl+O")
    user.name_file(tmp_path / "mine.lesson")
    assert user.main_view.guide.lesson.title == "Mine"
    other = open_window()
    other.menu("File", "Open Recent", "mine.lesson")
    assert other.main_view.guide.lesson.title == "Mine"
