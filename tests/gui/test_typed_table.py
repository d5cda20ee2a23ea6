import random

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from artsim.files.experiment_file import Saved, open_experiment, save
from artsim.gui.painting.theme import LIGHT
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import hold_out
from artsim.sim.numbering import Numbering
from tests.gui.student import Student
from tests.gui.user import count


@pytest.fixture
def student(qtbot, open_window):
    return Student(qtbot, open_window().window)


def test_the_first_row_sets_the_width_and_a_short_one_waits(student):
    student.new_problem("s 0 0 1 1 0", "110")
    assert student.rows == ["s 0 0 1 1 0"]
    assert student.page.status.text() == "3 of 5 bits"
    assert "3 of 5 bits" in student.narration
    student.write("0 0")
    student.press("Backspace")
    student.enter("1")
    assert student.rows == ["s 0 0 1 1 0", "2 1 1 0 0 1"]
    assert count(student.see(student.table), LIGHT.ink) > 5 * 200


def test_the_table_takes_the_menus_keys_until_it_is_left(student):
    student.new_problem()
    student.write("pb = [1, 0 1];")
    assert (student.session.rho, student.main_view.player.is_playing) == (0.7, False)
    student.press("Esc")
    assert student.rows == ["pb 1 0 1"]
    student.press("Right")
    assert student.frame.index == 0


def test_page_keys_step_while_the_table_has_the_focus(student):
    student.new_problem("1100")
    student.press("Right")
    assert student.frame.index == -1
    assert "Press Esc" in student.narration
    student.press("PgDown")
    assert student.frame.index == 0


def test_rows_are_edited_moved_and_deleted_by_key_and_all_is_undone(student):
    student.new_problem("1100, 0001, 1000")
    states = [student.rows]
    for keys, text, rows in (
        (("Up", "Up"), "11", ["1 1 1 0 0", "2 1 1 0 1", "3 1 0 0 0"]),
        (("Backspace",), "", ["1 1 1 0 0", "2 1 0 0 1", "3 1 0 0 0"]),
        (("Tab",), "1", ["1 1 1 0 0", "2 1 0 1 1", "3 1 0 0 0"]),
        (("F2",), "b", ["1 1 1 0 0", "b 1 0 1 1", "3 1 0 0 0"]),
        (("Alt+Up",), "", ["b 1 0 1 1", "1 1 1 0 0", "3 1 0 0 0"]),
        (("Ctrl+D",), "", ["b 1 0 1 1", "b 1 0 1 1", "1 1 1 0 0", "3 1 0 0 0"]),
        (("Shift+Down", "Del"), "", ["1 1 1 0 0", "2 1 0 0 0"]),
    ):
        student.press(*keys)
        student.write(text)
        if student.table.field.isVisible():
            student.press("Return")
        assert student.rows == rows
        states.append(rows)
    for rows in states[-2::-1]:
        student.press("Ctrl+Z")
        assert student.rows == rows


def test_undo_clears_an_unfinished_line_before_it_takes_a_row(student):
    student.new_problem("1100")
    student.write("01")
    student.press("Ctrl+Z")
    assert (student.rows, student.table.typed.line) == (["1 1 1 0 0"], "")
    student.press("Ctrl+Z")
    student.enter("101")
    assert student.rows == ["1 1 0 1"]


def test_numbers_within_the_unit_interval_are_not_rescaled(student):
    student.new_problem("(1, 1) A", "0.8 0.6 B")
    assert "the model is now Fuzzy ART" in student.narration
    student.press("End")
    assert np.allclose(student.frame.model.top_down(student.frame.network.weights)[0], [0.8, 0.6, 0, 0])
    student.click_cell(1, 1)
    student.enter("8 6")
    assert student.data.scale.high.tolist() == [8, 6]
    student.click_cell(1, 1)
    student.enter("1/4 .5")
    assert student.data.scale.is_unit
    assert student.data.values[1].tolist() == [0.25, 0.5]


