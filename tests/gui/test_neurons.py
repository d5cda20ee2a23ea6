"""The Neurons view in the real window, and as pictures."""

import xml.etree.ElementTree as ET
from dataclasses import replace
from itertools import combinations
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from artsim.files.examples import example
from artsim.gui.app.application import application
from artsim.gui.features.export.videos import Stretch
from artsim.gui.features.main_view.workspace import Workspace
from artsim.gui.painting.lettering import text_width
from artsim.gui.painting.scene import Focus
from artsim.gui.painting.strokes import Strokes
from artsim.gui.painting.theme import DARK, LIGHT
from artsim.gui.panels.neurons import placing
from artsim.gui.panels.neurons.fan import Fan
from artsim.gui.panels.neurons.panel import NeuronsPanel
from artsim.gui.state.view_state import QuizView, ViewState
from artsim.gui.state.worker import close_workers, settle
from artsim.gui.widgets.panel import hit_test
from artsim.models import MODELS, load_model
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.steps import Phase
from artsim.sim.training import compute
from tests.gui.exporting import export_picture, export_video, render
from tests.gui.user import count, pixels
from tests.own.conftest import model_file, no_models_left  # noqa: F401


@pytest.fixture
def neurons(open_window):
    """Opens a window at a step, and turns its centre to the neurons."""

    def neurons(what, index, step=0):
        user = open_window(what)
        user.push("Neurons")
        user.main_view.player.go_to(index, step)
        user.settle()
        panel = user.main_view.drawer.centre.current
        user.see(panel)
        return user, panel

    return neurons


def on_panel(panel, x, y):
    return panel.painter.to_panel.map(QPointF(x, y))


def f1_colours(user, panel):
    """Of each neuron, beside its digit."""
    user.see(panel)
    row = placing.layer_row(panel.painter.drawing, "F1")
    return [user.colour_at(panel, on_panel(panel, x - 0.75 * row.radius, row.y)) for x in row.xs]


def on_synapse(panel, node, component):
    d = panel.painter.drawing
    return on_panel(panel, *Fan(d, d.elements["up"]).courses[node, component, 8])


def test_f1_goes_dark_where_the_template_lacks_a_bit_and_blue_in_resonance(neurons):
    user, panel = neurons("slides", 4)
    on, off, lost, blue = LIGHT.ink, LIGHT.off, LIGHT.reset_tint, LIGHT.resonance
    assert f1_colours(user, panel) == [on, on, off, on, on, on, off]
    user.press("Right", times=3)
    assert f1_colours(user, panel) == [lost, lost, off, on, on, on, off]
    quiet = count(user.see(panel), LIGHT.reset)
    user.press("Right")
    assert count(user.see(panel), LIGHT.reset) > quiet + 2000  # the orienting neuron fires
    user.press("Right", times=8)
    assert user.frame.phase is Phase.RESONATE
    assert f1_colours(user, panel) == [blue, blue, off, blue, blue, blue, off]


def test_a_synapse_and_its_cell_light_each_other(neurons):
    user, panel = neurons("slides", 4, 1)
    matrix = user.main_view.weights.bottom_up
    unlit = pixels(user.see(matrix))
    user.hover(panel, on_synapse(panel, 1, 4))
    assert user.session.scene().focus == Focus(1, 4)
    assert (pixels(user.see(matrix)) != unlit).any()

    place = on_synapse(panel, 0, 0)
    assert user.colour_at(panel, place) != LIGHT.bottom_up.colour(0.7)
    spots = (QPointF(x, y) for y in range(0, matrix.height(), 7) for x in range(0, matrix.width(), 7))
    user.hover(
        matrix,
        next(spot for spot in spots if hit_test(matrix.hit_areas, spot).focus == Focus(0, 0)) + QPointF(2, 2),
    )
    assert user.colour_at(panel, place) == LIGHT.bottom_up.colour(0.7)


def test_a_synapse_tells_its_weight(neurons):
    _, panel = neurons("slides", 4, 1)
    place = on_synapse(panel, 1, 4)
    assert hit_test(panel.hit_areas, place).value.startswith(
        "Bottom-up weight of category 2, bit 5: 1/3.5 = 0.2857"
    )


