"""Progress, cancelling, limits, and input of any shape."""

import gzip
import io
import subprocess
import sys

import numpy as np
import openpyxl
import pytest
import scipy.io
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from artsim.core.errors import InputError
from artsim.files.reading import load, read, read_like


def written(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def workbook():
    book = openpyxl.Workbook()
    for row in (["x", "y"], [1.5, 2], [2.5, 3]):
        book.active.append(row)
    return written(book.save)


POINTS = np.array([[1.5, 2], [2.5, 3], [3.5, 9]])
PICTURE = Image.fromarray(np.eye(4, dtype=np.uint8) * 255)
SAMPLES = {
    "table.csv": b'Title\nid,x,y,kind\n1,1.5,"2,000.5",a\n2,2.5,?,b\n3,3.5,4,a\n4,1,2,b\n',
    "european.csv": b"x;y\r\n1,5;2\r\n2,5;1.000,5\r\n",
    "aligned.dat": b"  x  y\n1 1.5  2\n2 2.5  3\n3 4 5\n",
    "words.data": b"p,x,?\ne,x,s\ne,b,s\np,b,?\n",
    "art.txt": b'T\n###\n.#.\n\n"X"\n#.#\n.#.\n',
    "digits.txt": b"A\n1 0\n0 1\n\nB\n1 1\n0 1\n",
    "bits.txt": b'0011 "a"\n0110\n',
    "a.arff": b"@relation r\n@attribute x real\n@attribute c {a,'b c'}\n@data\n1.5,a\n2,'b c'\n{0 3}\n",
    "a.pat": b"SNNS pattern definition file\nNo. of patterns : 2\nNo. of input units : 1\n"
    b"No. of output units : 2\n0.5 1 0\n2 0 1\n",
    "spaces.txt": b" ##\n#  #\n// A\n\n###\n#  #\n// B\n",
    "labelled.txt": b"0110\n1001\n 1\n1110\n1001\n 2\n",
    "vectors.txt": b"x1 = [1 0 0.5];\nx2 = (0, 1, 2) -> b\n",
    "matrices.txt": b"X = [1.5 2; 3 4; 5 6];\ny = [1 2 1];\n",
    "words.txt": b"1100, 0001,\n1000\n",
    "fann.data": b"3 2 2\n0.1 0.2\n1 0\n0.8 0.9\n0 1\n0.2 0.1\n1 0\n",
    "a.tab": b"a\tb\tk\nc\tc\td\n\tmeta\tclass\n1.5\t2\tu\n2.5\t3\tv\n",
    "a.libsvm": b"1 1:0.2 3:0.4\n-1 2:0.7\n",
    "a.csv.gz": gzip.compress(b"1.5,2\n2.5,3\n", mtime=0),
    "a.tif": written(lambda file: PICTURE.save(file, "TIFF")),
    "a.webp": written(lambda file: PICTURE.save(file, "WEBP", lossless=True)),
    "a.npy": written(lambda file: np.save(file, POINTS)),
    "a.npz": written(lambda file: np.savez(file, X=POINTS, y=[1, 2, 1])),
    "a.pbm": b"P1\n2 2\n1 0\n0 1\n",
    "a.png": written(lambda file: PICTURE.save(file, "PNG")),
    "a.jpg": written(lambda file: PICTURE.save(file, "JPEG")),
    "a.mat": written(lambda file: scipy.io.savemat(file, {"X": POINTS})),
    "a.xlsx": workbook(),
}
READ_IN_A_PROCESS = ("a.mat", "a.xlsx")
TOKENS = [bytes([byte]) for byte in b",;\t \n\r\"'#.-019{}\\\0\xff"] + [b"\n\n", b"1e999", b"NA", b"9" * 30]


@st.composite
def mangled(draw, content):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(content)))
        new = draw(st.sampled_from(TOKENS) | st.binary(max_size=3))
        removed = draw(st.sampled_from([len(new), 0, 1, 7, len(content)]))
        content = content[:start] + new + content[start + removed :]
    return content


@pytest.mark.parametrize("name", SAMPLES)
def test_mangled_input_gives_a_result_or_one_plain_line(saved, name):
    training = read(saved(SAMPLES[name], name))

    @settings(max_examples=5 if name in READ_IN_A_PROCESS else 60, derandomize=True)
    @given(mangled(SAMPLES[name]))
    def check(content):
        path = saved(content, name)
        for attempt in (read, lambda path: read_like(path, training.layout, training.dataset.scale)):
            try:
                reading = attempt(path)
            except InputError as error:
                line = str(error)
                assert line.startswith(name)
            else:
                line = reading.summary
                assert reading.dataset.rows == len(reading.dataset.row_numbers) > 0
                assert np.isfinite(reading.dataset.values).all()
            assert line.replace("\N{SOFT HYPHEN}", "").isprintable()  # that one is the user's own text

    check()


@pytest.mark.parametrize("name", SAMPLES)
def test_progress_rises_to_one_and_an_exception_from_it_cancels(saved, name):
    path, reports = saved(SAMPLES[name], name), []
    load(path, reports.append)
    assert (reports[0], reports[-1]) == (0, 1)
    assert np.diff(reports).min() > -1e-9

    def cancel(done):
        if done > 0:
            raise TimeoutError("cancelled")

    with pytest.raises(TimeoutError, match="cancelled"):
        load(path, cancel)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("2,3\n" * 2_000_001, "2,000,001 rows; the limit is 2,000,000"),
        ("2," * 16_384 + "2\n", "16,385 features; the limit is 16,384"),
        ("#" * 16_385, "16,385 features; the limit is 16,384"),
        ("".join(f"w{row // 2},a\n" for row in range(34_000)), "features; the limit is 16,384"),
    ],
    ids=["rows", "columns", "pixels", "one-hot"],
)
def test_input_past_the_limits_is_refused(refusal_of, content, message):
    assert message in refusal_of(content, label="none")


def test_a_missing_file_and_an_archive_are_named(tmp_path, refusal_of):
    with pytest.raises(InputError, match=r"gone\.csv: It cannot be opened"):
        load(tmp_path / "gone.csv")
    assert refusal_of(b"\x1f\x8b", "a.tar.gz") == "a.tar.gz: It is a compressed archive. Unpack it first."


def test_text_art_needs_no_heavy_library(saved):
    script = (
        "import sys, pathlib, artsim.files.reading as reading; reading.read(pathlib.Path(sys.argv[1]));"
        "print({'pandas', 'scipy', 'PIL', 'python_calamine', 'PySide6', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, saved("#.\n.#\n")], text=True) == "set()\n"
