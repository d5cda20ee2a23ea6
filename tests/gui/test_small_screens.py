"""The window, the lecture and the dialogs on a screen of 1024×640 with a taskbar."""

import pytest
from PySide6.QtCore import QMargins, QRect
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox

from artsim.files.examples import example
from artsim.files.experiment_file import Saved
from artsim.files.sources import Opened
from artsim.gui.app.window import Window
from artsim.gui.panels.points.tools import Tool
from artsim.gui.panels.registry import TABS
from artsim.gui.panels.toolbar.parameter_form import ParameterForm
from artsim.models import MODELS
from tests.gui.user import User

FREE = QRect(0, 0, 1024, 592)
WINDOWS_FRAME = QMargins(1, 31, 1, 1)
SIZE = 1016, 548


@pytest.fixture
def small_screen(monkeypatch):
    def shrink():
        monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(FREE))
        monkeypatch.setattr(QScreen, "availableSize", lambda _: FREE.size())

    return shrink


def fits(widget):
    return FREE.contains(QRect(FREE.topLeft(), widget.size().grownBy(WINDOWS_FRAME)))


def is_on_screen(window):
    return FREE.contains(window.geometry().marginsAdded(WINDOWS_FRAME))


def start(qtbot):
    window = Window(Opened(Saved(example("letters"))))
    window.show()
    user = User(qtbot, window)
    user.activate()
    user.settle()
    return user


def test_the_first_window_fits_and_so_does_a_second(open_window, small_screen, qtbot):
    small_screen()
    user = start(qtbot)
    assert fits(user.window)
    user.menu("File", "New Window")
    assert is_on_screen(Window.opened[-1])


def test_a_window_that_was_left_on_a_larger_screen_fits(open_window, small_screen, qtbot):
    large = open_window("letters", (1900, 1000)).window
    large.move(600, 300)
    large.close()
    small_screen()
    assert is_on_screen(start(qtbot).window)


def test_the_window_fits_again_after_a_lecture(open_window):
    user = open_window("letters", SIZE)
    user.menu("Teach", "Lecture Mode")
    user.menu("Teach", "Lecture Mode")
    assert fits(user.window)


@pytest.mark.parametrize(
    "path", [("Help", "Keys"), ("Help", "Glossary"), ("File", "Open…"), ("File", "Generate Points")]
)
def test_a_dialog_fits(open_window, small_screen, path):
    small_screen()
    user = open_window("letters", SIZE)
    user.menu(*path)
    assert fits(user.dialog)
    user.dialog.reject()


def test_every_models_parameters_are_on_the_screen(open_window, small_screen):
    small_screen()
    user = open_window("letters", SIZE)
    for kind in MODELS.values():
        user.session.open(example("slides").with_model(kind), user.session.bookmark)
        user.settle()
        user.menu("Edit", "Model Parameters")
        form = QApplication.activePopupWidget()
        assert isinstance(form, ParameterForm)
        assert FREE.contains(form.geometry()), kind.title
        form.close()


@pytest.mark.parametrize("name", ["letters", "blobs", "iris", "circle", "cones"])
def test_no_control_is_cut_or_covered_with_the_map_and_any_tab(open_window, name):
    user = open_window(name, SIZE)
    main_view = user.main_view
    user.push("Show map")
    main_view.map.wanted.setValue(3)
    for tab in (None, *TABS):
        main_view.drawer.open(tab)
        QApplication.processEvents()
        QApplication.processEvents()
        assert user.window.size().toTuple() == SIZE
        controls = [
            each
            for kind in (QAbstractButton, QComboBox, QAbstractSpinBox)
            for each in main_view.findChildren(kind)
            if each.isVisible()
        ]
        places = [QRect(each.mapTo(main_view, each.rect().topLeft()), each.size()) for each in controls]
        for k, (each, place) in enumerate(zip(controls, places, strict=True)):
            what = tab, each.accessibleName() or each.toolTip()
            assert each.visibleRegion().boundingRect() == each.rect(), what
            assert not any(place.intersects(other) for other in places[:k]), what
            if isinstance(each, QAbstractButton) and each.minimumWidth() != each.maximumWidth():
                assert each.width() >= each.minimumSizeHint().width(), what


def test_tabs_that_do_not_fit_are_in_a_menu(open_window):
    user = open_window("cones", SIZE)
    user.push("More")
    menu = QApplication.activePopupWidget()
    assert menu.actions()[-1].text() == "Matches"
    menu.actions()[-1].trigger()
    menu.close()
    user.push("Matches")
    assert user.main_view.drawer.current is None


def test_a_narrow_canvas_lists_its_tools(open_window):
    user = open_window("circle", SIZE)
    user.choose(user.main_view.points.tools.list, "Erase tool")
    assert user.main_view.points.canvas.tool is Tool.ERASE
    user.press("B")
    assert user.main_view.points.tools.list.currentText() == "Probe tool"
