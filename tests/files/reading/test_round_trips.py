"""Random grids and tables, written in each layout that artsim reads, and read back."""

import gzip
import io

import numpy as np
import pytest
import scipy.io
from PIL import Image

from artsim.files.reading import Choices, read

SEEDS = range(25)
MARKS = ["#.", "#*", "X-", "XO", "o.", "*_", "@+", "+-", "█░", "1.", "10", "# ", "1 ", "O ", "A.", "BW"]


def random_grids(rng):
    """Paper is the commoner, and every row has ink. Some ink touches each side."""
    count, height, width = rng.integers(3, 7), rng.integers(3, 9), rng.integers(4, 9)
    grids = rng.random((count, height, width)) < 0.15
    for grid in grids:
        grid[np.arange(height), rng.integers(width, size=height)] = True
    grids[0, :2] = [[True, True, *[False] * (width - 2)], [True, *[False] * (width - 2), True]]
    grids[1, 0] = [False, True, *[False] * (width - 2)]
    return grids if grids.mean() < 0.5 else random_grids(rng)


def drawn(grid, marks, gap=""):
    return [gap.join(marks[1 - pixel] for pixel in row) for row in grid.astype(int)]


def check(data, grids):
    assert data.grid == grids.shape[1:]
    assert data.values.tolist() == grids.reshape(len(grids), -1).tolist()


@pytest.mark.parametrize("marks", MARKS)
@pytest.mark.parametrize("place", ["none", "above", "below", "above, no gap", "below, no gap"])
def test_bitmaps_in_any_marks_with_names_above_or_below(reading_of, marks, place):
    for seed in SEEDS:
        grids = random_grids(rng := np.random.default_rng(seed))
        gap = "" if " " in marks else rng.choice(["", " "])
        names = tuple(f"letter {k}" for k in range(len(grids)))
        comment, strips = rng.choice(["", "// "]) if "no gap" not in place else "", rng.random() < 0.5
        lines = []
        for name, grid in zip(names, grids, strict=True):
            rows = [row.rstrip() if strips else row for row in drawn(grid, marks, gap)]
            lines += [comment + name] * ("above" in place) + rows + [comment + name] * ("below" in place)
            lines += [""] * ("no gap" not in place)
        data = reading_of(rng.choice(["\n", "\r\n"]).join(lines)).dataset
        check(data, grids)
        assert data.row_names == (None if place == "none" else names)


@pytest.mark.parametrize("marks", ["10", "#.", "# "])
def test_a_number_below_each_bitmap_is_its_class(reading_of, marks):
    for seed in SEEDS:
        grids = random_grids(rng := np.random.default_rng(seed))
        classes = [str(digit) for digit in rng.integers(10, size=len(grids))]
        lines = [
            line
            for grid, digit in zip(grids, classes, strict=True)
            for line in (*drawn(grid, marks), f" {digit}")
        ]
        data = reading_of("\n".join(["Digits, by hand", "", "depth = 1", *lines])).dataset
        check(data, grids)
        assert list(map(data.class_name, range(data.rows))) == classes


@pytest.mark.parametrize(
    ("marks", "gap"), [("#.", ""), ("# ", ""), ("10", ""), ("10", " "), ("10", ","), (("1", "-1"), " ")]
)
@pytest.mark.parametrize("count", [1, None])
def test_the_grid_parts_bitmaps_that_run_on(reading_of, marks, gap, count):
    for seed in SEEDS:
        grids = random_grids(rng := np.random.default_rng(seed))[:count]
        grids[-1, -1] = grids[1:, 1] = False  # blank rows, which an editor may strip to nothing
        text = "".join(
            f"{row.rstrip() if seed % 2 else row}\n" for grid in grids for row in drawn(grid, marks, gap)
        )
        check(
            reading_of(
                text, grid=grids.shape[1:], ink="#" if rng.random() < 0.3 and "#" in marks else None
            ).dataset,
            grids,
        )


