"""File → Export and Edit → Copy Picture."""

import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QProgressDialog

from artsim.files.export_formats import PICTURES
from artsim.gui.features.export.spec import ExportSpec
from artsim.gui.features.export.stills import write_picture
from artsim.gui.panels.debugger.compare import CompareTab
from artsim.gui.panels.debugger.results import ResultsTab
from artsim.gui.panels.debugger.story import StoryTab
from artsim.gui.widgets.panel import Panel
from tests.gui.exporting import export
from tests.gui.user import pixels


def ask(user, entry, path, panel=None, **numbers):
    user.menu("File", "Export", entry)
    fields = user.dialog.fields
    if panel:
        user.choose(fields["Panel"], panel)
    for name, number in numbers.items():
        fields[name.replace("_", " ")].setValue(number)
    user.answer("Export…")
    user.name_file(path)


def wait_for(user, words):
    user.qtbot.waitUntil(lambda: words in user.narration, timeout=60_000)


def turn_letters(user):
    user.session.change_view(dark=True)
    user.main_view.weights.mode.buttons["Matrix"].click()
    user.main_view.toolbar.map.click()
    user.main_view.drawer.open(StoryTab)
    user.main_view.drawer.current.part.buttons["Members"].click()
    user.main_view.patterns.selection.select(9)
    user.session.pin(1)


def turn_iris(user):
    user.choose(user.main_view.points.axes.across, "petal width (cm)")
    user.main_view.points.territories.click()
    user.settle()
    user.main_view.points.canvas.zoom_by(2, QPointF(120, 200))


def turn_circle(user):
    user.main_view.drawer.open(ResultsTab)
    user.main_view.drawer.current.part.buttons["Confusion"].click()


def turn_blobs(user):
    user.main_view.drawer.open(CompareTab)
    user.type(user.main_view.drawer.current.value, "0.6")


@pytest.mark.parametrize(
    ("name", "turn"),
    [("letters", turn_letters), ("iris", turn_iris), ("circle", turn_circle), ("blobs", turn_blobs)],
)
def test_a_picture_shows_what_is_on_screen(name, turn, open_window, tmp_path):
    user = open_window(name)
    user.main_view.player.go_to(7, 3)
    turn(user)
    user.main_view.setFocus()
    for _ in range(2):  # painting asks for the territories
        user.settle()
        screen = user.see(user.main_view)
    ask(user, "Picture", tmp_path / "out.png", Width=screen.width(), Height=screen.height())
    wait_for(user, "Wrote out.png.")
    assert (pixels(QImage(tmp_path / "out.png")) != pixels(screen)).mean() < 0.001


def test_a_panel_is_offered_at_twice_its_size(open_window, tmp_path):
    user = open_window()
    ask(user, "Picture", tmp_path / "out.png", "Weights")
    wait_for(user, "Wrote out.png.")
    assert QImage(tmp_path / "out.png").size() == user.main_view.weights.size() * 2


def test_copy_picture_fills_the_clipboard(open_window):
    user = open_window()
    user.menu("Edit", "Copy Picture", "Circuit")
    wait_for(user, "Copied")
    assert QApplication.clipboard().image().size() == user.main_view.circuit.size() * 2
    QApplication.clipboard().clear()


def test_a_video_shows_the_chosen_presentations_and_leaves_the_window_where_it_was(open_window, tmp_path):
    user = open_window("slides")
    frame, path = user.frame, tmp_path / "out.gif"
    ask(user, "Video", path, "Weights", Width=200, Height=240, From_presentation=4, To_presentation=4)
    wait_for(user, "Wrote out.gif.")
    with Image.open(path) as gif:
        assert gif.size == (200, 240)
        assert sum(each.info["duration"] for each in ImageSequence.Iterator(gif)) == 4300
    assert user.frame is frame


@pytest.mark.parametrize("way", ["cancel", "close"])
def test_a_video_can_be_stopped_and_the_window_works_meanwhile(way, open_window, tmp_path):
    user = open_window("blobs")
    ask(user, "Video", tmp_path / "out.mp4", To_presentation=200)
    user.qtbot.waitUntil(lambda: isinstance(user.dialog, QProgressDialog), timeout=60_000)
    user.activate()
    user.press("End")
    assert user.frame.done == len(user.frame.run)
    if way == "cancel":
        user.answer("Cancel")
        assert "cancelled" in user.narration
    else:
        user.window.close_without_asking()
    assert not list(tmp_path.iterdir())


def test_a_picture_that_cannot_be_written_is_told(open_window, tmp_path):
    user = open_window("slides")
    ask(user, "Picture", tmp_path / "missing" / "out.svg")
    wait_for(user, "Cannot write")


def test_the_solution_and_the_sheet_are_written(open_window, tmp_path):
    user = open_window("slides")
    for entry, name in (("Report", "solution.md"), ("Exercise Sheet", "sheet.md")):
        export(user, entry)
        user.name_file(tmp_path / name)
        wait_for(user, f"Wrote {name}.")
    solution, sheet = ((tmp_path / name).read_text("utf-8") for name in ("solution.md", "sheet.md"))
    assert "Answers" in sheet
    assert "Answers" not in solution


@pytest.mark.parametrize("ending", PICTURES)
def test_the_window_gets_its_turn_between_the_panels_of_a_picture(open_window, tmp_path, monkeypatch, ending):
    user, painted, paint = open_window("slides"), [], Panel.paintEvent

    def recorded(panel, event):
        painted.append(panel.accessibleName())
        paint(panel, event)

    monkeypatch.setattr(Panel, "paintEvent", recorded)
    vigilance_changes = []
    for _ in write_picture(user.frame, ExportSpec((1280, 720)), tmp_path / f"out{ending}"):
        vigilance_changes.append(set(painted))
        painted.clear()
    last = next(turn for turn in reversed([*vigilance_changes, painted]) if "Circuit" in turn)
    assert "Top-down weights" not in last
