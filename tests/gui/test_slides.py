"""How a slide is painted."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from artsim.files.lessons.pictures import read_picture
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.slide import paint_slide
from artsim.gui.painting.theme import DARK, LIGHT
from tests.gui.user import count, pixels

LONG = "\n".join(f"- Line {k} has $x_{k} \\wedge t$ in it" for k in range(9))
TABLE = "|" + "heading|" * 12 + "\n|" + "-|" * 12 + "\n|" + "a rather long cell|" * 12


def painted(text, theme=LIGHT, svg=None):
    image = QImage(1280, 720, QImage.Format.Format_RGB32)
    image.fill(theme.window)
    with QPainter(image) as painter:
        pictures = {"p": read_picture(svg.encode())} if svg else {}
        paint_slide(Pen(painter, theme), QRectF(image.rect()), "Title", text, pictures)
    return image


def square(fill):
    left, right = f'<path d="M0 0H1V1H0Z" fill="{fill}"/>', '<path d="M1 0H2V1H1Z" fill="#0072B2"/>'
    return f'<svg viewBox="0 0 2 1">{left}{right}</svg>'


@pytest.mark.parametrize("text", [LONG, LONG * 9, TABLE, "w" * 3000, "$$" + "x+" * 90 + "x$$"], ids=len)
def test_any_text_stays_within_the_margins(qapp, text):
    shades = pixels(painted(text)).reshape(720, 1280, -1)
    rows, columns = np.nonzero((shades != shades[0, 0]).any(axis=2))
    assert 150 < rows.max() < 700
    assert 60 < columns.min() < columns.max() < 1220


def test_a_diagram_follows_the_theme_only_if_it_uses_the_current_colour(qapp):
    themed, fixed = (painted("![](p)", DARK, square(fill)) for fill in ("currentColor", "none"))
    assert min(count(themed, DARK.ink), count(themed, DARK.resonance)) > 100_000
    assert min(count(fixed, LIGHT.window), count(fixed, LIGHT.resonance)) > 100_000


def test_a_picture_comes_before_the_text_if_it_is_written_first(qapp):
    first, last = (
        np.argwhere(pixels(painted(text, svg=square("none"))) == LIGHT.resonance.rgba()).mean(axis=0)
        for text in ("![](p)\n\nWords", "Words\n\n![](p)")
    )
    assert first.sum() < last.sum() - 20


def test_a_formula_is_typeset_and_a_faulty_one_is_shown_as_typed(qapp):
    assert painted(r"$\frac{a}{b}$") != painted(r"\$\\frac{a}{b}\$")
    assert painted(r"$\frac{$") == painted(r"\$\\frac{\$")


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"\n\n $|*_\\{}#>`a", "- ", "1. ", "![](p)", "$$", "|-|\n", "```", "~~"])))
def test_any_markdown_is_painted_under_its_title(qapp, parts):
    assert count(painted("".join(parts), svg=square("none")), LIGHT.ink) > 100


def test_a_slide_takes_the_panels_place_in_the_window_and_in_a_lecture(open_window, tmp_path):
    (path := tmp_path / "a.lesson").write_text(
        'format = "artsim lesson"\nversion = 2\ntitle = "A"\nexperiments.a.example = "slides"\n'
        'steps = [{title = "One", text = "**Bold** <b>"}, {title = "Two", experiment = "a"}]'
    )
    user = open_window()
    user.main_view.library.open(path)
    user.settle()
    assert (user.main_view.slide.isVisible(), user.main_view.circuit.isVisible()) == (True, False)
    user.press("F11")
    slide = user.window.lecture.parts["slide"]
    assert slide.accessibleDescription() == "One\nBold <b>"
    assert slide.height() > 0.95 * user.window.lecture.height()
    user.press("PgDown")
    assert not slide.isVisible()
    user.press("PgUp")
    user.session.show_error("The disk is full.")
    assert count(slide.grab().toImage(), LIGHT.reset_tint) > 1000
