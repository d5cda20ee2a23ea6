import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QPushButton

from artsim.sim.given_weights import starting_weights
from tests.gui.student import Student


@pytest.fixture
def student(qtbot, open_window):
    student = Student(qtbot, open_window().window)
    student.new_problem("0011")
    student.set_rules({"Book": "Fausett"})
    return student


def given(student):
    """Top-down and bottom-up, each with the unused node last."""
    return [rows.round(3).tolist() for rows in starting_weights(student.session.experiment)]


def take(student, button, matrix):
    buttons = student.main_view.weights.findChildren(QPushButton)
    (menu,) = (each.menu() for each in buttons if each.text() == button)
    next(action for action in menu.actions() if action.text().startswith(matrix)).trigger()
    student.settle()


def test_enter_keeps_tab_moves_on_and_esc_cancels(student):
    panel = student.main_view.weights
    student.tap("+ Node")
    student.press("Tab")
    student.write("0")
    student.press("Tab")
    student.write("0")
    student.press("Esc")
    student.click_weight(panel.bottom_up, 0, 3)
    student.enter("2/3")
    assert given(student) == [[[1, 0, 1, 1], [1] * 4], [[0.5, 0, 0.5, 0.667], [0.2] * 4]]
    assert not panel.bottom_up.editor.field.isVisible()
    student.press("Ctrl+Z")
    assert given(student)[1][0] == [0.5, 0, 0.5, 0.5]


def test_a_click_in_a_new_nodes_open_cell_still_replaces_its_text(student):
    student.tap("+ Node")
    student.click(student.main_view.weights.top_down.editor.field)
    student.enter("1 0 0 0")
    assert given(student)[0][0] == [1, 0, 0, 0]


def test_one_number_on_the_dashed_row_is_the_unused_nodes_and_a_bit_starts_a_category(student):
    panel = student.main_view.weights
    student.click_weight(panel.bottom_up, 0, 2)
    student.enter("1/4")
    student.click_weight(panel.top_down, 0, 1)
    student.enter("0")
    assert given(student) == [[[1, 0, 1, 1], [1] * 4], [[0.5, 0, 0.5, 0.5], [0.25] * 4]]
    student.tap("Use the book’s defaults")
    assert student.session.experiment.given is None


@pytest.mark.parametrize(
    ("text", "cause"), [("7", "from 0 to 1"), ("1 0 1", "room for 2"), ("x", "not a number")]
)
def test_a_wrong_weight_stays_open_and_says_why(student, text, cause):
    view = student.main_view.weights.top_down
    student.click_weight(view, 0, 2)
    student.enter(text)
    assert cause in student.narration
    assert view.editor.field.isVisible()
    assert student.session.experiment.given is None


@pytest.mark.parametrize("into_a_cell", [False, True])
def test_a_sheets_matrices_are_pasted_with_their_unused_node(student, into_a_cell):
    panel = student.main_view.weights
    for view, title, text in (
        (panel.top_down, "Top-down", "1000, 0001, 1111"),
        (panel.bottom_up, "Bottom-up", "0.67\t0\t0\t0\n0\t0\t0\t0.67\n0.1\t0.1\t0.1\t0.1\n"),
    ):
        QApplication.clipboard().setText(text)
        if into_a_cell:
            student.click_weight(view, 0, 0)
            student.press("Ctrl+V", "Return")
        else:
            take(student, "Paste…", title)
    assert given(student) == [
        [[1, 0, 0, 0], [0, 0, 0, 1], [1] * 4],
        [[0.67, 0, 0, 0], [0, 0, 0, 0.67], [0.1] * 4],
    ]
    student.tap("− Node")
    assert given(student)[0] == [[1, 0, 0, 0], [1] * 4]


def test_a_model_trained_elsewhere_takes_new_rows(qtbot, open_window, tmp_path):
    np.save(tmp_path / "W.npy", [[0.1, 0.1, 0.8, 0.8], [0.7, 0.7, 0.1, 0.1]])
    student = Student(qtbot, open_window().window)
    student.new_problem("0.8 0.8", "0.15 0.25")
    take(student, "Load…", "Top-down")
    student.name_file(tmp_path / "W.npy")
    student.click_weight(student.main_view.weights.bottom_up, 0, 0)
    assert "follow from the top-down" in student.narration
    student.press("End")
    assert student.rows == ["1 0.8 0.8 2", "2 0.15 0.25 1"]


def test_weights_are_edited_only_at_the_start_and_a_run_can_go_on_from_its_end(student):
    view = student.main_view.weights.top_down
    student.press("End")
    student.click_weight(view, 0, 0)
    assert not view.editor.field.isVisible()
    student.tap("Start from these")
    assert (student.frame.index, given(student)[0][0]) == (-1, [0, 0, 1, 1])


def test_the_first_screen_offers_no_editing_until_the_menu_asks(qtbot, open_window):
    student = Student(qtbot, open_window().window)
    panel = student.main_view.weights
    assert not panel.starting.isVisible()
    student.menu("Edit", "Starting Weights")
    student.click_weight(panel.bottom_up, 0, 30)
    student.enter("0.01")
    assert given(student)[1] == [[0.01] * 35]