def test_a_chosen_model_and_its_rules_outlast_the_first_row(student):
    student.new_problem()
    student.pick(student.main_view.toolbar.model, "ART2")
    student.set_rules({"θ": "0.2", "Passes": "3"})
    student.click(student.table.viewport())
    student.enter("0.2 30 4")
    experiment = student.session.experiment
    assert (experiment.model.title, experiment.model.parameters.theta, experiment.epochs) == ("ART2", 0.2, 3)
    assert np.allclose(experiment.scale.apply(experiment.data.values) * 30, [[0.2, 30, 4]])


def test_a_cell_that_is_no_number_stays_open_and_esc_cancels(student):
    student.new_problem("0.8 0.6")
    student.click_cell(0, 2)
    student.enter("0.x")
    assert student.table.field.isVisible()
    assert "is not a number" in student.narration
    student.press("Esc")
    assert student.table.hasFocus()
    assert student.rows == ["1 0.8 0.6"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1100, 0001", ["1 1 1 0 0", "2 0 0 0 1"]),
        ("x1 = [1 0 1];\nx2 = [0 1 1];", ["x1 1 0 1", "x2 0 1 1"]),
        ("(.8, .5) 2\n(.5, .2) 1\n", ["1 0.8 0.5 2", "2 0.5 0.2 1"]),
        ("0,5\t0,25\r\n0,75\t1\r\n", ["1 0.5 0.25", "2 0.75 1"]),
    ],
)
def test_pasted_rows_are_added_and_can_be_copied_back(student, text, rows):
    student.new_problem()
    student.paste(text)
    assert student.rows == rows
    student.press("Ctrl+A", "Ctrl+C", "Ctrl+V")
    values = student.data.values.tolist()
    assert values[2:] == values[:2]
    assert student.data.labels[2:].tolist() == student.data.labels[:2].tolist()


def test_pasted_rows_of_another_width_change_nothing(student):
    student.new_problem("1100")
    student.paste("10101\n01010")
    assert "5 features" in student.narration
    assert student.rows == ["1 1 1 0 0"]


def test_test_rows_are_typed_apart_and_saved(student, tmp_path):
    student.new_problem("1100 A")
    student.tap("Test", within=student.page)
    student.enter("t 1000 B", "0110")
    student.click_cell(0, 0)
    student.click_cell(1, 0, Qt.KeyboardModifier.ControlModifier)
    save(Saved(student.session.experiment), tmp_path / "problem.artsim")
    saved = open_experiment(tmp_path / "problem.artsim").experiment
    assert saved.data.values.tolist() == [[1, 1, 0, 0]]
    assert saved.test.values.tolist() == [[1, 0, 0, 0], [0, 1, 1, 0]]
    assert [saved.test.class_name(0), saved.test.class_name(1), saved.test.row_name(0)] == ["B", "", "t"]
    student.press("Del")
    assert student.session.experiment.test is None


def test_held_out_rows_are_shown_but_not_changed(qtbot, open_window):
    data = Dataset.of(np.arange(20).reshape(10, 2) / 20, class_names="ab", classes=[0, 1] * 5)
    student = Student(qtbot, open_window(hold_out(Experiment.of(data, MODELS["sfam"]), 0.2)).window)
    student.tap("Table")
    student.tap("Test", within=student.page)
    student.click_cell(0, 1)
    student.press("Del")
    assert "held out" in student.narration
    assert len(student.rows) == 2


def test_a_long_row_is_shown_as_a_grid_of_any_shape(student):
    student.new_problem("100010001")
    assert not student.table.verticalHeader().isVisible()
    student.pick(student.page.shape, "3 wide")
    assert (student.data.grid, student.data.values.sum()) == ((3, 3), 3)
    assert count(student.see(student.table.verticalHeader()), LIGHT.ink) == 3 * 8 * 8


def test_a_row_shows_its_category_which_leads_to_its_search(student):
    student.new_problem("1100", "0011")
    student.press("End")
    assert student.rows == ["1 1 1 0 0 1", "2 0 0 1 1 2"]
    student.click_cell(1, 5)
    assert (student.frame.presentation.source, student.session.view.tab) == (1, "why")


