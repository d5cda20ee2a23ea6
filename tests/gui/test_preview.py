import pytest
from PySide6.QtWidgets import QApplication

from artsim.gui.painting.lettering import text_width


def test_trailing_columns_are_ignored_at_once_and_the_grid_follows(open_window, tmp_path):
    path = tmp_path / "letters.csv"
    path.write_text("1,-1,1,1,-1,1,1,0\n-1,1,-1,-1,1,-1,0,1\n")
    user = open_window()
    user.main_view.sources.open_path(path)
    user.settle()
    preview = user.dialog
    preview.table.clicked.emit(preview.table.model().index(0, 6))
    menu = QApplication.activePopupWidget()
    menu.actions()[-1].trigger()
    menu.close()
    user.settle()
    preview.shape.as_grid.click()
    user.settle()
    user.answer("Open")
    assert user.data.grid == (3, 2)
    assert user.data.scale.apply(user.data.values[0]).tolist() == [1, 0, 1, 1, 0, 1]


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_each_column_is_as_wide_as_its_name_needs(open_window, tmp_path, size):
    path = tmp_path / "birds.csv"
    path.write_text("flipper_length_mm,a,b,c,year\n181.5,1.5,2.5,3.5,2007\n190.5,2.5,1.5,0.5,2008\n")
    user = open_window(size=size)
    user.main_view.sources.open_path(path)
    user.settle()
    header = user.dialog.table.horizontalHeader()
    assert header.sectionSize(0) >= (text_width("flipper_length_mm") + 12) * user.session.zoom
    assert header.sectionSize(1) < 0.7 * header.sectionSize(0)


@pytest.mark.parametrize("is_pasted", [False, True])
def test_a_column_with_a_bad_cell_can_be_left_out(open_window, tmp_path, is_pasted):
    text = "age,mass,height\n1.5,3.5,20.5\n2.5,about 4,21.5\n3.5,4.5,23.5\n4.5,5.5,22.5\n"
    (path := tmp_path / "pets.csv").write_text(text)
    user = open_window()
    if is_pasted:
        QApplication.clipboard().setText(text)
        user.main_view.sources.paste()
    else:
        user.main_view.sources.open_path(path)
    user.settle()
    assert '"about 4" is not a number' in user.dialog.problem.text()
    user.push("Leave it out", user.dialog)
    user.settle()
    user.answer("Open")
    assert user.data.feature_names == ("age", "height")
    assert user.data.rows == 4
