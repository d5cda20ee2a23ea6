"""Tables in text, as people save and type them."""

import random

import pytest

from artsim.files.reading import interpret, load_text

CLEAN = "x,y,kind\n1.5,2000.25,a\n2.5,-3.5,b\n3,0.125,a\n4.5,7,b\n"
POINTS = [[1.5, 2000.25], [2.5, -3.5], [3, 0.125], [4.5, 7]]
HEADER, BODY = CLEAN.split("\n", 1)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")

SAME_AS_CLEAN = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "aligned": "  x    y      kind\n 1.5 2000.25  a\n 2.5\t\t-3.5 b\n 3   0.125\t a\n 4.5  7  b  \n",
    "markdown": "| x | y | kind |\n|---|---|---|\n"
    + "".join(f"|{r.replace(',', '|')}|\n" for r in BODY.split()),
    "space after comma": CLEAN.replace(",", ", "),
    "decimal commas": EUROPEAN,
    "decimal commas between spaces": EUROPEAN.replace(";", " "),
    "decimal commas in quotes": 'x,y,kind\n"1,5","2000,25",a\n"2,5","-3,5",b\n3,"0,125",a\n"4,5",7,b\n',
    "thousands commas": CLEAN.replace("2000.25", '"2,000.25"'),
    "thousands points": EUROPEAN.replace("2000", "2.000"),
    "thousands spaces": EUROPEAN.replace("2000", "2\u00a0000"),
    "brackets for minus": CLEAN.replace("-3.5", "(3.5)"),
    "currency": CLEAN.replace("2000.25", "$2000.25"),
    "exponents": CLEAN.replace("0.125", "1.25E-01"),
    "windows": CLEAN.replace("\n", "\r\n").rstrip(),
    "old mac": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "title": "Survey of 2020,,\n,,\n" + CLEAN,
    "prose": "Points, measured twice\nin 3 rooms.\n\n" + CLEAN,
    "details": "Samples,4\nDate:,2020\n" + CLEAN,
    "comments": "# made by hand\n" + CLEAN.replace("a\n", "a # sure\n% next\n"),
    "commented header": "# " + CLEAN,
    "empty rows": CLEAN.replace("b\n", "b\n\n,,\n  \n"),
    "units": f"{HEADER}\n(cm),(kg),\n{BODY}",
    "no units": f"{HEADER}\n-,-,\n{BODY}",
    "groups": "Place,,What\n" + CLEAN,
    "footer": CLEAN + "Source: our own\n",
    "totals": CLEAN + "Total,2010.875,\n",
    "separator hint": "sep=;\n" + EUROPEAN,
    "spare separators": CLEAN.replace("\n", ",\n"),
    "spare separators in rows": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "remarks on one row": f"{HEADER},remarks\n" + BODY.replace("-3.5,b", '-3.5,b,"odd,\nvery odd"'),
    "fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("content", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_the_spelling_of_a_table_changes_nothing(reading_of, content):
    reading = reading_of(content)
    data = reading.dataset
    assert data.values.tolist() == POINTS
    assert data.feature_names == ("x", "y")
    assert [data.class_name(row) for row in range(4)] == ["a", "b", "a", "b"]
    assert len(reading.dataset.left_out) == 0


@pytest.mark.parametrize("above", ["", "\ufeff", "My points\n", "My points,,\n\n", "# 4 points\n"])
def test_the_first_row_of_a_table_without_a_header_is_kept(reading_of, above):
    assert reading_of(above + BODY).dataset.values.tolist() == POINTS


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1.5,2\n", [[1.5, 2]]),
        ("x\n1.5\n2.5\n", [[1.5], [2.5]]),
        ("1.0\n0.1\n1.1\n", [[1], [0.1], [1.1]]),
        ("10\n11\n100\n", [[10], [11], [100]]),
        ("x y\n---\n1 2\n3 4\n", [[1, 2], [3, 4]]),
        ("1,2\n1.5,1.8\n5,8\n", [[1, 2], [1.5, 1.8], [5, 8]]),
        ("0,1\n0.5,0.5\n", [[0, 1], [0.5, 0.5]]),
        (",0,1\n0,0.5,0.25\n1,0.75,3.0\n", [[0.5, 0.25], [0.75, 3]]),
        ("town,2019,2020\nAyr,5,7\nRye,9,2\n", [[5, 7], [9, 2]]),
        ("Item 1\t0.5\t2\nItem 2\t0.25\t3\n", [[0.5, 2], [0.25, 3]]),
        ("New York  1.5  2\nRye       2.5  3\nAyr       4    5\n", [[1.5, 2], [2.5, 3], [4, 5]]),
        ("#ff0000,1,2\n#00ff00,3,4\n", [[1, 2], [3, 4]]),
        ("1,5;1.250\n2,5;3.000\n", [[1.5, 1250], [2.5, 3000]]),
        ("1.5\t1,250\n2.5\t3,000\n", [[1.5, 1250], [2.5, 3000]]),
        ("−1.5,2\n３,4\n", [[-1.5, 2], [3, 4]]),
    ],
)
def test_small_tables_that_could_be_taken_for_something_else(text, values):
    assert interpret(load_text(text, "Pasted cells")).dataset.values.tolist() == values