def test_a_large_file_is_edited_at_its_end_and_keeps_its_scale(qtbot, open_window):
    values = np.random.default_rng(0).random((200_000, 3)) * 10
    data = Dataset.of(values, numbering=Numbering.counting(len(values)))
    student = Student(qtbot, open_window(Experiment.of(data, rho=0).edited(epochs=1)).window)
    student.session.change_view(data_mode="Table")
    student.page.menu.actions()[0].trigger()
    student.enter("1 2 30")
    assert student.data.values[-1].tolist() == [1, 2, 30]
    assert student.data.scale is data.scale
    assert student.table.rowAt(0) > 199_980
    QApplication.clipboard().setText("kept")
    student.press("Ctrl+A", "Ctrl+C")
    assert "export the rows" in student.narration
    assert QApplication.clipboard().text() == "kept"


def test_the_rules_use_the_books_symbols_and_refuse_in_them(student):
    student.new_problem("1100")
    student.set_rules({"Book": "Hagan", "ζ": "5/2", "F2 nodes": "3", "Accept if": "match > ρ"})
    parameters = student.session.experiment.model.parameters
    assert (parameters.L, parameters.max_categories, parameters.strict) == (2.5, 3, True)
    student.set_rules({"ζ": "1"})
    assert "ζ cannot be 1" in student.narration
    assert student.page.rules.editors["L"].text() == "2.5"
    student.set_rules({"Passes": "0"})
    assert "Passes must be" in student.narration
    student.press("Ctrl+Z")
    assert student.page.rules.editors["strict"].currentText() == "match ≥ ρ"


@pytest.mark.parametrize("name", MODELS)
def test_every_model_has_rules_that_leave_room_for_the_table(qtbot, open_window, name):
    student = Student(qtbot, open_window("slides", size=(1024, 600)).window)
    student.tap("Table")
    student.pick(student.main_view.toolbar.model, MODELS[name].title)
    assert student.window.size().toTuple() == (1024, 600)
    assert student.table.height() >= 90
    assert all(each.width() >= 80 for each in student.page.rules.editors.values() if each.isVisible())


@pytest.mark.parametrize("seed", range(3))
def test_any_keys_leave_a_problem_that_is_saved_whole_and_undone_to_nothing(student, tmp_path, seed):
    rng = random.Random(seed)
    lines = "1100", "0.5 1", "s 1", "(3, 4) a", "0", "1", "1, 0", "x=[", "2/3", "-1"
    keys = (
        "Return " * 3 + "Up Up Down Left Right Tab Backspace Del F2 Alt+Up Ctrl+D Ctrl+Z Ctrl+C Ctrl+V PgDown"
    )
    student.new_problem()
    for _ in range(40):
        student.write(rng.choice(lines))
        student.press(*rng.choices(keys.split(), k=2))
        if rng.random() < 0.3:
            student.press("Esc", "Esc")
            student.tap(rng.choice(["Training", "Training", "Test"]), within=student.page)
            student.table.typed.set_line("")
        if not student.table.field.isVisible():
            student.table.setFocus()
    typed = student.session.experiment
    save(Saved(typed), tmp_path / "problem.artsim")
    saved = open_experiment(tmp_path / "problem.artsim").experiment
    assert (saved.data.values.tolist(), saved.model.kind) == (typed.data.values.tolist(), typed.model.kind)
    assert np.array_equal(saved.scale.high, typed.scale.high)
    student.session.history.setIndex(0)
    assert (student.data.rows, student.session.experiment.test) == (0, None)


def test_a_typed_problem_opens_again_as_its_table(student, open_window, tmp_path):
    student.new_problem("1100", "0011")
    save(Saved(student.session.experiment), path := tmp_path / "sheet.artsim")
    user = open_window("blobs")
    user.main_view.sources.open_path(path)
    user.settle()
    assert Student(user.qtbot, user.window).rows == student.rows
    assert user.main_view.data.typed.rules.isVisible()


def test_another_model_offers_to_keep_the_sheets_rules(student):
    student.new_problem("1100", "0011")
    student.set_vigilance(0.6)
    student.set_rules({"F2 nodes": "3"})
    student.pick(student.main_view.toolbar.model, "Fuzzy ART")
    assert "The rules were: ρ 0.6, F2 nodes 3." in student.narration
    student.follow("Keep those")
    model = student.session.experiment.model
    assert (model.title, model.parameters.rho, model.parameters.max_categories) == ("Fuzzy ART", 0.6, 3)