def test_a_category_that_is_pointed_at_elsewhere_becomes_a_neuron(neurons):
    rows = [(k / 40, 0.5) for k in range(40)] + [(0.26, 0.5)]
    user, panel = neurons(Experiment.of(Dataset.of(rows), rho=0.999), 40, 1)
    user.session.hover(Focus(30, 1))
    user.see(panel)
    assert [node.number for node in panel.painter.drawing.elements["F2"].nodes] == [10, 11, 30, 40]


@pytest.mark.parametrize("name", ["slides", "letters"])
def test_parts_that_stand_still_look_as_if_painted_afresh(neurons, name):
    user, panel = neurons(name, 4)
    for _ in range(5):
        user.main_view.player.enter(navigation.next_phase(user.frame))
        for _ in range(3):
            user.main_view.player.tick(0.08)
            user.see(panel)
        kept = pixels(user.see(panel)).view(np.uint8).astype(int)
        panel.painter = type(panel.painter)()
        with patch.object(Strokes, "cached_image", lambda pen, rect, key, paint: paint(pen)):
            fresh = pixels(user.see(panel)).view(np.uint8)
        assert np.mean(np.abs(kept - fresh) > 40) < 2e-4


def written(panel):
    """Each text on the panel, with its rectangle in pixels."""
    texts = []
    write = Strokes.text

    def record(pen, x, y, text, size=12, colour=None, bold=False, anchor=0, room=None):
        end = write(pen, x, y, text, size, colour, bold, anchor, room)
        width = min(text_width(text, size, bold), room or np.inf)
        if text:
            rect = QRectF(end - width, y - 0.36 * size, width, 0.72 * size)
            texts.append((text, pen.painter.worldTransform().mapRect(rect)))
        return end

    with (
        patch.object(Strokes, "text", record),
        patch.object(Strokes, "cached_image", lambda pen, rect, key, paint: paint(pen)),
    ):
        panel.grab()
    return texts


@pytest.fixture
def assert_legible(qtbot, home):
    """Checks frames on the panel alone, at its size in a window of 1280×720, which is far quicker."""
    application()
    qtbot.addWidget(host := QWidget())

    def assert_legible(frames, height=415):
        workspace = Workspace(host, frames[0], ViewState())
        panel = NeuronsPanel(workspace.context)
        panel.setParent(host)
        panel.resize(660 if frames[0].data.is_patterns else 432, height)
        host.show()
        for frame in frames:
            workspace.player.enter(frame)
            workspace.player.tick(0.1)
            panel.grab()  # in motion
            workspace.player.tick(10)
            settle()
            texts = written(panel)
            assert [text for text, rect in texts if not QRectF(panel.rect()).contains(rect)] == []
            assert [(a, b) for (a, one), (b, other) in combinations(texts, 2) if one.intersects(other)] == []
            assert min(rect.height() for _, rect in texts) > 0.72 * 10.5
        return panel

    yield assert_legible
    close_workers(host)


def steps_of(frame):
    return [replace(frame, step_number=k) for k in range(len(frame.presentation.steps))]


def a_reset_and_a_resonance(experiment):
    """With the frames before the first input and after the last."""
    run = compute(experiment.edited(epochs=1))
    index = np.flatnonzero(run.record.resets)[-1]
    steps = steps_of(navigation.frame_at(run, int(index)))
    return [navigation.start(steps[0]), *steps[:5], *steps[-3:], navigation.end(steps[0])]


@pytest.mark.parametrize(("data", "height"), [("letters", 415), ("iris", 415), ("iris", 312)])
@pytest.mark.parametrize("kind", MODELS.values(), ids=MODELS)
def test_no_text_of_any_model_overlaps_or_is_cut_off(assert_legible, kind, data, height):
    """The lower panel is what an open tab leaves."""
    rows = example(data).data
    if data == "letters":
        rows = Dataset.of(rows.values[:5], grid=rows.grid, class_names=("A", "B"), classes=np.arange(5) % 2)
    else:
        picked = np.random.default_rng(0).permutation(rows.rows)[:14]
        values = rows.values > rows.values.mean(axis=0) if kind.needs_bits else rows.values
        rows = Dataset.of(values[picked], class_names=rows.class_names, classes=np.arange(14) % 3)
    parameters = {} if kind.teacher else {"rho": 0.995}
    if kind.needs_bits:
        parameters["uncommitted"] = "last"
    assert_legible(a_reset_and_a_resonance(Experiment.of(rows, kind, **parameters)), height)


