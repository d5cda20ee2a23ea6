"""Pictures, as PNG and as drawings."""

import re
import xml.etree.ElementTree as ET
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PySide6.QtCore import QBuffer, QByteArray, QRect, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer
from PySide6.QtWidgets import QApplication

from artsim.core.errors import InputError
from artsim.files.examples import example
from artsim.gui.features.export.vector_images import paint_cells
from artsim.gui.painting.images import image_of
from artsim.gui.painting.theme import DARK, LIGHT
from artsim.gui.state.session import Session
from artsim.gui.state.view_state import ViewState
from artsim.gui.state.worker import Worker
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.training import compute
from tests.gui.exporting import export_picture, render
from tests.gui.user import count, pixels

pytestmark = pytest.mark.usefixtures("qapp")
SVG = "{http://www.w3.org/2000/svg}"


def step(what, number=28):
    experiment = example(what) if isinstance(what, str) else what
    return navigation.numbered_step(compute(experiment.edited(epochs=1)), number)


def rasterised(svg, size):
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(QByteArray(svg)).render(painter)
    return image


def channels(image):
    return pixels(image).view(np.uint8).astype(int)


def words(path):
    return " ".join(each.text for each in ET.parse(path).iter(f"{SVG}text"))


@pytest.mark.parametrize(
    ("name", "view", "expected"),
    [
        ("letters", "window", "Show map"),
        ("letters", "data", "not presented yet"),
        ("blobs", "data", "current point"),
        ("circle", "window", "Map field"),
        ("letters", "circuit", "inhibited"),
        ("letters", "weights", "Top-down"),
        ("letters", "timeline", "Epoch 1"),
        ("slides", "map", "exact"),
        ("letters", "why", "new category"),
        ("letters", "story", "1 member now"),
        ("continuous", "dynamics", "F1 activity"),
        ("circle", "accuracy", "test rows"),
    ],
)
def test_every_view_is_a_finished_drawing_that_looks_like_its_png(name, view, expected, tmp_path):
    frame, size, path = step(name), (1280, 720), tmp_path / "out.svg"
    export_picture(frame, path, size, view)
    root = ET.parse(path).getroot()
    assert (root.get("width"), root.get("height")) == ("1280", "720")
    assert not list(root.iter(f"{SVG}image"))
    assert expected in words(path)
    difference = channels(rasterised(path.read_bytes(), size)) - channels(render(frame, size, view))
    assert (abs(difference) > 100).mean() < 0.02
    assert Worker.all_idle()


@pytest.mark.parametrize("name", ["tiny.png", "tiny.svg"])
def test_a_tiny_picture_is_painted_without_complaint(name, tmp_path, qtlog):
    export_picture(step("letters"), tmp_path / name, (32, 18))
    assert not qtlog.records


def test_a_pdf_is_one_page_of_that_size_with_its_font_and_no_image(tmp_path):
    export_picture(step("circle"), path := tmp_path / "out.pdf", (1001, 603))
    pdf = path.read_bytes()
    (box,) = re.findall(rb"/MediaBox \[(.*?)\]", pdf)
    assert list(map(float, box.split())) == [0, 0, 1001, 603]
    assert b"Inter" in pdf
    assert b"/Subtype /Image" not in pdf


def test_very_many_points_are_one_image(tmp_path):
    experiment = Experiment.of(Dataset.of(np.random.default_rng(0).random((30_000, 2)))).edited(epochs=1)
    frame = step(experiment.with_parameters({"rho": 0}), 1)
    export_picture(frame, path := tmp_path / "out.svg", (880, 960), "data")
    assert len(list(ET.parse(path).iter(f"{SVG}image"))) == 1
    assert path.stat().st_size < 1_000_000


def test_a_name_stays_text_in_a_drawing(tmp_path):
    letters = example("letters")
    data = replace(letters.data, row_names=("<b>&\x01",) * letters.data.rows)
    export_picture(step(letters.edited(data=data), 1), path := tmp_path / "out.svg", (1280, 720), "circuit")
    assert "<b>&" in words(path)


@settings(max_examples=6)
@given(st.integers(16, 900), st.integers(16, 900), st.sampled_from(["window", "circuit", "weights"]))
def test_a_picture_has_exactly_the_size_asked_for(width, height, view):
    image = render(step("slides"), (width, height), view)
    assert (image.width(), image.height(), image.devicePixelRatio()) == (width, height, 1)
    assert len(np.unique(pixels(image))) > 2


@given(
    arrays(
        np.uint32,
        st.tuples(st.integers(1, 6), st.integers(1, 6)),
        elements=st.sampled_from([0, 0xFF102030, 0xFFFFFFFF, 0xFFC44E00]),
    )
)
def test_traced_cells_keep_their_places_and_colours(argb):
    size = argb.shape[1] * 4, argb.shape[0] * 4
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setViewBox(QRect(0, 0, *size))
    with QPainter(generator) as painter:
        paint_cells(painter, QRectF(0, 0, *size), image_of(argb))
    assert b"<image" not in buffer.data().data()
    assert (pixels(rasterised(buffer.data(), size)) == argb.repeat(4, 0).repeat(4, 1)).all()


def test_a_script_can_choose_the_theme_and_the_panels():
    frame = step("letters")
    assert count(render(frame, (640, 360), view=ViewState(dark=True)), DARK.window) > 640 * 360 / 4
    with_map = render(frame, (1280, 720), view=ViewState(shows_map=True))
    assert count(with_map, LIGHT.plateau) > 1000 > count(render(frame, (1280, 720)), LIGHT.plateau)


def test_an_export_leaves_no_widget_behind():
    def sessions():
        return sum(bool(widget.findChild(Session)) for widget in QApplication.topLevelWidgets())

    before = sessions()
    render(step("blobs"), (300, 300), "data")
    assert sessions() == before


@pytest.mark.parametrize(
    ("name", "size", "view", "message"),
    [
        ("a.png", (640, 480), "nothing", "no view “nothing”"),
        ("a.png", (9000, 480), "window", "from 16 to 8,192"),
        ("a.png", (640, 480), "dynamics", "ART1 has no dynamics"),
        ("a.jpg", (640, 480), "window", "must end in"),
        ("missing/a.png", (640, 480), "window", "Cannot write"),
    ],
)
def test_what_cannot_be_exported_is_refused_and_leaves_no_file(name, size, view, message, tmp_path):
    with pytest.raises(InputError, match=message):
        export_picture(step("slides"), tmp_path / name, size, view)
    assert not list(tmp_path.iterdir())