@pytest.mark.parametrize("decimal", ".,")
def test_numbers_are_rounded_exactly(reading_of, decimal):
    chance = random.Random(1)
    cells = [f"{chance.random():.{chance.randint(15, 30)}f}e{chance.randint(-300, 300)}" for _ in range(2000)]
    text = "".join(f"{cell};0.5\n" for cell in cells).replace(".", decimal)
    assert reading_of(text).dataset.values[:, 0].tolist() == list(map(float, cells))


@pytest.mark.parametrize("mark", ["", "?", "NA", "n/a", "NaN", "#DIV/0!"])
@pytest.mark.parametrize("row", [0, 2])
def test_a_row_with_a_missing_value_is_left_out_and_counted(reading_of, mark, row):
    lines = BODY.split()
    lines[row] = mark + lines[row][lines[row].index(",") :]
    reading = reading_of("\n".join(lines))
    assert reading.dataset.values.tolist() == POINTS[:row] + POINTS[row + 1 :]
    assert reading.dataset.row_numbers.tolist() == [at + 1 for at in range(4) if at != row]
    assert "1 row left out" in reading.summary


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_typographic_minus_may_be_the_only_special_character(reading_of, encoding):
    text = "x,y\n−1.5,2\n3,−4\n"
    assert reading_of(text.encode(encoding)).dataset.values.tolist() == [[-1.5, 2], [3, -4]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("sign", "£€µ°²½ÄßØ…“–")
def test_a_table_may_be_full_of_any_sign_that_its_encoding_has(reading_of, encoding, sign):
    text = "\ufeff" * ("16" in encoding) + f"x,y,class\n£1,€2,a{sign}\n£3,€4,{sign}b\n£5,€6,a{sign}\n"
    data = reading_of(text.encode(encoding)).dataset
    assert data.values.tolist() == [[1, 2], [3, 4], [5, 6]]
    assert data.class_names == (f"a{sign}", f"{sign}b")


@pytest.mark.parametrize("line", ["", " , ,", '"",""', "# x", " % x", "// x", "---", "```", "sep=,"])
def test_a_line_that_is_no_data_is_skipped_far_down_a_long_file_too(reading_of, line):
    half = "1.5,2.5,a\n-3.5,4,b\n" * 11_000
    reading = reading_of(f"{half}{line}\n{half}{half}".rstrip())
    assert (reading.dataset.rows, len(reading.dataset.left_out)) == (66_000, 0)


def test_a_windows_encoding_keeps_its_accents(reading_of):
    text = "durée;coût;région\n1,5;2;Océanie\n2,5;3;Amérique\n3,5;4;Océanie\n4,5;5;Amérique\n"
    assert reading_of(text.encode("cp1252")).dataset.class_names == ("Océanie", "Amérique")


def test_a_fault_far_down_a_long_file_names_its_line(refusal_of):
    text = "x,y\n\n" + "1.5,2.5\n" * 120_000 + "1.5,high\n" + "1.5,2.5\n" * 10
    assert refusal_of(text, "long.csv").startswith('long.csv, line 120003: in "y", "high" is not a number.')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "data.txt: The file is empty."),
        ("\n# nothing\n", "data.txt: It holds no data."),
        ("x,y\n", "no rows of data"),
        (b"\x7fELF\0\0\0\x01" * 9, "neither a format that artsim reads nor"),
        (CLEAN.replace("2.5", "about 2.5"), 'line 3: in "x", "about 2.5" is not a number'),
        (BODY.replace("1.5", "1.5?"), 'line 1: in "column 1", "1.5?" is not a number'),
        (CLEAN.replace("2.5", "1e999"), 'line 3: the value in "x" is infinite or too large'),
        (CLEAN.replace("2.5", "2,5"), "line 3: it has 4 cells, but the table has 3 columns"),
        ("1.5 2.5 1\n3.5 2\n4.5 1.5 1\n", "line 2: it has 2 cells, but the table has 3 columns"),
        (CLEAN.replace("-3.5,b", '-3.5,"b'), "line 3: a quotation mark is not closed"),
        ("x;y\n1,250;3\n2,500;4\n", 'line 2: in "x", the comma in "1,250" may mark decimals or thousands'),
        (EUROPEAN.replace("4,5", "4.5"), 'line 5: in "x", "4.5" is not a number with the same decimal mark'),
        ("mass\n1,5\n2,25\n", 'line 2: "1,5" may be one number or two'),
        ("<!DOCTYPE html>\n<p>\n<p>\n", "HTML, XML or JSON"),
        ("x y\n1 2 3\n4 5\n", "line 2: it has 3 cells, but the table has 2 columns"),
        (CLEAN + CLEAN, 'line 6: in "x", "x" is not a number'),
        ("x,y\n1,?\n?,2\n", "Every row lacks a value"),
        ("x\n1e308\n-1e308\n", "too large to scale"),
    ],
)
def test_a_broken_or_ambiguous_table_is_refused_with_its_cause(refusal_of, text, message):
    assert message in refusal_of(text)
