"""The view state holds all that the screen shows, and an export draws it the same."""

import dataclasses
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pydantic import TypeAdapter
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QScrollBar,
    QWidget,
)

from artsim.files.lessons import PANEL_NAMES
from artsim.gui.features.export.spec import ExportSpec
from artsim.gui.features.export.stills import render_image
from artsim.gui.panels.registry import PANELS, TABS
from artsim.gui.state.steps import finish
from artsim.gui.state.view_state import ViewState
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.navigation import Bookmark
from tests.gui.test_lecture import lecture
from tests.gui.user import pixels

JSON = TypeAdapter(ViewState)


def scroll_down(panel):
    panel.repaint()
    panel.bar.setValue(panel.bar.maximum())
    assert panel.bar.value()


def patterns(user):
    user.window.choose_theme("dark")
    user.press(".", "Ctrl+2", "Alt+4")
    weights = user.main_view.weights.top_down
    at, control = QPointF(50, 50), Qt.KeyboardModifier.ControlModifier
    wheel = QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, control, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(weights, QWheelEvent(at, at, *wheel))
    user.session.pin(1)
    user.type(user.main_view.drawer.current.number, "3")
    user.push("Members")
    user.main_view.patterns.selection.select(9)
    user.push("Try…")
    user.push("Invert")


def scrolled(user):
    user.press("]", times=30)
    user.press("End", "Shift+Left", "Left", "Left", "Alt+3")
    scroll_down(user.main_view.weights.bottom_up)


def points(user):
    user.choose(user.main_view.points.axes.across, "petal width (cm)")
    user.press("R", "B", "+", "M", "Alt+5")
    user.main_view.points.canvas.pan_by(QPointF(30, -20))
    user.choose(user.main_view.map.measure, user.main_view.map.measure.itemText(1))
    user.type(user.main_view.drawer.current.category, "2")
    user.type(user.main_view.drawer.current.margin, "0.1")


def ranges(user):
    user.press("M", "Alt+6")
    user.type(user.main_view.map.wanted, "8")
    user.follow_link(user.main_view.map.chips, "More of the")
    tab = user.main_view.drawer.current
    user.choose(tab.aspect, "model")
    user.choose(tab.model, tab.model.itemText(1))


def errors(user):
    user.press("Alt+2")
    user.push("Errors")
    table = user.main_view.drawer.current.errors
    table.selectRow(table.rows.count - 2)
    scroll_down(table)
    user.choose(user.main_view.points.classes, "No class")


def components(user):
    user.choose(user.main_view.toolbar.model, "Fuzzy ART")
    user.press("End", "V")
    user.follow_link(user.main_view.points.legend, "Plot the first two")
    user.click(user.main_view.points.colours.segments.buttons["class"])
    user.drag(user.main_view.points.canvas.viewport(), user.on_canvas(0, 0), user.on_canvas(0.6, 0.6))


def noise(user):
    user.push("Test")
    tab = user.main_view.drawer.current
    user.type(tab.settings.vigilances, "0.5 0.9")
    user.follow_link(tab.chart, "10% flipped")


def matches(user):
    user.push("Matches")
    user.push("Run", user.main_view.drawer.current)
    user.session.edit("Change Vigilance", lambda old: old.with_vigilance(0.8))
    user.settle()
    header = user.main_view.drawer.current.alarms.horizontalHeader()
    user.click(header.viewport(), QPointF(header.sectionPosition(1) + 20, 6))


def typed(user):
    user.menu("Edit", "Starting Weights")
    user.push("Show decimals")
    user.push("Table")
    user.push("Test", user.main_view.data)
    QTest.keyClicks(user.main_view.data.typed.table, "s 110")


def sweeps(user):
    user.choose(user.main_view.toolbar.model, "ART2")
    user.push("Show numbers")


