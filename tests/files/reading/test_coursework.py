"""Layouts that course pages, programs and old data sets use."""

import numpy as np
import openpyxl
import pytest
from PIL import Image
from scipy.io import savemat

from artsim.files.reading import read

LETTERS = {"T": ["####", ".#..", ".#.."], "L": ["#...", "#...", "####"], "U": ["#..#", "#..#", ".##."]}
PIXELS = [[int(mark == "#") for mark in "".join(rows)] for rows in LETTERS.values()]
VECTORS = [[1, 1, 0], [0, 0, 1]]


def drawn(write_row, heading="{}"):
    return "\n\n".join(
        "\n".join([heading.format(name), *map(write_row, rows)]) for name, rows in LETTERS.items()
    )


@pytest.mark.parametrize(
    "text",
    [
        drawn(lambda row: row.replace(".", " ") + " "),
        drawn(lambda row: row.replace(".", " ").ljust(80)),
        drawn(lambda row: f'"{row}",', "// {}"),
        drawn(lambda row: f"'{row}',".replace(".", " "), "{} = ["),
        drawn(lambda row: f"|{row}|".replace(".", " ")),
        drawn(",".join),
        drawn(lambda row: f"'{row}' +".replace(".", " "), "{} = letter("),
        drawn(lambda row: row.replace(".", "\N{NO-BREAK SPACE}")),
        drawn(lambda row: " ".join("1.0" if mark == "#" else "0.0" for mark in row)),
        drawn(lambda row: row.replace("#", "⬛\ufe0f").replace(".", "⬜\ufe0f")),
        drawn(lambda row: "".join(f"{int(mark == '#')}," for mark in row).join("[]") + ",", "{} = [").replace(
            ",\n\n", "]\n"
        )
        + "]",
        "T     L     U\n" + "\n".join(map("  ".join, zip(*LETTERS.values(), strict=True))),
    ],
)
def test_letters_read_alike_however_their_rows_are_written(reading_of, text):
    data = reading_of(text).dataset
    assert data.values.tolist() == PIXELS
    assert data.grid == (3, 4)
    assert list(data.row_names) == ["T", "L", "U"]


def test_one_tall_bitmap_points_to_the_grid(reading_of):
    text = "\n".join(row for rows in [*LETTERS.values()] * 2 for row in rows)
    assert "give their grid" in reading_of(text).summary
    assert "give their grid" not in reading_of(text, grid=(3, 4)).summary


def test_a_row_of_classes_under_a_wide_table_points_to_transpose(refusal_of):
    assert "--transpose" in refusal_of("x,1,2,3,4,5.5\ny,5,4,2,2,1.5\nkind,a,a,b,b,b\n")


def test_upright_blocks_of_bits_between_commas_are_letters(reading_of):
    one = "0,1,0\n" * 5
    assert reading_of(one + "\n" + "1,1,1\n" * 5).dataset.grid == (5, 3)
    assert reading_of(one * 2 + "\n" + "1,1,1\n" * 10).dataset.rows == 20


def test_a_transposed_table_names_no_line_for_its_header(reading_of):
    assert "line" not in reading_of("x,1,2,3.5\ny,5,4,1.5\n", transpose=True).summary


def test_a_blank_margin_on_both_sides_is_kept(reading_of):
    assert reading_of(drawn(lambda row: f" {row}    ".replace(".", " "))).dataset.grid == (3, 6)


def test_uneven_bitmaps_side_by_side_are_refused(refusal_of):
    assert "side by side" in refusal_of("#..  ###\n#..  .#.\n###  .#.\n\n#.#  .#.\n###  #.#\n")


