from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from artsim.gui.painting.theme import LIGHT
from artsim.gui.widgets.table import Table
from artsim.gui.widgets.table_model import Cell, Column, Row
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from tests.gui.user import LEFT, count


def read_aloud(table):
    cells = QAccessible.queryAccessibleInterface(table)
    children = (cells.child(k) for k in range(cells.childCount()))
    return [each.text(QAccessible.Text.Name) for each in children if each.role() == QAccessible.Role.Cell]


def click_row(user, table, k, modifier=Qt.KeyboardModifier.NoModifier):
    place = table.visualRect(table.model().index(k, 0)).center()
    QTest.mouseClick(table.viewport(), LEFT, modifier, place)
    user.settle()


def selected(table):
    return sorted(index.row() for index in table.selectionModel().selectedRows())


@pytest.fixture
def why(open_window):
    """The second point matches the first one's category with 0.7, so it gets a new one."""
    user = open_window(Experiment.of(Dataset.of([(0.2, 0.2), (0.5, 0.5)]), rho=0.8))
    user.click(user.main_view.points.canvas.viewport(), user.on_canvas(0.5, 0.5))
    return user, user.main_view.drawer.current.table


def test_a_screen_reader_finds_every_candidate(why):
    cells = read_aloud(why[1])
    assert cells[:6] == ["1", "0.700", "0.700", "reset", "feature 1", "ρ ≤ 0.70"]
    assert cells[6::3] == ["2 (new)", "new category"]
    assert len(cells) == 12


def test_a_screen_reader_finds_the_matrix_the_errors_and_the_least_stable_rows(open_window):
    user = open_window("circle")
    user.press("End")
    user.push("Test")
    tab = user.main_view.drawer.current
    test = user.session.experiment.test
    answers = user.frame.network.predict(test.values)
    expected = []
    for k, name in enumerate(test.class_names):
        expected += [name, *(str(np.sum((test.classes == k) & (answers == j))) for j in (0, 1)), "0"]
    assert read_aloud(tab.confusion) == expected
    wrong = np.flatnonzero(answers != test.classes)
    assert read_aloud(tab.errors)[::4] == [f"test {test.row_title(row)}" for row in wrong]
    user = open_window("blobs")
    user.push("Order")
    tab = user.main_view.drawer.current
    assert read_aloud(tab.least_stable)[1] == f"{tab.spread.found.instability.max():.0%}"


def test_rows_are_selected_by_mouse_and_keys_and_copied(why):
    user, table = why
    click_row(user, table, 0)
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == (
        "No.\tChoice\tMatch\tVerdict\tCosts most\tFlips when\n1\t0.700\t0.700\treset\tfeature 1\tρ ≤ 0.70\n"
    )
    user.press("Down")
    assert selected(table) == [1]
    user.press("Shift+Up")
    assert selected(table) == [0, 1]


def test_a_selected_row_is_outlined_and_keeps_its_colours(why):
    user, table = why
    before = user.see(table)
    table.selectRow(0)
    after = user.see(table)
    assert count(after, LIGHT.ink) > count(before, LIGHT.ink) + table.width()
    assert count(after, LIGHT.reset_tint) > 0.8 * count(before, LIGHT.reset_tint)


def test_enter_follows_a_row_and_shift_enter_its_threshold(why):
    user, table = why
    table.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Return")
    assert user.frame.phase.name == "RESET"
    user.press("Shift+Return")
    assert user.frame.rho == 0.7


def test_the_keys_of_the_window_work_in_a_table(why):
    user, table = why
    click_row(user, table, 0)
    assert table.hasFocus()
    step = user.frame.step_number
    for key, moved in (("Right", 1), ("Left", 0), ("PgDown", 1)):
        user.press(key)
        assert user.frame.step_number == step + moved
    user.press("Space")
    assert user.main_view.player.is_playing


def test_pointing_at_a_row_lights_its_category(why):
    user, table = why
    user.hover(table.viewport(), table.visualRect(table.model().index(0, 1)).center())
    assert user.session.lit_category == 0


def test_the_users_text_is_copied_as_text(open_window):
    user = open_window("circle")
    user.session.edit(
        "Rename",
        lambda old: replace(old, test=replace(old.test, class_names=("=1+1", "a\tb"))),
    )
    user.press("End")
    user.push("Test")
    user.push("Confusion")
    click_row(user, user.main_view.drawer.current.confusion, 0)
    user.press("Ctrl+A", "Ctrl+C")
    titles, first, second = QApplication.clipboard().text().splitlines()
    assert "\t'=1+1\t" in titles
    assert first.startswith("'=1+1\t")
    assert second.startswith('"a\tb"\t')


def test_only_the_rows_in_view_are_made(open_window, qtbot):
    made = []

    def make_row(k):
        made.append(k)
        return Row([Cell(str(k))])

    user = open_window("slides")
    table = Table(user.session, "Many", row_height=20)
    qtbot.addWidget(table)
    table.resize(200, 200)
    table.show_rows(made, [Column("Number", 1)], 100_000, make_row, "")
    table.show()
    table.scrollToBottom()
    assert "99999" in user.texts_on(table)
    assert len(made) < 30
