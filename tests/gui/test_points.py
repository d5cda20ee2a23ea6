import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from artsim.gui.painting.theme import DARK, LIGHT, mix
from artsim.gui.panels.toolbar.switching import switch_model
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from tests.gui.user import RIGHT, count

CORNERS = [(0.1, 0.1), (0.3, 0.2), (0.9, 0.8)]


def on_points(open_window, points=CORNERS, **parameters):
    user = open_window(Experiment.of(Dataset.of(points), **parameters))
    return user, user.main_view.points.canvas.viewport()


def test_click_drag_spray_and_erase(open_window):
    user = open_window()
    user.menu("File", "New Points")
    canvas = user.main_view.points.canvas.viewport()
    user.click(canvas, user.on_canvas(0.25, 0.75))
    assert user.data.values == pytest.approx(np.array([[0.25, 0.75]]), abs=0.005)
    user.drag(canvas, user.on_canvas(0.25, 0.75), user.on_canvas(0.5, 0.5), user.on_canvas(0.8, 0.1))
    assert user.data.values == pytest.approx(np.array([[0.8, 0.1]]), abs=0.005)
    user.push("Spray")
    user.click(canvas, user.on_canvas(0.3, 0.6))
    sprayed = user.data.rows - 1
    assert sprayed > 1
    assert np.abs(user.data.values[1:] - (0.3, 0.6)).max() < 0.2
    user.push("Erase")
    user.click(canvas, user.on_canvas(0.8, 0.1))
    assert user.data.rows == sprayed
    user.press("Ctrl+Z", times=4)
    assert user.data.rows == 0


def test_points_take_their_categorys_colour(open_window):
    user, canvas = on_points(open_window)
    assert user.colour_at(canvas, user.on_canvas(0.9, 0.8)) == LIGHT.window
    user.press("End")
    colours = [user.colour_at(canvas, user.on_canvas(*point)) for point in CORNERS]
    assert colours == [LIGHT.category(0), LIGHT.category(0), LIGHT.category(1)]


def test_the_acceptance_region_is_drawn_where_the_test_passes(open_window):
    user, canvas = on_points(open_window, [(0.5, 0.5), (0.6, 0.5)], rho=0.9)
    user.press("Shift+Right", "Right", "Right", "Right")
    inside, outside = (user.colour_at(canvas, user.on_canvas(x, x)) for x in (0.42, 0.38))
    assert outside == LIGHT.window != inside


def test_many_points_are_drawn(open_window):
    user, canvas = on_points(
        open_window, np.random.default_rng(0).random((20_000, 2)), rho=0, uncommitted="last"
    )
    user.press("End")
    assert count(user.see(canvas), LIGHT.category(0)) > 20_000


def test_axes_show_the_files_units_and_an_edit_does_not_refit_them(open_window):
    user, canvas = on_points(open_window, [(100, -5), (300, 5)])
    (left, right), (bottom, top) = user.main_view.points.canvas.view.viewRange()
    assert left < 100 < 300 < right < 350
    assert bottom < -5 < 5 < top < 8
    user.click(canvas, user.on_canvas(0.5, 1.02))
    assert user.data.values[2] == pytest.approx((200, 5.2), abs=0.6)
    assert user.data.scale.high.tolist() == [300, 5]


def test_zoom_pan_and_fit(open_window):
    user, canvas = on_points(open_window)
    centre, corner = user.on_canvas(0.5, 0.5), user.on_canvas(1, 1)
    still = QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(canvas, QWheelEvent(centre, centre, *still, Qt.ScrollPhase.NoScrollPhase, False))
    assert (user.on_canvas(0.5, 0.5) - centre).manhattanLength() < 1
    assert user.on_canvas(1, 1).x() > corner.x() + 50
    user.drag(canvas, centre, centre + QPointF(30, 0), button=RIGHT)
    assert user.on_canvas(0.5, 0.5).x() == pytest.approx(centre.x() + 30, abs=1)
    user.press("0")
    assert (user.on_canvas(1, 1) - corner).manhattanLength() < 8
    assert user.data.rows == 3


