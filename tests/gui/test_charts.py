import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from artsim.gui.painting.images import blank_image
from artsim.gui.painting.lettering import text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.theme import DARK
from artsim.gui.widgets.chart import Axis, Chart
from tests.gui.exporting import export_picture
from tests.gui.test_export_pictures import step, words
from tests.gui.user import count, pixels


@pytest.mark.parametrize(
    ("name", "view", "labels"),
    [
        ("slides", "map", ["vigilance", "ρ", "categories", "0.25"]),
        ("circle", "accuracy", ["presentations", "accuracy", "100%", "200"]),
    ],
)
def test_an_exported_chart_has_its_ticks_and_titles(name, view, labels, tmp_path):
    export_picture(step(name), tmp_path / "chart.svg", (1280, 720), view)
    assert [label for label in labels if label not in words(tmp_path / "chart.svg")] == []


def test_an_exported_axis_title_is_as_small_as_its_ticks(tmp_path):
    export_picture(step("slides"), tmp_path / "chart.svg", (840, 600), "map")
    texts = ElementTree.parse(tmp_path / "chart.svg").findall(".//{*}text")
    sizes = {text.text.strip(): text.get("font-size") for text in texts}
    assert sizes["vigilance"] == sizes["categories"] == sizes["0.25"] == "11"


def test_a_wide_last_label_stays_within_its_axis(qapp):
    image = blank_image(400, 100)
    with QPainter(image) as painter:
        across = Axis("", 0, 1, ((1, "1,000,000"),))
        Chart(QRectF(50, 0, 300, 60), across, Axis("", 0, 1)).paint(Pen(painter, DARK), left=0)
    columns = np.flatnonzero(pixels(image)[66:].any(axis=0))
    assert columns[-1] <= 350
    assert columns[-1] - columns[0] == pytest.approx(text_width("1,000,000", 11), abs=4)


def test_the_axes_follow_the_theme(open_window):
    user = open_window("slides")
    user.press("M")
    chart = user.main_view.map.chart
    assert count(user.see(chart), DARK.idle_wire) == 0
    user.session.change_view(dark=True)
    assert count(user.see(chart), DARK.idle_wire) > chart.plot.width()


def test_a_drag_along_the_learning_curve_moves_through_the_run(open_window):
    user = open_window("circle")
    user.push("Test")
    curve = user.main_view.drawer.current.curve
    plot = curve.charts[0].plot
    user.drag(curve, plot.topLeft() + QPointF(5, 5), plot.center())
    assert user.frame.index / len(user.frame.run) == pytest.approx(0.5, abs=0.01)


def test_the_first_screen_opens_without_pyqtgraph(home):
    program = """
import sys
from xml.etree import ElementTree
from artsim.files.examples import example
from artsim.files.experiment_file import Saved
from artsim.files.sources import Opened
from artsim.gui.app.application import application
from artsim.gui.app.window import Window
application(offscreen=True)
window = Window(Opened(Saved(example("letters"))))
window.show()
window.grab()
window.close_without_asking()
assert "pyqtgraph" not in sys.modules
assert "colorama.winterm" in sys.modules  # or a worker and the first chart may import it at once
"""
    subprocess.run([sys.executable, "-c", program], check=True)