@pytest.mark.parametrize("shape", [(1, 4), (1, 12), (1, 13), (8, 8), (64, 64)])
@pytest.mark.parametrize("model", ["art1", "fuzzy-art"])
def test_it_stays_legible_from_4_bits_to_64_by_64(assert_legible, model, shape):
    bits = np.random.default_rng(1).random((14, shape[0] * shape[1])) < 0.6
    experiment = Experiment.of(Dataset.of(bits, grid=shape), MODELS[model], rho=0.8, uncommitted="last")
    assert_legible(a_reset_and_a_resonance(experiment))


def test_a_model_of_ones_own_gets_the_plain_diagram(assert_legible, model_file):  # noqa: F811
    rows = Dataset.of([(0.1, 0.2), (0.9, 0.8), (0.2, 0.9)])
    panel = assert_legible(a_reset_and_a_resonance(Experiment.of(rows, load_model(model_file()), rho=0.99)))
    assert set(panel.painter.drawing.rects) == {"F0", "F1", "F2", "test"}


@pytest.mark.parametrize("kind", MODELS.values(), ids=MODELS)
def test_blank_rows_probes_and_a_full_network_are_drawn(assert_legible, kind):
    data = Dataset.of([[1, 1, 0, 0], [0, 0, 0, 0], [0, 0, 1, 1]], class_names=["a", "b"], classes=[0, -1, 1])
    run = compute(Experiment.of(data, kind, rho=0.99, max_categories=1).edited(epochs=1))
    blank, refused = (navigation.frame_at(run, index, navigation.LAST) for index in (1, 2))
    probe = steps_of(navigation.probe(refused, np.array([1, 0, 1, 0], np.uint8)))
    assert_legible([blank, refused, *probe[-3:]])


def test_what_comes_next_is_hidden_while_questions_are_asked(neurons):
    run = compute(example("circle"))
    index = next(
        index
        for index in np.flatnonzero(run.record.resets == 1).tolist()
        if not navigation.frame_at(run, index).presentation.search.is_new
    )
    user, panel = neurons("circle", index, 4)
    assert any(text.startswith("will pass") for text, _ in written(panel))
    user.session.change_view(quiz=QuizView())
    assert not any(text.startswith("will pass") for text, _ in written(panel))


def test_in_a_lecture_no_text_is_below_18_pixels(neurons):
    user, _ = neurons("cones", 6, 4)
    user.window.toggle_lecture()
    user.window.showNormal()
    user.window.resize(1280, 720)
    user.session.change_view(lecture="neurons")
    user.settle()
    (panel,) = (each for each in user.window.findChildren(NeuronsPanel) if each.isVisible())
    assert min(rect.height() for _, rect in written(panel)) / 0.72 >= 17.5


def test_pictures_hold_the_slow_traces_and_follow_the_theme(qapp, tmp_path):
    frame = navigation.frame_at(compute(example("continuous").edited(epochs=1)), 4, 4)
    export_picture(frame, tmp_path / "neurons.svg", (800, 520), "neurons")
    texts = {each.text.strip() for each in ET.parse(tmp_path / "neurons.svg").iter() if each.text}
    assert {"Orienting", "0.66", "inhibits"} <= texts
    assert count(render(frame, (800, 520), "neurons", ViewState(dark=True)), DARK.reset) > 2000
    export_picture(frame, tmp_path / "neurons.pdf", (800, 520), "neurons")
    assert b"/Image" not in (tmp_path / "neurons.pdf").read_bytes().replace(b"/ImageB /ImageC", b"")


def test_a_video_holds_the_traces_of_each_input(qapp, tmp_path):
    run = compute(example("continuous").edited(epochs=1))
    stretch = Stretch(navigation.frame_at(run, 0, navigation.LAST), navigation.frame_at(run, 1, 1))
    export_video(stretch, tmp_path / "traces.gif", (680, 480), "neurons")
    with Image.open(tmp_path / "traces.gif") as video:
        video.seek(video.n_frames - 1)
        f1_traces = np.array(video.convert("L"))[200:320, 500:540]
    assert (f1_traces < 100).sum() > 60


def test_a_video_shows_the_motion(qapp, tmp_path):
    run = compute(example("slides"))
    stretch = Stretch(navigation.frame_at(run, 4, 1), navigation.frame_at(run, 4, 2))
    export_video(stretch, tmp_path / "neurons.gif", (680, 480), "neurons")
    with Image.open(tmp_path / "neurons.gif") as video:
        assert video.n_frames > 8
