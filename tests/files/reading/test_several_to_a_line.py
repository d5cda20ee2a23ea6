"""Grids that share their lines, or stand in a spreadsheet's cells, and Orange's one-line header."""

import pytest

LETTERS = {
    "T": ["11111", "00100", "00100", "00100", "00100"],
    "L": ["10000", "10000", "10000", "10000", "11111"],
    "O": ["01110", "10001", "10001", "10001", "01110"],
}
PIXELS = [list(map(int, "".join(rows))) for rows in LETTERS.values()]


def side_by_side(gap, write=str):
    return "\n".join(gap.join(map(write, rows)) for rows in zip(*LETTERS.values(), strict=True))


def one_to_a_line(line, gap):
    return "\n".join(line.format(name=name, rows=gap.join(rows)) for name, rows in LETTERS.items())


def in_cells(mark, heading):
    blocks = (
        [heading.format(name) + mark * 4, *map(mark.join, rows), mark * 4] for name, rows in LETTERS.items()
    )
    return "\n".join(line for block in blocks for line in block)


@pytest.mark.parametrize(
    ("text", "is_named"),
    [
        (side_by_side(" "), False),
        (side_by_side("    ", " ".join), False),
        (side_by_side(" | ", " ".join), False),
        ("T      L      O\n" + side_by_side("  "), True),
        (one_to_a_line("{name} {rows}", " "), True),
        (one_to_a_line("{name}: {rows}", "/"), True),
        (one_to_a_line("{name},{rows}", ","), True),
        (one_to_a_line("{name} {rows}", " ").replace("1", "#").replace("0", "."), True),
        (one_to_a_line("{rows}", ";"), False),
        (in_cells(";", "{}"), True),
        (in_cells(",", "{}"), True),
        (in_cells(";", ""), False),
    ],
)
def test_the_same_letters_come_out(reading_of, text, is_named):
    data = reading_of(text).dataset
    assert data.values.tolist() == PIXELS
    assert data.grid == (5, 5)
    assert data.row_names == (tuple(LETTERS) if is_named else None)


def test_lines_that_may_be_patterns_name_the_grid_that_reads_them_side_by_side(reading_of):
    text = "1100 0101\n0011 1111\n0110 0001\n1000 0001\n"
    reading = reading_of(text)
    assert reading.dataset.values[0].tolist() == [1, 1, 0, 0, 0, 1, 0, 1]
    assert "give the grid 4x4" in reading.summary
    first = reading_of(text, grid=(4, 4)).dataset.values[0]
    assert "".join(map(str, first)) == "1100001101101000"


def test_named_numbers_of_ones_and_zeros_stay_numbers(reading_of):
    data = reading_of("a 100 101 110\nb 110 100 111\nc 101 111 100\n").dataset
    assert data.values[0].tolist() == [100, 101, 110]


def test_orange_flags_in_the_header_give_names_and_roles(reading_of):
    text = "i#weight,C#x,y,mS#who,cD#kind\n1.7,0.1,2,ann,1\n4.2,0.3,1,bo,2\n2.3,0.5,7,cy,3\n"
    data = reading_of(text, "data.csv").dataset
    assert data.feature_names == ("x", "y")
    assert data.row_names == ("ann", "bo", "cy")
    assert data.class_names == ("1", "2", "3")


def test_one_name_with_a_hash_is_no_flag(reading_of):
    assert reading_of("C#score,age\n1.5,2\n2.5,7\n", "data.csv").dataset.feature_names == ("C#score", "age")


@pytest.mark.parametrize(
    "text",
    [
        "(.8, .5) 2, (.5, .2) 2, (.8, .8) 1, (.6, .4) 2.",
        "(.8, .5) -> 2; (.5, .2) -> 2;\n(.8, .8) -> 1; (.6, .4) -> 2",
    ],
)
def test_vectors_on_one_line_keep_their_classes(reading_of, text):
    data = reading_of(text).dataset
    assert data.values[0].tolist() == [0.8, 0.5]
    assert [data.class_name(row) for row in range(4)] == ["2", "2", "1", "2"]
