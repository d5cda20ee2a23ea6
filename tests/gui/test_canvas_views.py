"""Selecting rows, colouring by class, principal components, many points, two vigilances and figures."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.decomposition import PCA

from artsim.analysis.components import principal_components
from artsim.analysis.joins import joined_through
from artsim.gui.painting.theme import LIGHT
from artsim.gui.panels.points.hulls import hulls
from artsim.gui.panels.points.tools import Tool
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.navigation import frame_at
from artsim.sim.numbering import Numbering
from artsim.sim.training import compute
from tests.gui.exporting import export_picture
from tests.gui.test_export_pictures import words
from tests.gui.user import LEFT, count, pixels

BIRDS = Dataset.of(
    [(30, 10, 3000), (32, 11, 3100), (50, 20, 6000), (48, 19, 5800), (49, 12, 5000)],
    feature_names=("bill_length_mm", "bill_depth_mm", "body_mass_g"),
    class_names=("small", "large"),
    classes=(0, 0, 1, 1, 1),
    numbering=Numbering.counting(5),
)
# The worked example of the model's page.
CHAIN = Dataset.of([(0.1, 0.1), (0.2, 0.15), (0.4, 0.2), (0.9, 0.8), (0.6, 0.3), (0.45, 0.25)])
DUAL = Experiment.of(CHAIN, MODELS["dual-vigilance"], rho=0.9, rho_low=0.78)


def at_the_end(open_window, experiment=None):
    user = open_window(experiment or Experiment.of(BIRDS, rho=0.8))
    user.press("End")
    return user, user.main_view.points, user.main_view.points.canvas.viewport()


def place_of(user, row):
    plane = user.main_view.points.canvas.plane()
    return QPointF(*plane.from_data(user.frame.experiment, user.data.values[row], -1))


def test_a_drag_selects_rows_to_copy_export_and_delete(open_window, tmp_path):
    user, panel, canvas = at_the_end(open_window)
    user.drag(canvas, user.on_canvas(0.8, 0.8), user.on_canvas(0.9, 0.9), user.on_canvas(1.02, 1.02))
    assert panel.selection.count.text() == "2 rows selected"
    assert user.colour_at(canvas, place_of(user, 3)) == LIGHT.category(1)
    assert user.colour_at(canvas, place_of(user, 4)) != LIGHT.category(2)
    user.push("Copy", panel)
    _, *lines = QApplication.clipboard().text().splitlines()
    assert ["6000" in lines[0], "5800" in lines[1], len(lines)] == [True, True, 2]
    user.push("Export…", panel)
    user.name_file(tmp_path / "rows.csv")
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == 3
    user.press("Del")
    assert (user.data.row_numbers.tolist(), panel.selection.isVisible()) == ([1, 2, 5], False)
    user.follow("Undo")
    assert (user.data.rows, user.session.view.selected_points) == (5, ())


def test_shift_adds_other_axes_keep_and_a_click_clears_the_selection(open_window):
    user, panel, canvas = at_the_end(open_window)
    user.drag(canvas, user.on_canvas(0.3, 0.3), user.on_canvas(-0.02, -0.02))
    shift = Qt.KeyboardModifier.ShiftModifier
    QTest.mousePress(canvas, LEFT, shift, user.on_canvas(0.8, 0.4).toPoint())
    QTest.mouseMove(canvas, user.on_canvas(1.02, 0).toPoint())
    QTest.mouseRelease(canvas, LEFT, shift, user.on_canvas(1.02, 0).toPoint())
    user.choose(panel.axes.up, "body mass (g)")
    assert user.session.view.selected_points == (0, 1, 4)
    user.click(canvas, user.on_canvas(0.3, 0.8))
    assert user.session.view.selected_points == ()
    user.press("Del")
    assert user.data.rows == 5


def test_colour_by_class_gives_the_largest_class_the_first_brown(open_window):
    user, panel, canvas = at_the_end(open_window)
    user.push("class", panel)
    colours = [user.colour_at(canvas, place_of(user, row)) for row in (0, 3)]
    assert colours == [LIGHT.classes[1], LIGHT.classes[0]]
    assert {"large", "small"} <= set(user.texts_on(panel.legend))
    user.push("category", panel)
    assert user.colour_at(canvas, place_of(user, 0)) == LIGHT.category(0)


@pytest.mark.parametrize("shape", [(200, 6), (20, 150)])
def test_the_components_are_those_of_scikit_learn(shape):
    rng = np.random.default_rng(0)
    data = Dataset.of(rng.normal(size=shape) @ rng.normal(size=(shape[1], shape[1])))
    a = data.scale.apply(data.values)
    reference = PCA(3, svd_solver="full").fit(a)
    found = principal_components(data, data.scale)
    assert [each.share for each in found] == pytest.approx(reference.explained_variance_ratio_)
    assert np.abs([each.of(a) for each in found]) == pytest.approx(np.abs(reference.transform(a).T))


def test_components_end_the_lists_and_turn_adding_off(open_window):
    user, panel, canvas = at_the_end(open_window)
    items = [panel.axes.across.itemText(k) for k in range(panel.axes.across.count())]
    assert items[:3] == ["bill length (mm)", "bill depth (mm)", "body mass (g)"]
    assert [item[:3] for item in items[3:]] == ["PC1", "PC2", "PC3"]
    user.push("Add")
    user.choose(panel.axes.across, items[3])
    user.press("S")
    assert panel.canvas.tool is Tool.SELECT
    user.choose(panel.axes.up, items[3])
    assert (panel.axes.across.currentText(), panel.axes.up.currentText()) == (items[1], items[3])
    assert sorted(user.session.axes) == [0, 1]
    user.choose(panel.axes.across, items[4])
    assert user.colour_at(canvas, place_of(user, 3)) == LIGHT.category(1)
    user.press("B")
    user.click(canvas, user.on_canvas(0.3, 0.5))
    assert not user.frame.probed
    user.click(canvas, place_of(user, 3))
    assert user.frame.presentation.values.tolist() == [48, 19, 5800]


def test_the_hint_leads_to_the_components(open_window):
    user, panel, _ = at_the_end(open_window)
    user.follow_link(panel.legend, "Plot the first two")
    assert (panel.axes.across.currentText()[:3], panel.axes.up.currentText()[:3]) == ("PC1", "PC2")


def test_identical_rows_can_be_shown_on_components(open_window):
    user, _, canvas = at_the_end(open_window, Experiment.of(Dataset.of(np.full((3, 4), 7.0))))
    user.session.change_view(components=(0, 1))
    assert user.colour_at(canvas, place_of(user, 0)) == LIGHT.category(0)


def test_a_hull_goes_through_the_outermost_members():
    points = np.array([(0, 0), (1, 0), (0.5, 0.4), (1, 1), (0, 1), (5, 5)]).T
    found = hulls(points, np.array([0, 0, 0, 0, 0, 1]), [0, 1, 2])
    assert sorted(found[0].tolist()) == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert (found[1].tolist(), 2 in found) == ([[5, 5]], False)


def test_thousands_of_points_are_smooth_and_their_categories_have_colours_and_numbers(open_window):
    centres = np.stack(np.meshgrid(*[np.linspace(0.1, 0.9, 4)] * 2), -1).reshape(16, 2)
    points = np.tile(centres, (300, 1)) + np.random.default_rng(0).uniform(-0.04, 0.04, (4800, 2))
    user, _, canvas = at_the_end(open_window, Experiment.of(Dataset.of(points), rho=0.91))
    image = user.see(canvas)
    colours = {LIGHT.category(j).rgba() for j in range(16)}
    assert (user.frame.network.count, len(colours)) == (16, 16)
    assert all(count(image, LIGHT.category(j)) > 100 for j in range(16))
    assert len(np.unique(pixels(image))) > 16 * 12  # the dots' edges are blended
    badges = [area for area in user.main_view.points.canvas.hit_areas if area.rect.height() < 20]
    assert sorted(area.hit_at(QPointF()).focus.category for area in badges) == list(range(16))


def test_each_join_is_found_and_drawn_in_its_clusters_colour(open_window):
    assert joined_through(compute(DUAL), 150) == {1: 0, 3: 1}
    user, _, canvas = at_the_end(open_window, DUAL)
    user.see(canvas)
    user.settle()
    assert user.colour_at(canvas, place_of(user, 4)) == LIGHT.category(0)
    assert user.colour_at(canvas, place_of(user, 3)) == LIGHT.category(1)
    assert user.colour_at(canvas, user.on_canvas(0.52, 0.266)).lightness() < 200


def test_two_vigilances_give_two_nested_regions(open_window):
    user = open_window(DUAL)
    user.main_view.player.go_to(2, 3)
    user.settle()
    canvas = user.main_view.points.canvas.viewport()
    # The box reaches 0.05 at the upper vigilance and 0.29 at the lower.
    shades = [user.colour_at(canvas, user.on_canvas(0.12, y)).lightness() for y in (0.175, 0.38, 0.5)]
    assert shades[0] < shades[1] < shades[2] == 255


def test_a_figure_has_titles_and_a_legend_but_no_hints(tmp_path):
    run = compute(Experiment.of(BIRDS, rho=0.8))
    export_picture(frame_at(run, len(run)), tmp_path / "a.svg", (800, 800), "data")
    written = " ".join(words(tmp_path / "a.svg").split())
    assert [text for text in ("bill length (mm)", "bill depth (mm)", "category") if text not in written] == []
    assert [text for text in ("Drag", "Wheel", "current point", "→", "Colour") if text in written] == []
