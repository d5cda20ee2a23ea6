import numpy as np
import pytest
from PySide6.QtWidgets import QLabel

from artsim.gui.painting.theme import LIGHT
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from tests.gui.user import RIGHT


def cell(user, i):
    editor = user.main_view.patterns.editor
    editor.repaint()
    return editor.picture.cell(i).center()


def blank_sheet(user, height, width):
    user.menu("File", "New Patterns")
    user.dialog.fields["Height"].setValue(height)
    user.dialog.fields["Width"].setValue(width)
    user.answer("Create")


def names(user):
    return "".join(user.data.row_name(row) for row in user.session.experiment.order)


def test_drawing_with_the_mouse(open_window):
    user = open_window()
    blank_sheet(user, 3, 4)
    editor = user.main_view.patterns.editor
    assert not user.main_view.toolbar.play.isEnabled()
    user.drag(editor, cell(user, 0), cell(user, 3))  # in one leap, which must leave no gaps
    user.click(editor, cell(user, 4))
    user.drag(editor, cell(user, 2), cell(user, 6), button=RIGHT)
    drawn = [1, 1, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0]
    assert user.data.values.tolist() == [drawn]
    assert [user.colour_at(editor, cell(user, i)) == LIGHT.ink for i in range(12)] == drawn
    user.press("End")
    assert user.frame.model.top_down(user.frame.network.weights).tolist() == [drawn]
    user.press("Ctrl+Z", times=2)
    assert user.data.values.tolist() == [[1] * 4 + [0] * 8]


def test_an_all_ones_pattern_is_drawn_in_ink(open_window):
    user = open_window(Experiment.of(Dataset.of(np.ones((1, 6)), grid=(2, 3))))
    assert user.colour_at(user.main_view.patterns.editor, cell(user, 5)) == LIGHT.ink


@pytest.mark.parametrize("side", [1, 64])
def test_the_smallest_and_the_largest_grid(open_window, side):
    user = open_window()
    blank_sheet(user, side, side)
    user.click(user.main_view.patterns.editor, cell(user, side * side - 1))
    assert np.flatnonzero(user.data.values).tolist() == [side * side - 1]


def test_drawing_with_the_keys(open_window):
    user = open_window("slides")
    user.main_view.patterns.editor.setFocus()
    user.press("Right", "Right", "Return")
    assert user.data.values[0].tolist() == [1, 1, 1, 0, 0, 0, 1]
    assert user.frame.index == -1
    user.press("PgDown")
    assert user.frame.index == 0


def test_every_edit_can_be_undone(open_window):
    user = open_window()
    panel, original = user.main_view.patterns, user.session.experiment
    user.click(panel.thumbnails, panel.thumbnails.card(1).center())
    user.push("Invert")
    assert np.array_equal(user.data.values[1], 1 - original.data.values[1])
    user.push("Noise")
    assert (user.data.values[1] == original.data.values[1]).sum() == 2
    user.type(panel.name, "e")
    user.press("Ctrl+D")
    assert names(user) == "TeeFHOCBPILUA"
    user.drag(panel.thumbnails, panel.thumbnails.card(0).center(), panel.thumbnails.card(4).center())
    assert names(user) == "eeFHTOCBPILUA"
    user.press("Del")
    assert names(user) == "eeFHOCBPILUA"
    user.push("Shuffle")
    assert sorted(names(user)) == sorted("eeFHOCBPILUA")
    user.press("Ctrl+Z", times=7)
    assert user.session.experiment is original
    assert not user.window.isWindowModified()


def test_a_blank_pattern_is_skipped_and_the_screen_says_why(open_window):
    user = open_window("slides")
    user.push("+ New")
    user.press("Ctrl+Right")
    assert user.narration == "Pattern 6 has no pixels on, so there is nothing to match. Skipped."


def test_a_probe_learns_nothing_and_present_now_learns(open_window):
    user = open_window("slides")
    user.press("End")
    user.push("Try…")
    user.push("Clear")
    user.click(user.main_view.patterns.editor, cell(user, 2))
    user.push("Probe")
    user.watch()
    assert user.narration.startswith("No category fits.")
    assert user.frame.network.count == 3
    user.push("Present")
    user.watch()
    assert user.narration.startswith("New category 4 learns “sketch”")
    assert user.data.rows == 5


def test_users_text_is_never_markup(open_window):
    data = Dataset.of([[1, 0]], "<i>a&b</i>", row_names=["<b>x</b>"])
    user = open_window(Experiment.of(data))
    user.press("Right")
    assert user.narration.startswith("“<b>x</b>” enters F0")
    assert not any("<b>x</b>" in label.text() for label in user.window.findChildren(QLabel))


def test_grids_work_with_fuzzy_art(open_window):
    user = open_window()
    user.choose(user.main_view.toolbar.model, "Fuzzy ART")
    user.press("Shift+Right")
    letter = user.data.values[0].tolist()
    assert user.frame.model.top_down(user.frame.network.weights).tolist() == [
        letter + [1 - bit for bit in letter]
    ]


def test_tagging_patterns_for_a_teacher(open_window):
    user = open_window("slides")
    user.choose(user.main_view.toolbar.model, "ARTMAP")
    assert "no pattern has a class yet" in user.narration
    panel = user.main_view.patterns
    for place, name in ((0, "A"), (1, "B")):
        user.click(panel.thumbnails, panel.thumbnails.card(place).center())
        user.choose(panel.classes, name)
    assert [user.data.class_name(row) for row in range(3)] == ["A", "B", ""]
    user.main_view.player.go_to(2)
    assert user.narration.endswith("The network's answer is “B”.")


def test_names_are_offered_as_classes_to_a_teacher(open_window):
    user = open_window("letters")
    user.choose(user.main_view.toolbar.model, "ARTMAP")
    assert user.main_view.patterns.classes.currentText() == "No class"
    assert "Press Play" not in user.narration
    user.follow("Use their names as classes")
    assert [user.data.class_name(row) for row in range(12)] == list("TEFHOCBPILUA")
    user.press("Ctrl+Z")
    assert not user.data.class_names