def table_of_categories(user):
    rows = np.random.default_rng(0).random((60, 9)).round(2)
    user.session.open(Experiment.of(Dataset.of(np.vstack([rows, rows[:20]])), rho=0.95), Bookmark())
    user.press("End")
    user.push("Categories")
    table = user.main_view.shown_panel("categories").table_view.table
    table.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Right", times=8)
    user.press("S")
    user.session.pin(50)


def members(user):
    user.press("End")
    user.main_view.shown_panel("categories").cards.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Return")


def all_candidates(user):
    user.press("]", times=15)
    user.main_view.player.show_search(100)
    user.settle()
    table = user.main_view.drawer.current.table
    table.rows.row(table.rows.count - 1).action()


def vote(user):
    user.push("Order")
    user.type(user.main_view.drawer.current.voters, "3")


def working(user):
    user.menu("Run", "Check My Working")
    user.main_view.player.go_to(2, 0)
    user.settle()
    QTest.keyClicks(QApplication.focusWidget(), "9")
    user.press("Return")


def question(user):
    user.press("Q")
    while not user.main_view.guide.quiz.question:
        user.press("Right")


def answer_in_a_lecture(user):
    lecture(user)
    question(user)
    user.main_view.guide.quiz.answer(1)


def sketch_in_a_lecture(user):
    screen = lecture(user)
    user.press("Tab")
    user.push("Draw")
    screen.controls.hide()
    user.click(screen.parts["sketch"].editor, QPointF(20, 20))


def map_in_a_lecture(user):
    user.choose(lecture(user).controls.views, "Map")


def demo(name):
    def turn_to(user):
        user.menu("Teach", "1 ")
        guide = user.main_view.guide
        step = dataclasses.replace(guide.step, focus=name)
        guide.begin(dataclasses.replace(guide.lesson, steps=(step,)))
        user.settle()

    return turn_to


def digit(user):
    demo("digits")(user)
    user.push("Next Example")
    pad = user.main_view.demo.pad.rect
    user.drag(
        user.main_view.demo,
        *(at * user.main_view.demo.enlargement for at in (pad.center(), pad.bottomRight())),
    )


def signature(user):
    demo("signature")(user)
    panel = user.main_view.demo
    user.see(panel)
    for pad in (panel.signed.rect, panel.forged.rect):
        user.drag(panel, *(at * panel.enlargement for at in (pad.center(), pad.bottomRight())))


def faces(user):
    demo("faces")(user)
    folder = Path(os.environ["XDG_STATE_HOME"]) / "faces"
    folder.mkdir(parents=True, exist_ok=True)
    for k, name in enumerate(("a1", "a2", "b1", "b2")):
        Image.linear_gradient("L").rotate(40 * k).save(folder / f"{name}.png")
    user.main_view.demo.own.open(folder)


def photo(user):
    demo("compression")(user)
    user.main_view.demo.own.open(Path(__file__).parents[2] / "docs" / "images" / "points.png")


def lesson_in_a_lecture(user):
    lecture(user)
    user.menu("Teach", "2 ")
    user.press("PgDown")


# Each case: an example, what the user does, and the fields that it must have changed.
CASES = {
    "patterns": (
        "letters",
        patterns,
        "dark speed tab weights_mode row_heights pinned story_category story_part selected_row sketch",
    ),
    "scrolled": ("blobs", scrolled, "scroll"),
    "points": (
        "iris",
        points,
        "axes territories tool canvas_range shows_map map_measure break_on break_category break_margin",
    ),
    "ranges": ("blobs", ranges, "map_categories map_first_range compare_aspect compare_value compare_model"),
    "errors": ("circle", errors, "accuracy_part class_name table_selections scroll"),
    "components": ("iris", components, "components colours_by_class selected_points"),
    "noise": ("letters", noise, "test_conditions test_outcome"),
    "matches": ("iris", matches, "matches_part sorts_alarms"),
    "typed": ("slides", typed, "data_mode table_part typed_line weights_form edits_weights"),
    "sweeps": ("iris", sweeps, "shows_sweeps"),
    "table of categories": (
        "blobs",
        table_of_categories,
        "centre holds_centre category_sort first_feature shows_singletons",
    ),
    "members": ("letters", members, "shows_members"),
    "all candidates": ("blobs", all_candidates, "shows_all_candidates"),
    "vote": ("iris", vote, "voters"),
    "working": ("slides", working, "checks_working answers"),
    "question": ("slides", question, "quiz"),
    "answer in a lecture": ("letters", answer_in_a_lecture, "lecture zoom quiz"),
    "sketch in a lecture": ("letters", sketch_in_a_lecture, "shows_sketchpad lecture_sketch"),
    "map in a lecture": ("iris", map_in_a_lecture, "lecture"),
    "lesson in a lecture": ("letters", lesson_in_a_lecture, "lesson"),
    "race": ("letters", demo("forgetting"), "demo lesson"),
    "digit": ("letters", digit, "digit_strokes digit_example"),
    "signature": ("letters", signature, "signature_strokes forgery_strokes"),
    "faces": ("letters", faces, "face_folder"),
    "photo": ("letters", photo, "photo"),
}


