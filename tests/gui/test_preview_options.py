"""Files that artsim cannot guess, opened from the preview alone."""

import numpy as np
import pytest
import scipy.io
from PIL import Image
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from artsim.files.reading import Role
from artsim.gui.panels.debugger.results import ResultsTab
from artsim.gui.panels.toolbar.switching import switch_model
from artsim.models import find_model
from tests.gui.user import count


@pytest.fixture
def previewing(open_window, tmp_path):
    def preview(content=None, name="data.txt"):
        if content:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        user = open_window()
        user.main_view.sources.open_path(tmp_path / name)
        user.settle()
        return user, user.dialog

    return preview


def pick(user, view, row, column, title):
    """Click a cell, and an entry of the menu that opens."""
    at = view.visualRect(view.model().index(row, column))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=at.center())
    menu = QApplication.activePopupWidget()
    (action,) = (each for each in menu.actions() if each.text() == title)
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    user.settle()


def test_an_ambiguous_number_is_shown_on_its_line_and_settled_below(previewing):
    user, preview = previewing("a;b\n" + "980;15\n" * 3000 + "1.250;12\n")
    assert "line 3002" in preview.problem.text()
    assert "--" not in preview.problem.text()
    assert not preview.confirm.isEnabled()
    assert count(user.see(preview.lines), user.session.theme.reset_tint) > 500
    user.choose(preview.options.decimal, "Comma: 1,5")
    assert not preview.problem.isVisible()
    user.answer("Open")
    assert user.data.values[-1].tolist() == [1250, 12]


def test_the_table_shows_how_a_point_was_read(previewing):
    user, preview = previewing("a;b\n1.250;12\n980;15\n")
    for mark, shown in (("Comma: 1,5", "1250"), ("Point: 1.5", "1.250")):
        user.choose(preview.options.decimal, mark)
        assert preview.table.model().index(1, 0).data() == shown


def test_a_closed_preview_hears_nothing_of_the_next_ones_progress(previewing, tmp_path, monkeypatch):
    monkeypatch.setattr("artsim.gui.state.worker._REPORT_INTERVAL", 0)
    user, _ = previewing("a;b\n" + "980;15\n" * 100_000)
    user.answer("Cancel")
    user.main_view.sources.open_path(tmp_path / "data.txt")
    user.settle()
    second = user.dialog
    second.options.skip.setValue(2)
    user.settle()
    assert user.dialog is second
    assert second.summary.text() == "99,999 rows, 2 features"


def test_the_points_show_their_classes(previewing):
    user, preview = previewing("x,y,class\n0.1,0.2,a\n0.5,0.9,b\n0.8,0.4,a\n0.3,0.6,b\n")
    for k in (0, 1):
        assert count(user.see(preview), user.session.theme.category(k)) > 20


def test_bitmaps_in_digits_that_run_on_under_a_title(previewing):
    user, preview = previewing("1 2\n777\n272\n722\n777\n")
    pick(user, preview.lines, 1, 1, "Start at Line 2")
    QTest.keyClicks(preview.options.ink, "7")
    user.settle()
    preview.shape.high.setValue(2)
    user.settle()
    user.answer("Open")
    assert (user.data.grid, user.data.values.tolist()) == ((2, 3), [[1, 1, 1, 0, 1, 0], [1, 0, 0, 1, 1, 1]])


def test_rows_of_bits_become_one_bitmap(previewing):
    user, preview = previewing("0 1 1 0\n1 0 0 1\n")
    user.push("Grid", preview)
    for box, side in ((preview.shape.wide, 4), (preview.shape.high, 2)):
        box.setValue(side)
        user.settle()
    user.answer("Open")
    assert (user.data.rows, user.data.grid) == (1, (2, 4))


def test_text_that_is_refused_for_its_encoding(previewing):
    user, preview = previewing("長さ,重さ\n1.5,2\n2.5,3\n、".encode("cp932"))
    assert "Encoding" in preview.problem.text()
    assert preview.lines.model().index(1, 1).data() == "1.5,2"
    user.choose(preview.options.encoding, "Japanese (Shift JIS)")
    user.answer("Open")
    assert user.data.feature_names == ("長さ", "重さ")


def test_another_variable_with_its_samples_in_columns(previewing, tmp_path):
    scipy.io.savemat(tmp_path / "sets.mat", {"first": np.ones((9, 2)), "second": [[1.5, 2, 3], [4, 5, 6]]})
    user, preview = previewing(name="sets.mat")
    assert not preview.options.encoding.isVisible()
    user.choose(preview.options.part, "second")
    user.push("Samples are columns", preview)
    user.answer("Open")
    assert user.data.values.tolist() == [[1.5, 4], [2, 5], [3, 6]]


def test_several_columns_give_the_class(previewing):
    user, preview = previewing("1 0 1 0 0\n0 1 0 1 0\n1 1 0 0 1\n")
    pick(user, preview.table, 0, 3, "This and All After It Give the Class")
    pick(user, preview.table, 0, 2, "Add to the Class Columns")
    user.answer("Open")
    assert (user.data.features, user.data.class_names) == (2, ("1", "2", "3"))


def test_a_refused_test_file_is_previewed_too(previewing, tmp_path):
    user, _ = previewing("x;class\n1200;a\n980;b\n")
    user.answer("Open")
    (tmp_path / "test.csv").write_text("x;class\n1.250;a\n990;b\n")
    user.main_view.drawer.tab(ResultsTab).settings.load.click()
    user.name_file(tmp_path / "test.csv")
    assert not user.dialog.shape.isVisible()
    user.choose(user.dialog.options.decimal, "Comma: 1,5")
    user.answer("Open")
    assert user.session.experiment.test.values.tolist() == [[1250], [990]]


def test_the_preview_goes_from_a_table_to_a_refusal_and_back(previewing):
    user, preview = previewing("1.5,2,3,4,5,6,7,8,9,10\n" * 17_000)
    preview.table.assign([1], Role.IGNORED)
    user.settle()
    preview.options.skip.setValue(3)
    user.settle()
    user.push("Samples are columns", preview)
    assert "the limit is 16,384" in preview.problem.text()
    user.push("Samples are columns", preview)
    assert preview.summary.text() == "16,997 rows, 10 features"


def test_a_missing_file_needs_no_preview(previewing):
    user, preview = previewing(name="gone.csv")
    assert preview is None
    assert "gone.csv: It cannot be opened" in user.narration


def test_photographs_go_to_art1_and_are_tested_there(previewing, tmp_path):
    Image.fromarray(np.tile(np.linspace(0, 255, 16).astype(np.uint8), (16, 1))).save(tmp_path / "ramp.png")
    user, preview = previewing(name="ramp.png")
    assert preview.shape.grey.isChecked()
    user.answer("Open")
    switch_model(user.session, find_model("art1"))
    if user.session.notice and user.session.notice.is_error:
        user.follow("Threshold each value at half its range")
    user.main_view.drawer.tab(ResultsTab).settings.load.click()
    user.name_file(tmp_path / "ramp.png")
    experiment = user.session.experiment
    assert experiment.model.name == "art1"
    assert experiment.test.values.tolist() == experiment.data.values.tolist() == [([1] * 8 + [0] * 8) * 16]


@pytest.mark.parametrize(
    "text", ["a long name,b\n1.5,about 4\n2,3\n3,4\n", "yes\nno\n", ",".join(["1.5"] * 900)], ids=range(3)
)
def test_the_preview_fits_a_small_screen(previewing, text):
    _, preview = previewing(text)
    assert preview.minimumSizeHint().boundedTo(QSize(1000, 520)) == preview.minimumSizeHint()
