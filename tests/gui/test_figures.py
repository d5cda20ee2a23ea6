"""A panel that is exported alone is a figure for a paper."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox

from artsim.files.examples import example
from artsim.gui.features.export.offscreen import open_offscreen
from artsim.gui.features.export.spec import TITLES, WINDOW, ExportSpec
from artsim.gui.panels.circuit.panel import CircuitPanel
from artsim.gui.state.steps import finish
from artsim.sim import navigation
from artsim.sim.training import compute
from tests.gui.exporting import export_picture
from tests.gui.test_export_pictures import step, words

pytestmark = pytest.mark.usefixtures("qapp")
HINT = re.compile(r"\b(click|drag|wheel|point at|press|copy rule|export rows)", re.IGNORECASE)


@pytest.mark.parametrize(
    ("name", "panel"),
    [("continuous", "dynamics")]
    + [
        (name, panel) for name in ("letters", "iris") for panel in TITLES if panel not in (WINDOW, "dynamics")
    ],
)
def test_it_has_no_controls_and_no_hints(name, panel, tmp_path):
    frame = step(name)
    with open_offscreen(frame, ExportSpec((1280, 720), panel)) as offscreen:
        finish(offscreen.prepare())
        controls = (
            each for kind in (QAbstractButton, QComboBox) for each in offscreen._host.findChildren(kind)
        )
        assert not [each for each in controls if each.isVisible()]
    export_picture(frame, path := tmp_path / "out.svg", (1280, 720), panel)
    assert not HINT.search(words(path))


@pytest.mark.parametrize(
    ("panel", "expected"),
    [
        ("data", ["sepal length (cm)", "sepal width (cm)", "setosa"]),
        ("map", ["vigilance", "accuracy"]),
        ("accuracy", ["presentations", "accuracy", "training", "test"]),
        ("matches", ["best match", "rows"]),
    ],
)
def test_its_axes_have_titles_and_its_marks_a_legend(panel, expected, tmp_path):
    run = compute(example("iris"))
    export_picture(navigation.frame_at(run, len(run)), path := tmp_path / "out.svg", (1280, 720), panel)
    assert [each for each in expected if each not in words(path)] == []


@pytest.mark.parametrize("ending", [".png", ".svg", ".pdf"])
@pytest.mark.parametrize("panel", ["circuit", WINDOW])
def test_an_error_while_painting_writes_no_picture(panel, ending, tmp_path, monkeypatch):
    monkeypatch.setattr(CircuitPanel, "paint", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        export_picture(step("slides"), tmp_path / f"out{ending}", (640, 360), panel)
    assert not list(tmp_path.iterdir())
