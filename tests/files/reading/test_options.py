"""What the user can say about a file, how that carries over to its test file, and what is never guessed."""

import io
import json
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from click.testing import CliRunner
from PIL import Image

from artsim.cli.commands import commands
from artsim.files.reading import Option, ReadError, read

INPUTS = Path(__file__).parent / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text())


def run(*arguments):
    result = CliRunner().invoke(commands, ["run", *map(str, arguments), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_kind_of_input_reads_as_expected(name):
    expected = EXPECTED[name]
    found = run(INPUTS / name, *expected["options"], "--rho", "1")
    found["classes"] = found["classes"] and len(found["classes"])
    found["first_row_sum"] = sum(found["top_down"][0])
    assert {key: found[key] for key in expected if key != "options"} == {
        key: value for key, value in expected.items() if key != "options"
    }


@pytest.mark.parametrize(
    ("content", "option"),
    [
        ("a;b\n1.250;12\n980;15\n", Option.DECIMAL),
        ("a\tb\n1.250\t12\n980\t15\n", Option.DECIMAL),
        ("a;b\n" + "980;1\n" * 5000 + "1.251;2\n980;1\n", Option.DECIMAL),
        ("a;b\n1,250;12\n980;15\n", Option.DECIMAL),
        ("mass\n1,5\n2,25\n", Option.DECIMAL),
        ("x,y\n1,2\n".encode("utf-16-le"), Option.ENCODING),
        ("###\n #\n\n#\n#\n###\n\n# #\n###\n", Option.GRID),
    ],
    ids=range(7),
)
def test_an_ambiguous_file_names_the_option_that_settles_it(reading_of, content, option):
    with pytest.raises(ReadError, match=f"--{option}") as refusal:
        reading_of(content)
    assert refusal.value.option is option


@pytest.mark.parametrize(
    ("text", "choices", "values"),
    [
        ("a;b\n1.250;12\n980;15\n", {"decimal": ","}, [[1250, 12], [980, 15]]),
        ("a;b\n1.250;12\n980;15\n", {"decimal": "."}, [[1.25, 12], [980, 15]]),
        ("a;b\n1.250;12.5\n980;15\n", {}, [[1.25, 12.5], [980, 15]]),
        ("a;b\n1,250;12\n980;15\n", {"decimal": "."}, [[1250, 12], [980, 15]]),
        ("mass\n1,5\n2,25\n", {"decimal": ","}, [[1.5], [2.25]]),
        ("mass\n1,5\n2,25\n", {"decimal": "."}, [[1, 5], [2, 25]]),
        ("#.\n.o\n", {"ink": ".o"}, [[0, 1, 1, 1]]),
        ("abc\ncab\n", {"ink": "a"}, [[1, 0, 0, 0, 1, 0]]),
        ("280\n828\n", {"ink": "8"}, [[0, 1, 0, 1, 0, 1]]),
        ("# #\n###\n", {"ink": " "}, [[0, 1, 0, 0, 0, 0]]),
        ("#.@\no#.\n", {}, [[1, 0, 1, 0, 1, 0]]),
        ("#..#\n.##.\n", {"grid": (2, 2)}, [[1, 0, 0, 1], [0, 1, 1, 0]]),
        ("* * *\n  *\n  *\n", {}, [[1, 1, 1, 0, 1, 0, 0, 1, 0]]),
        ("0011\n0101\n", {"transpose": True}, [[0, 0], [0, 1], [1, 0], [1, 1]]),
        ("P = [1 2 4; 7 5 6]", {"transpose": True}, [[1, 7], [2, 5], [4, 6]]),
        ("A = [1 0; 1 1];\nB = [0 1; 0 0];", {}, [[1, 0, 1, 1], [0, 1, 0, 0]]),
        ("X = [1.5 2; 3 4; 5 6];\ny = [1 2 1];", {}, [[1.5, 2], [3, 4], [5, 6]]),
        ("3 2\n1.5 2\n3 4\n5 6\n", {"skip": 0}, [[3, 2], [1.5, 2], [3, 4], [5, 6]]),
        ("3 2\n1 2\n3 4\n5 6\n", {}, [[3, 2], [1, 2], [3, 4], [5, 6]]),
        ("a,b\n#1.5,2\n#2.5,3\n#3.5,4\n4.5,5\n", {}, [[4.5, 5]]),
        ("year,people\n1990,1135000000\n2000,1263000000\n", {}, [[1990, 1135000000], [2000, 1263000000]]),
        ("4 2 1\n0 0 0\n0 1 1\n1 0 1\n1 1 0\n", {}, [[0, 0], [0, 1], [1, 0], [1, 1]]),
        ("2\n3\n1 0 1\n0 1 1\n", {}, [[1, 0, 1], [0, 1, 1]]),
        ("2,2,cat,dog\n1.5,2,0\n3,4,1\n", {}, [[1.5, 2], [3, 4]]),
        ("#.\n.#\n==\n##\n..\n", {}, [[1, 0, 0, 1], [1, 1, 0, 0]]),
        ("A\n0,1\n1,1\n\nB\n1,0\n0,0\n", {}, [[0, 1, 1, 1], [1, 0, 0, 0]]),
        ("0,1\n1,1\n\n1,0\n0,0\n", {}, [[0, 1], [1, 1], [1, 0], [0, 0]]),
        ("x1 = 1 0 0\nx2 = 0 1 1\n", {}, [[1, 0, 0], [0, 1, 1]]),
        ("1.5 10:30\n2.5 11:45\n", {}, [[1.5], [2.5]]),
        ("（1，0）\n（0，1）\n", {}, [[1, 0], [0, 1]]),
        ("Pets\n\na;k;b\n\nc;d;c\n;class\n1,5;1;2\n2,5;2;3\n", {}, [[1.5, 2], [2.5, 3]]),
        ("a\tb\nc\tc\n\n1.5\t2\n2.5\t3\n", {}, [[1.5, 2], [2.5, 3]]),
        ("Votes (1, 2)\nk;v\nu;y\nu;n\nw;y\nw;n\n", {}, [[1, 0], [1, 0], [0, 1], [0, 1]]),
        ("+ a\n- a\n+ b\n- b\n", {}, [[1, 0], [0, 1], [1, 0], [0, 1]]),
        ("1 d -1\n-1 d 1\n1 c 1\n-1 c 1\n", {}, [[1, 0], [0, 1], [1, 1], [0, 1]]),
        (
            "1 1 0\n0 1 1\n0 1 -1\n\n1 0 0\n1 1 1\n1 0 -1\n",
            {},
            [[1, 1, 0], [0, 1, 1], [0, 1, -1], [1, 0, 0], [1, 1, 1], [1, 0, -1]],
        ),
        ("A ..#.#.\nB ##...@\n", {}, [[0, 0, 1, 0, 1, 0], [1, 1, 0, 0, 0, 1]]),
        ("..#.#., 1\n##...@, 2\n", {"ink": "#"}, [[0, 0, 1, 0, 1, 0], [1, 1, 0, 0, 0, 0]]),
        ('"(1, 0)"\n"(0, 1)"\n', {}, [[1, 0], [0, 1]]),
        ('k,at,m\na,"(1, 2)",3.5\nb,"(4, 5)",6.5\n', {}, [[3.5], [6.5]]),
        ("a (0; 1),b\n1.5,(2.5)\n3,4\n", {}, [[1.5, -2.5], [3, 4]]),
    ],
)
def test_small_files_with_and_without_options(reading_of, text, choices, values):
    assert reading_of(text, **choices).dataset.values.tolist() == values


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"part": "Sheet1"}, "--part does not apply"),
        ({"skip": 9}, "Nothing is left of it after 9 lines"),
        ({"encoding": "klingon"}, 'There is no encoding "klingon"'),
        ({"ink": "#"}, 'No pixel is "#"'),
        ({"label": "1-2"}, "only if they hold two values"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(refusal_of, choices, message):
    assert message in refusal_of("1 2 5\n3 4 6\n", **choices)


@pytest.mark.parametrize("slip", ["(0, l)", "(0, 1", "0, 1)", "(0, 1, 1)"])
def test_a_vector_with_a_slip_is_never_dropped(refusal_of, slip):
    assert "line 2: " in refusal_of(f"(1, 0)\n{slip}\n(1, 1)\n(0, 0)\n")


def test_one_hot_columns_stay_features_without_strong_evidence(reading_of):
    rows = "".join(f"{k}.5,{k * 7 % 10}.5,{k % 2},{1 - k % 2}\n" for k in range(10))
    reading = reading_of(f"mass,age,female,male\n{rows}")
    assert (reading.dataset.features, reading.dataset.class_names) == (4, None)
    assert "columns 3-4 are one-hot" in reading.summary
    assert reading_of(f"mass,age,is_cat,is_dog\n{rows}", label="3-4").dataset.class_names == ("cat", "dog")
    assert read(INPUTS / "one-hot-targets.txt").dataset.features == 23


def test_many_rows_show_targets_after_pixels_but_not_after_other_one_hot_columns(reading_of):
    rng = np.random.default_rng(0)
    targets = np.eye(4, dtype=int)[rng.integers(4, size=80)]
    for inputs, features in [(rng.integers(2, size=(80, 16)), 16), (rng.permutation(targets), 8)]:
        text = "".join(" ".join(map(str, row)) + "\n" for row in np.hstack([inputs, targets]))
        assert reading_of(text).dataset.features == features


def test_dates_that_repeat_are_no_class(reading_of):
    text = "day,a,b\n" + "".join(f"2024-01-0{k // 3 + 1},{k}.5,{k * 7 % 9}.5\n" for k in range(9))
    assert reading_of(text).dataset.class_names is None


def test_a_class_has_one_spelling_but_a_letter_keeps_its_case(reading_of):
    reading = reading_of("x,class\n1.5,adelie\n2.5,Adelie\n3.5,Adelie\n4.5,A\n5.5,a\n")
    assert reading.dataset.class_names == ("Adelie", "A", "a")
    assert '"adelie" read as "Adelie"' in reading.summary


def test_an_assumed_code_page_is_named(reading_of):
    assert "assumed to be windows-1252" in reading_of("coût,b\n1.5,2\n".encode("cp1252")).summary
    assert "assumed" not in reading_of("coût,b\n1.5,2\n").summary


def test_another_sheet_can_be_chosen_and_a_test_sheet_tests(saved):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, rows in [
        (book.active, [[1.5, 2], [9.5, 8], [9, 8]]),
        (book.create_sheet("Test"), [[9.5, 8], [1.5, 2]]),
    ]:
        for row in rows:
            sheet.append(row)
    book.save(file)
    path = saved(file.getvalue(), "book.xlsx")
    assert run(path, "--part", "test")["rows"] == 2
    assert run(path, "--test", path)["predictions"] == [2, 1]
    with pytest.raises(ReadError, match=r'no part "3rd"\. It has "Sheet", "Test"'):
        run(path, "--part", "3rd")


RUSSIAN = "вес,класс\n1.5,кот\n9.5,пёс\n"
PREAMBLE = "7 1 a\n8\n"


@pytest.mark.parametrize(
    ("training", "options", "test"),
    [
        (
            RUSSIAN.encode("cp1251"),
            "--encoding cp1251 --label 2",
            "вес,класс\n9,пёс\n2,КОТ\n".encode("cp1251"),
        ),
        (RUSSIAN.encode("cp1251"), "--encoding cp1251 --label 2", "вес,класс\n9,пёс\n2,кот\n"),
        ("x;class\n1.250;a\n980;b\n", "--decimal ,", "x;class\n1.240;a\n1.000;b\n"),
        ("x;class\n1.250,5;a\n980;b\n", "", "x;class\n1.240;a\n1.000;b\n"),
        ("x;class\n1.250;a\n980;b\n", "--decimal ,", "x,class\n1240.5,a\n985.5,b\n"),
        ("x,1.5,9.5\nclass,a,b\n", "--transpose", "x,9,2,1\nclass,b,a,a\n"),
        ("x,1.5,9.5\nclass,a,b\n", "--transpose", "x,class\n9,b\n2,a\n"),
        (f"{PREAMBLE}1.5 2 a\n9.5 8 b\n", "--skip 2 --label 3", f"{PREAMBLE}9 8 b\n2 2 a\n"),
        ("7\n8\n1.5 2 a\n9.5 8 b\n", "--skip 2 --label 3", "9 8 b\n2 2 a\n2 2 a\n"),
        ("1.5 0 1\n5.5 1 0\n9.5 1 1\n", "--label 2-3", "1.6 0 1\n5.4 1 0\n"),
        ("ab\nbb\n1\nbb\nba\n2\n", "--ink a", "bb\nba\n2\nab\nbb\n1\n"),
        ("*++\n+++\n1\n\n+++\n++*\n2\n", "", "**+\n**+\n1\n\n+**\n+**\n2\n"),
        ("1 1:0.1 3:0.5\n2 1:0.9 2:0.9\n", "", "2 1:0.9 2:0.8\n1 1:0.1\n"),
    ],
    ids=range(13),
)
def test_a_test_file_is_read_as_its_training_file_was(saved, tmp_path, training, options, test):
    test_file, kept = saved(test, "test.txt"), tmp_path / "kept.artsim"
    direct = run(saved(training), *options.split(), "--model", "sfam", "--test", test_file, "--save", kept)
    assert direct["accuracy"] == 1
    assert len(direct["predictions"]) >= 2
    assert run(kept, "--test", test_file)["predictions"] == direct["predictions"]


@pytest.fixture
def photographs(tmp_path):
    ramp = np.linspace(0, 255, 16).astype(np.uint8)
    for name, pixels in {"across": np.tile(ramp, (16, 1)), "down": np.tile(ramp[:, None], (1, 16))}.items():
        (tmp_path / "photos" / name).mkdir(parents=True)
        Image.fromarray(pixels).save(tmp_path / "photos" / name / "1.pgm")
    return tmp_path / "photos"


def test_photographs_keep_their_grey_levels_unless_the_model_needs_bits(photographs, tmp_path):
    kept = tmp_path / "kept.artsim"
    grey = run(photographs, "--rho", "1", "--save", kept)
    assert grey["top_down"][0][:3] == pytest.approx([1, 14 / 15, 13 / 15])
    for source in (photographs, kept):
        bits = run(source, "--model", "art1", "--rho", "1", "--test", photographs)
        assert (bits["top_down"][0][:16], bits["predictions"]) == ([1] * 8 + [0] * 8, [1, 2])


def test_each_page_of_a_tiff_file_is_a_pattern(tmp_path):
    first, second = (Image.fromarray(np.array([row], np.uint8)) for row in ([0, 255], [255, 0]))
    first.save(tmp_path / "stack.tif", save_all=True, append_images=[second])
    assert read(tmp_path / "stack.tif").dataset.values.tolist() == [[1, 0], [0, 1]]
