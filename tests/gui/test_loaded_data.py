"""A stray click changes nothing in data that the user has brought."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import artsim
from artsim.gui.app import application
from artsim.gui.panels.points.tools import Tool
from artsim.models import MODELS
from tests.gui.user import LEFT, User

POINTS = "x,y\n0.1,0.1\n0.9,0.9\n0.2,0.8\n"
PATTERNS = "a,b,c,d,class\n1,0,0,1,p\n0,1,1,0,q\n1,1,0,0,p\n"


def open_file(user, path):
    user.main_view.sources.open_path(path)
    user.settle()
    if user.dialog:
        user.answer("Open")


def with_text(user, folder, text):
    (path := folder / "rows.csv").write_text(text)
    open_file(user, path)
    return user


@pytest.fixture(params=["file", "saved experiment", "pasted cells", "artsim.show"])
def loaded(request, open_window, tmp_path, qtbot, monkeypatch):
    user = open_window("blobs")
    if request.param == "artsim.show":
        monkeypatch.setattr(application, "_run_until_closed", lambda _: None)
        artsim.show(np.loadtxt(POINTS.splitlines()[1:], delimiter=","))
        user = User(qtbot, type(user.window).opened[-1])
        user.activate()
        user.settle()
    elif request.param == "pasted cells":
        QApplication.clipboard().setText(POINTS)
        user.menu("Edit", "Paste Cells")
        user.answer("Open")
    else:
        with_text(user, tmp_path, POINTS)
    if request.param == "saved experiment":
        user.menu("File", "Save As")
        user.name_file(tmp_path / "rows.artsim")
        user = open_window("blobs")
        open_file(user, tmp_path / "rows.artsim")
    assert user.data.rows == 3
    return user


def test_the_first_tool_changes_nothing_and_shows_a_points_search(loaded):
    user, before = loaded, loaded.session.experiment
    canvas = user.main_view.points.canvas
    user.click(canvas.viewport(), user.on_canvas(0.6, 0.3))
    user.drag(canvas.viewport(), user.on_canvas(0.1, 0.1), user.on_canvas(0.4, 0.4))
    canvas.setFocus()
    user.press("Return")
    user.click(canvas.viewport(), user.on_canvas(0.2, 0.8))
    assert user.session.experiment is before
    assert (user.frame.presentation.source, user.main_view.drawer.current.title) == (2, "Why?")


def test_add_is_a_click_away_and_is_first_again_on_a_blank_canvas(open_window, tmp_path):
    user = with_text(open_window("blobs"), tmp_path, POINTS)
    canvas = user.main_view.points.canvas
    user.push("Add")
    user.click(canvas.viewport(), user.on_canvas(0.6, 0.3))
    assert (user.data.rows, canvas.tool) == (4, Tool.ADD)
    user.press("Ctrl+Z", "V")
    user.menu("File", "New Points")
    user.click(canvas.viewport(), user.on_canvas(0.6, 0.3))
    assert user.data.rows == 1


def test_the_next_file_opens_with_select_again(open_window, tmp_path):
    user = with_text(open_window("blobs"), tmp_path, POINTS)
    user.push("Erase")
    with_text(user, tmp_path, POINTS)
    assert user.main_view.points.canvas.tool is Tool.SELECT


def test_a_double_click_on_an_axis_takes_back_no_edit(open_window):
    user = open_window("blobs")
    viewport, rows = user.main_view.points.canvas.viewport(), user.data.rows
    user.click(viewport, user.on_canvas(0.02, 0.98))
    QTest.mouseClick(viewport, LEFT, pos=QPoint(3, 40))
    QTest.mouseDClick(viewport, LEFT, pos=QPoint(3, 40))
    user.settle()
    assert user.data.rows == rows + 1


def paint(user, pixel):
    editor = user.main_view.patterns.editor
    user.see(editor)
    user.click(editor, editor.picture.cell(pixel).center())


def test_painting_changes_a_loaded_pattern_only_when_asked(open_window, tmp_path):
    user = with_text(open_window(), tmp_path, PATTERNS)
    before = user.session.experiment
    paint(user, 1)
    assert user.session.experiment is before
    assert user.main_view.patterns.selection.values.tolist() == [1, 1, 0, 1]
    user.follow("Change the pattern itself")
    paint(user, 2)
    assert user.data.values.tolist() == [[1, 1, 1, 1], [0, 1, 1, 0], [1, 1, 0, 0]]


def test_a_new_pattern_among_loaded_ones_is_painted_at_once(open_window, tmp_path):
    user = with_text(open_window(), tmp_path, PATTERNS)
    user.push("+ New")
    paint(user, 1)
    assert user.data.values[3].tolist() == [0, 1, 0, 0]


def test_the_wheel_gives_no_pattern_another_class(open_window, tmp_path):
    user = with_text(open_window(), tmp_path, PATTERNS)
    user.choose(user.main_view.toolbar.model, MODELS["artmap"].title)
    before, at, down = user.session.experiment, QPointF(9, 9), QPoint(0, -120)
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(user.main_view.patterns.classes, QWheelEvent(at, at, QPoint(), down, *plain))
    assert user.session.experiment is before
