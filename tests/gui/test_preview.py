from PySide6.QtWidgets import QApplication


def test_trailing_columns_are_ignored_at_once_and_the_grid_follows(open_window, tmp_path):
    path = tmp_path / "letters.csv"
    path.write_text("1,-1,1,1,-1,1,1,0\n-1,1,-1,-1,1,-1,0,1\n")
    user = open_window()
    user.stage.sources.open_path(path)
    user.settle()
    preview = user.dialog
    preview.table.clicked.emit(preview.table.model().index(0, 6))
    menu = QApplication.activePopupWidget()
    menu.actions()[-1].trigger()
    menu.close()
    user.settle()
    preview.as_grid.click()
    user.settle()
    user.answer("Open")
    assert user.data.grid == (3, 2)
    assert user.data.scale.apply(user.data.values[0]).tolist() == [1, 0, 1, 1, 0, 1]