@pytest.mark.parametrize("form", ["#.", "#*", "10", "# ", ".png", ".webp", ".tiff"])
def test_a_folder_with_one_bitmap_in_each_file(tmp_path, form):
    for seed in SEEDS[:8]:
        grids, folder = random_grids(np.random.default_rng(seed)), tmp_path / str(seed)
        for k, grid in enumerate(grids):
            (part := folder / "ab"[2 * k // len(grids)]).mkdir(parents=True, exist_ok=True)
            if form.startswith("."):
                Image.fromarray(255 - 255 * grid.astype(np.uint8)).save(part / f"p{k}{form}", lossless=True)
            else:
                (part / f"p{k}.txt").write_text("\n".join(row.rstrip() for row in drawn(grid, form)))
        (folder / "README.md").write_text("Some letters,\ndrawn by chance.\n")
        reading = read(folder)
        check(reading.dataset, grids)
        assert reading.dataset.class_names == ("a", "b")
        assert reading.dataset.row_names[-1] == f"p{len(grids) - 1}"
        assert '1 other file skipped ("README.md")' in reading.summary


def joined(row, gap):
    return gap.join(map(str, row))


VECTORS = {
    "tuples": lambda rows: "\n".join(f"({joined(row, ', ')})" for row in rows),
    "on one line": lambda rows: "Cluster " + ", ".join(f"({joined(row, ',')})" for row in rows) + ".",
    "a set": lambda rows: "{" + ", ".join(f"({joined(row, ', ')})" for row in rows) + "}",
    "assignments": lambda rows: "\n".join(
        f"x{k} = [{joined(row, ' ')}]; % one" for k, row in enumerate(rows)
    ),
    "column vectors": lambda rows: "\n".join(f"p{k} = [{joined(row, '; ')}];" for k, row in enumerate(rows)),
    "transposes": lambda rows: "\n".join(f"{k + 1}. ({joined(row, ' ')})^T" for k, row in enumerate(rows)),
    "a matrix": lambda rows: "X = [" + "; ".join(joined(row, " ") for row in rows) + "];",
    "a matrix on lines": lambda rows: "X = [\n" + "\n".join(joined(row, ", ") for row in rows) + "\n];",
    "Python": lambda rows: f"X = np.array({rows})",
    "NumPy": lambda rows: str(np.array(rows)),
    "decimal commas": lambda rows: "\n".join(f"({joined(row, '; ')})".replace(".", ",") for row in rows),
}


@pytest.mark.parametrize("write", VECTORS.values(), ids=VECTORS)
def test_vectors_as_books_print_them(reading_of, write):
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        shape = rng.integers(2, 9), rng.integers(2, 6)
        rows = (rng.integers(2, size=shape) if seed % 2 else rng.normal(size=shape).round(2)).tolist()
        assert reading_of(write(rows)).dataset.values.tolist() == rows


@pytest.mark.parametrize("gap", [", ", " ", ",\n", "\n"])
def test_words_of_bits(reading_of, gap):
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        rows = rng.integers(2, size=(rng.integers(2, 9), rng.integers(4, 12))).tolist()
        assert reading_of(gap.join(joined(row, "") for row in rows)).dataset.values.tolist() == rows


def lines_of(rows, gap=" "):
    return "".join(f"{joined(row, gap)}\n" for row in rows)


def with_targets(X, y, off=0):
    return [[*row, *(1 if k == label else off for k in range(3))] for row, label in zip(X, y, strict=True)]


def with_class(X, y):
    return [[*row, f"kind{label}"] for row, label in zip(X, y, strict=True)]


def names(X):
    return [f"f{k}" for k in range(len(X[0]))]


def matlab(**variables):
    file = io.BytesIO()
    scipy.io.savemat(file, variables)
    return file.getvalue()


def arff(X, y):
    head = "".join(f"@attribute {name} real % a feature\n" for name in names(X))
    ends = ["", " % sure, it's so", ",{2}", ", {0.5} % light"]
    rows = [
        f"{joined(row, ',')},{['#a', chr(39) + 'b, c' + chr(39), chr(34) + 'd%' + chr(34)][label]}"
        for row, label in zip(X, y, strict=True)
    ]
    body = "".join(f"{row}{ends[k % 4]}\n" for k, row in enumerate(rows))
    return f"@relation r\n{head}@attribute class {{#a,'b, c',\"d%\"}} % {{3}}\n@data\n{body}"


def snns(X, y):
    head = f"No. of patterns : {len(X)}\nNo. of input units : {len(X[0])}\nNo. of output units : 3\n"
    return f"SNNS pattern definition file V3.2\n\n{head}\n{lines_of(with_targets(X, y))}"


def libsvm(X, y):
    return lines_of(
        [label, *(f"{k}:{x}" for k, x in enumerate(row, 1) if x)] for row, label in zip(X, y, strict=True)
    )


def orange(X, y):
    width = len(X[0])
    return lines_of(
        [[*names(X), "k"], [*"c" * width, "d"], [*[""] * width, "class"], *with_class(X, y)], "\t"
    )


# Each gives the file's content, and the options that it needs.
TABLES = {
    "one-hot.txt": lambda X, y: (lines_of(with_targets(X, y)), {}),
    "bipolar targets.txt": lambda X, y: (lines_of(with_targets(X, y, -1)), {}),
    "named targets.csv": lambda X, y: (
        lines_of([[*names(X), "y1", "y2", "y3"], *with_targets(X, y)], ","),
        {},
    ),
    "binary code.txt": lambda X, y: (
        lines_of([label // 2, label % 2, *row] for row, label in zip(X, y, strict=True)),
        {"label": "1-2"},
    ),
    "sizes.txt": lambda X, y: (f"{len(X)} {len(X[0])}\n{lines_of(with_class(X, y))}", {}),
    "inputs and outputs.txt": lambda X, y: (f"{len(X[0])} 3\n{lines_of(with_targets(X, y))}", {}),
    "fann.data": lambda X, y: (
        f"{len(X)} {len(X[0])} 3\n"
        + lines_of(part for row in with_targets(X, y) for part in (row[:-3], row[-3:])),
        {},
    ),
    "proben.dt": lambda X, y: (
        f"bool_in=0\nreal_in={len(X[0])}\nbool_out=3\nreal_out=0\n{lines_of(with_targets(X, y))}",
        {},
    ),
    "a.pat": lambda X, y: (snns(X, y), {}),
    "a.arff": lambda X, y: (arff(X, y), {}),
    "a.libsvm": lambda X, y: (libsvm(X, y), {}),
    "a.tab": lambda X, y: (orange(X, y), {}),
    "a.csv.gz": lambda X, y: (gzip.compress(lines_of(with_class(X, y), ",").encode()), {}),
    "stamped.csv": lambda X, y: (
        lines_of(([1700000000 + k * k, *r] for k, r in enumerate(with_class(X, y))), ","),
        {},
    ),
    "columns.csv": lambda X, y: (
        lines_of(zip([*names(X), "class"], *with_class(X, y), strict=True), ","),
        {"transpose": True},
    ),
    "preamble.txt": lambda X, y: (lines_of(with_class(X[:2], [7, 8]) + with_class(X, y)), {"skip": 2}),
    "cyrillic.csv": lambda X, y: (
        lines_of(with_class(X, y), ";").replace(".", ",").replace("kind", "вид").encode("cp1251"),
        {"encoding": "cp1251", "decimal": ","},
    ),
    "struct.mat": lambda X, y: (matlab(test={"x": X + X, "y": y + y}, training={"x": X, "y": y}), {}),
    "network.mat": lambda X, y: (matlab(inputs=np.transpose(X), targets=np.eye(3)[y].T), {}),
    "chosen.mat": lambda X, y: (matlab(Xtrain=X + X, ytrain=y + y, Xtest=X, ytest=y), {"part": "xtest"}),
}


@pytest.mark.parametrize("name", TABLES)
def test_tables_with_classes(saved, name):
    for seed in SEEDS[:2] if name.endswith(".mat") else SEEDS:
        rng = np.random.default_rng(seed)
        y = rng.permutation(np.arange(rng.integers(7, 30)) % 3).tolist()
        X = rng.normal(size=(len(y), rng.integers(2, 6))).round(2).tolist()
        content, choices = TABLES[name](X, y)
        data = read(saved(content, name), Choices(**choices)).dataset
        assert data.values.tolist() == X
        assert len(data.class_names) == len(set(zip(data.classes.tolist(), y, strict=True))) == 3
