"""artsim export."""

import csv
import os
import subprocess
import sys

import pytest
from PIL import Image, ImageSequence

from artsim.cli import main


@pytest.fixture
def export(monkeypatch, tmp_path, qapp):
    monkeypatch.chdir(tmp_path)

    def export(arguments, source="example:slides"):
        monkeypatch.setattr(sys, "argv", ["artsim", "export", source, *arguments.split()])
        main()

    return export


def test_it_needs_no_display_and_says_nothing(tmp_path):
    without = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    command = [sys.executable, "-c", "from artsim.cli import main; main()", "export", "example:blobs"]
    done = subprocess.run(
        [*command, "--view", "data", "-o", tmp_path / "out.svg"],
        env={name: value for name, value in os.environ.items() if name not in without},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (0, "")
    assert [line for line in done.stderr.splitlines() if not line.startswith("Preparing")] == []
    assert "<svg" in (tmp_path / "out.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "mark"),
    [
        ("a.PNG", b"PNG"),
        ("a.pdf", b"%PDF"),
        ("a.tex", b"\\begin{document}"),
        ("a.md", b"# "),
        ("a.csv", b"reset"),
    ],
)
def test_the_ending_gives_the_format(name, mark, export, tmp_path):
    export(f"-o {name}")
    assert mark in (tmp_path / name).read_bytes()


def test_a_video_shows_its_steps_at_its_size(export):
    export("-o a.gif --steps 1-2 --size 321x201 --view circuit --dark")
    with Image.open("a.gif") as gif:
        assert gif.size == (321, 201)
        assert gif.convert("RGB").getpixel((0, 0)) == (0x14, 0x18, 0x1F)
        assert sum(each.info["duration"] for each in ImageSequence.Iterator(gif)) == 350 + 450 + 2 * 250


def test_a_view_gives_a_table_in_place_of_the_solution(export, tmp_path):
    export("-o a.csv --view labels")
    rows = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert [row["category"] for row in rows] == ["1", "2", "3", "2", "3"]


def test_an_exercise_has_its_answers_apart(export, tmp_path):
    export("-o a.md --exercise")
    assert "Answers" in (tmp_path / "a.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o a.docx", "must end in"),
        ("-o a.gif --steps 9-3", "not a step and a later one"),
        ("-o a.gif --steps 1-9999", "There is no step 9999"),
        ("-o a.gif --step 3", "--steps A-B"),
        ("-o a.png --steps 1-3", "is for a video"),
        ("-o a.png --exercise", "is for the worked solution"),
        ("-o a.md --step 3", "is for a picture or a table"),
        ("-o a.tex --size 640x480", "--size is not for a .tex file"),
        ("-o a.csv --dark", "--dark is not for a .csv file"),
        ("-o a.md --view circuit", "--view is not for a .md file"),
        ("-o a.csv --view circuit", "must be one of data, labels"),
        ("-o a.mp4 --view dynamics", "ART1 has no dynamics"),
    ],
)
def test_a_mistake_gets_a_message_and_no_file(arguments, message, export, tmp_path):
    with pytest.raises(SystemExit, match=message):
        export(arguments)
    assert not list(tmp_path.iterdir())


def test_the_source_is_never_replaced(export, tmp_path):
    (tmp_path / "data.csv").write_text("1,0\n0,1\n")
    with pytest.raises(SystemExit, match="being read"):
        export("-o data.csv", "data.csv")
    assert (tmp_path / "data.csv").read_text() == "1,0\n0,1\n"


def test_no_picture_of_a_source_folder_is_replaced(export, tmp_path):
    Image.new("L", (3, 2)).save(tmp_path / "a.png")
    before = (tmp_path / "a.png").read_bytes()
    with pytest.raises(SystemExit, match="being read"):
        export("-o a.png", ".")
    assert (tmp_path / "a.png").read_bytes() == before