def test_a_screenshot_does_not_hide_a_folder_of_bitmaps(saved, tmp_path):
    for name, rows in LETTERS.items():
        saved("\n".join(rows), f"{name}.txt")
    Image.new("L", (9, 9)).save(tmp_path / "shot.png")
    reading = read(tmp_path)
    assert sorted(reading.dataset.values.tolist()) == sorted(PIXELS)
    assert '1 other file skipped ("shot.png")' in reading.summary


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("<1, 1, 0>\n<0, 0, 1>", None),
        ("1 1 0; 0 0 1", None),
        ("1 1 0, 0 0 1", None),
        ("x1 = 110, x2 = 001", None),
        ("['110', '001']", None),
        ("Pattern 1: 1 1 0\nPattern 2: 0 0 1", None),
        ('name,vector\np,"(1, 1, 0)"\nq,"(0, 0, 1)"', None),
        ('p,"(1"," 1"," 0)"\nq,"(0"," 0"," 1)"', None),
        ("(1, 1, 0) -> (0, 1, 0)\n(0, 0, 1) -> (1, 0, 0)", ("010", "100")),
        ("p1 = [1 1 0], t1 = [0 1]\np2 = [0 0 1], t2 = [1 0]", ("01", "10")),
        ("[([1, 1, 0], 'a'), ([0, 0, 1], 'b')]", ("a", "b")),
        ("X = np.array([[1, 1, 0],\n [0, 0, 1]])\ny = [1, 2]", ("1", "2")),
    ],
)
def test_vectors_and_their_targets(reading_of, text, classes):
    data = reading_of(text).dataset
    assert data.values.tolist() == VECTORS
    assert data.class_names == classes


def test_tuples_that_a_spreadsheet_cut_at_their_commas(tmp_path):
    book = openpyxl.Workbook()
    for vector in VECTORS:
        book.active.append(str(tuple(vector)).split(","))
    book.save(tmp_path / "cut.xlsx")
    assert read(tmp_path / "cut.xlsx").dataset.values.tolist() == VECTORS


@pytest.mark.parametrize(
    "text",
    [
        "4 2 1\n\n0 0\n0\n\n0 1\n1\n\n1 0\n1\n\n1 1\n0\n",
        "SNNS pattern definition file\nNo. of patterns : 4\nNo. of input units : 2\nNo. of output units : 1\n"
        "0 0 1\n0 1 2\n1 0 2\n1 1 3\n",
        "a\tb\tkind\nc\tc\td\n\n0\t0\tno\n0\t1\tyes\n1\t0\tyes\n1\t1\tno\n",
    ],
)
def test_declared_formats_give_their_class(reading_of, text):
    data = reading_of(text).dataset
    assert data.values.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert data.classes[1] == data.classes[2] != data.classes[0]


def test_orange_types_may_all_be_lists_of_values(reading_of):
    data = reading_of("age\tlens\nyoung old\tsoft hard\n\tclass\n" + "young\tsoft\nold\thard\n" * 3).dataset
    assert data.rows == 6
    assert data.class_names == ("soft", "hard")


def test_a_digit_after_grey_pixels_is_the_class_but_a_last_pixel_is_not(reading_of):
    pixels = np.random.default_rng(0).integers(0, 17, (200, 64))
    pixels[:, -1] = [0] * 197 + [1, 2, 3]

    def features(rows):
        return reading_of("\n".join(",".join(map(str, row)) for row in rows)).dataset.features

    assert features(pixels) == 64
    assert features(np.column_stack([pixels, np.arange(200) % 10])) == 64


def test_short_matlab_names_tell_targets_and_the_training_set(tmp_path):
    points = np.random.default_rng(0).random((12, 2))
    labels = np.arange(12) % 2
    savemat(tmp_path / "net.mat", {"P": points[:8].T, "T": labels[:8]})
    savemat(tmp_path / "sets.mat", {"Xte": points, "Yte": labels, "Xtr": points[:8], "Ytr": labels[:8]})
    for name in ("net.mat", "sets.mat"):
        data = read(tmp_path / name).dataset
        assert data.values.tolist() == points[:8].tolist()
        assert data.classes.tolist() == labels[:8].tolist()


@pytest.mark.parametrize(
    "stamp",
    [
        lambda at: 1_600_000_000 + 60 * at,
        lambda at: f"2020/0{at % 3 + 1}/03",
        lambda at: f"2020-0{at % 3 + 1}",
    ],
)
def test_times_under_any_header_are_neither_feature_nor_class(reading_of, stamp):
    data = reading_of("zeit,a,b\n" + "".join(f"{stamp(at)},{at}.5,0.{at}\n" for at in range(30))).dataset
    assert data.features == 2
    assert not data.class_names