def test_the_user_picks_two_of_more_features(open_window):
    user, canvas = on_points(open_window, [(0.1, 0.2, 0.9), (0.8, 0.7, 0.4)])
    user.press("End")
    user.choose(user.main_view.points.axes.up, "a₃")
    assert user.colour_at(canvas, user.on_canvas(0.1, 0.9)) == LIGHT.category(0)


@pytest.mark.parametrize("points", [[(3, 7)], [(3, 7), (4, 7)], [(3,), (4,)]])
def test_one_row_a_constant_column_or_one_feature_is_no_empty_plot(open_window, points):
    user, canvas = on_points(open_window, points)
    user.press("End")
    place = user.main_view.points.canvas.plane().from_data(user.frame.experiment, np.array(points[0]), -1)
    assert user.colour_at(canvas, QPointF(*place)) == LIGHT.category(0)


def test_a_probe_that_fits_nothing_can_be_added(open_window):
    user, canvas = on_points(open_window)
    user.press("End", "B")
    user.click(canvas, user.on_canvas(0.1, 0.9))
    user.watch()
    assert user.narration.startswith("No category fits.")
    user.follow("Add it to the data")
    assert (user.data.rows, user.frame.network.count) == (4, 3)


def test_a_generator_with_the_same_seed_gives_the_same_points(open_window):
    user, made = open_window(), []
    for _ in range(2):
        user.menu("File", "Generate")
        user.choose(user.dialog.fields["Shape"], "Moons")
        user.dialog.fields["Points"].setValue(50)
        user.answer("Generate")
        made.append(user.data.values)
    assert made[0].shape == (50, 2)
    assert made[0] is not made[1]
    assert np.array_equal(*made)


def test_territories_shade_where_a_category_would_take_a_point(open_window):
    user, canvas = on_points(open_window, rho=0.8)
    user.press("End")
    user.push("Territories")
    user.see(canvas)
    user.settle()
    assert user.colour_at(canvas, user.on_canvas(0.8, 0.7)) == mix(LIGHT.window, LIGHT.category(1), 0.22)
    assert user.colour_at(canvas, user.on_canvas(0.1, 0.9)) == LIGHT.window


def test_painting_classes_for_a_teacher(open_window):
    user, canvas = on_points(open_window)
    user.choose(user.main_view.toolbar.model, "Simplified Fuzzy ARTMAP")
    user.push("Tag")
    user.click(canvas, user.on_canvas(0.1, 0.1))
    user.choose(user.main_view.points.classes, "B")
    user.push("Add")
    user.click(canvas, user.on_canvas(0.7, 0.7))
    assert [user.data.class_name(row) for row in range(4)] == ["A", "", "", "B"]
    user.main_view.player.go_to(3, 4)
    assert "predicts “A”, not “B”" in user.narration
    assert "match tracking moves vigilance" in user.narration


def test_a_point_with_unplotted_features_is_not_added_unnoticed(open_window):
    user = open_window("iris")
    rows = user.data.rows
    user.click(user.main_view.points.canvas.viewport(), user.on_canvas(0.02, 0.98))
    assert user.data.rows == rows + 1
    assert "A point was added" in user.narration
    user.follow("Undo")
    assert user.data.rows == rows


def test_a_model_without_a_teacher_gets_the_held_out_rows_back(open_window):
    user = open_window("iris")
    assert user.data.rows == 105
    switch_model(user.session, MODELS["fuzzy-art"])
    user.settle()
    assert user.data.rows == 150


def test_the_class_swatch_follows_the_theme(open_window):
    user = open_window("circle")
    user.window.choose_theme("dark")
    assert user.main_view.points.classes.itemIcon(0).pixmap(10).toImage().pixelColor(5, 5) == DARK.category(0)


def test_a_point_that_is_refused_is_not_reported_as_added(open_window, monkeypatch):
    user, canvas = on_points(open_window, [(0.1, 0.1, 0.1), (0.9, 0.9, 0.9)])
    monkeypatch.setattr("artsim.core.limits.MAX_ROWS", 2)
    user.click(canvas, user.on_canvas(0.5, 0.3))
    assert user.data.rows == 2
    assert user.session.notice.text == "The data has 3 rows; the limit is 2."
    assert not user.session.notice.offers