def test_every_field_has_a_case():
    covered = {name for _, _, fields in CASES.values() for name in fields.split()}
    covered.add("is_figure")  # only an export sets it
    assert covered == {field.name for field in dataclasses.fields(ViewState)}


@pytest.mark.parametrize("case", CASES)
def test_the_frame_and_the_view_state_as_json_give_the_pixels_of_the_screen(open_window, case):
    example, act, fields = CASES[case]
    user = open_window(example)
    user.main_view.player.go_to(3, 3)
    before = user.session.view
    act(user)
    page = user.window.centralWidget()
    (user.window.lecture if user.session.view.lecture else user.main_view).setFocus()
    user.session.tell("")
    for _ in range(3):  # painting starts some of the work
        user.settle()
        screen = user.window.grab(page.geometry()).toImage()
    view = JSON.validate_json(JSON.dump_json(user.session.view))
    assert [name for name in fields.split() if getattr(view, name) == getattr(before, name)] == []
    spec = ExportSpec(size := screen.size().toTuple(), view=view, size_on_screen=size)
    picture = finish(render_image(user.frame, spec))
    assert (pixels(picture) != pixels(screen)).sum() == 0


def operate(control):
    """Give it another value, as the user would. False if it has none."""
    if isinstance(control, QAbstractButton) and control.isCheckable() and not control.isChecked():
        control.click()
    elif isinstance(control, QComboBox) and control.count() > 1:
        control.setCurrentIndex(index := int(control.currentIndex() == 0))
        control.activated.emit(index)
    elif isinstance(control, QAbstractSpinBox) and control.minimum() < control.maximum():
        control.stepBy(1 if control.value() < control.maximum() else -1)
    elif isinstance(control, QScrollBar) and control.maximum():
        control.setValue(0 if control.value() else control.maximum())
    else:
        return False
    return True


@pytest.mark.parametrize("example", ["letters", "circle"])
def test_no_control_keeps_a_setting_to_itself(open_window, example):
    """A new control fails here until it changes the view state or the experiment."""
    user = open_window(example)
    session, operated = user.session, []
    user.main_view.player.go_to(9)
    user.press("M")
    panels = [user.main_view.toolbar.speed, user.main_view.data, user.main_view.map, user.main_view.weights]
    tabs = [tab for tab in TABS if tab.suits(user.frame.model)]
    for part in (*panels, *tabs):
        if part in tabs:
            user.main_view.drawer.open(part)
        panel = user.main_view.drawer.current if part in tabs else part
        for control in (panel, *panel.findChildren(QWidget)):
            view, experiment = session.view, session.experiment
            if control.isVisible() and operate(control):
                operated.append(control)
                assert session.view != view or session.experiment is not experiment, control.accessibleName()
                if session.experiment is not experiment:
                    session.history.undo()
                QApplication.processEvents()
    assert len(operated) > 10


def test_a_lesson_can_only_name_panels_that_exist():
    assert set(PANEL_NAMES) - set(PANELS) == {"all"}
