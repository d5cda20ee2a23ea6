"""Patterns drawn in text, and rows of bits."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from artsim.files.pattern_text import format_text_art
from artsim.files.reading import interpret, load_text
from artsim.sim.dataset import Dataset

DRAWN = "###\n.#.\n\n#..\n##.\n"
PIXELS = [[1, 1, 1, 0, 1, 0], [1, 0, 0, 1, 1, 0]]


@pytest.mark.parametrize(
    ("ink", "paper"), [*("#.", "*-", "X.", "10"), ("# ", ". "), ("1 ", "0 "), ("+1 ", "-1 "), (" 1", " -1")]
)
@pytest.mark.parametrize("names", [None, ("T", "noisy L"), ("X", "1"), ("#", "0"), ("0", "1")])
def test_equal_blocks_are_grids_in_any_marks(reading_of, ink, paper, names):
    blocks = DRAWN.translate({ord("#"): ink, ord("."): paper}).split("\n\n")
    if names:
        blocks = [f"{name}\n{block}" for name, block in zip(names, blocks, strict=True)]
    data = reading_of("\n\n".join(blocks)).dataset
    assert (data.values.tolist(), data.grid, data.row_names) == (PIXELS, (2, 3), names)


@pytest.mark.parametrize(
    ("text", "values", "grid", "names"),
    [
        ("#..\r\n##.", [[1, 0, 0, 1, 1, 0]], (2, 3), None),
        ("My letters\n\n# by hand\nT\n" + DRAWN, PIXELS, (2, 3), ("T", "")),
        ("X\n#\n.\n", [[1, 0]], (2, 1), ("X",)),
        ("#\n#\n.\n\n.\n#\n", [[1, 0], [0, 1]], (2, 1), ("#", "")),
        ("1\n#.\n\nX\n.#\n", [[1, 0], [0, 1]], (1, 2), ("1", "X")),
        ("0011\n0100\n", [[0, 0, 1, 1], [0, 1, 0, 0]], None, None),
        ("011\n010\n\n110\n", [[0, 1, 1], [0, 1, 0], [1, 1, 0]], None, None),
        ("011\n\n010\n\n110\n", [[0, 1, 1], [0, 1, 0], [1, 1, 0]], None, None),
        ("0 1 1\n0 1 0\n", [[0, 1, 1], [0, 1, 0]], None, None),
        ("Two patterns\n0011\n# next\n0100\n", [[0, 0, 1, 1], [0, 1, 0, 0]], None, None),
        ("A 0011\nB: 0100\n", [[0, 0, 1, 1], [0, 1, 0, 0]], None, ("A", "B")),
        ("name,bits\nA,0011\nB,0100\n", [[0, 0, 1, 1], [0, 1, 0, 0]], None, ("A", "B")),
    ],
)
def test_what_is_a_name_a_grid_and_a_row(reading_of, text, values, grid, names):
    data = reading_of(text).dataset
    assert (data.values.tolist(), data.grid, data.row_names) == (values, grid, names)


def test_words_that_repeat_beside_bits_are_classes(reading_of):
    data = reading_of("0011 up\n0100 down\n0111 up\n1100 down\n").dataset
    assert (data.class_names, data.classes.tolist()) == (("up", "down"), [0, 1, 0, 1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("####\n#..\n####\n", 'line 2: "#.." is not a row of 4 pixels.'),
        ("###\n#..#\n####\n", 'line 1: "###" is not a row of 4 pixels.'),
        ("####\n#a.#\n####\n", 'line 2: "#a.#" is not a row of 4 pixels.'),
        (DRAWN + "\n##\n.#.\n", 'line 7: "##" is not a row of 3 pixels.'),
        (DRAWN + "\nI\n.#.\n", "line 7: this pattern has 1 row, but others have 2."),
        ("1100001\n001111\n1011110\n", 'line 2: "001111" is not a row of 7'),
        ("1100021\n0011110\n1011110\n", 'line 1: "1100021" is not a row of 7'),
    ],
)
def test_a_slip_in_a_drawing_is_named(refusal_of, text, message):
    assert message in refusal_of(text)


@st.composite
def patterns(draw):
    rows, height, width = (draw(st.integers(1, most)) for most in (4, 3, 6))
    name = st.just("") | st.text('#.X01 -o_"\\A,', max_size=6) | st.text(max_size=6)
    return Dataset.of(
        draw(arrays(bool, (rows, height * width))),
        grid=draw(st.sampled_from([None, (height, width)])),
        row_names=draw(st.lists(name, min_size=rows, max_size=rows)),
    )


@settings(max_examples=400, derandomize=True)
@given(patterns())
def test_written_patterns_read_back_the_same(written):
    back = interpret(load_text(format_text_art(written), "art.txt")).dataset
    assert (back.values.tolist(), back.grid) == (written.values.tolist(), written.grid)
    assert tuple(map(back.row_name, range(back.rows))) == written.row_names


def test_written_patterns_look_like_drawings():
    written = Dataset.of(PIXELS, grid=(2, 3), row_names=["noisy T", "X"])
    assert format_text_art(written) == 'noisy T\n###\n.#.\n\n"X"\n#..\n##.\n'
