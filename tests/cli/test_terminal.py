"""What reaches the terminal, whatever it can show and whatever a file holds."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "artsim", "run"]


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_narrow_encoding_gets_stand_ins(encoding, tmp_path):
    (tmp_path / "a.csv").write_text("name,a,b\n日,1.5,2\nx,3,4.5\n", "utf-8")
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([*COMMAND, tmp_path / "a.csv", "--trace"], env=environment, capture_output=True)
    assert (done.returncode, re.sub(rb"Reading(: \d+%|\.\.\.)\s+", b"", done.stderr)) == (
        0,
        b"",
    )  # if it is slow
    assert b"match 1.00 >= 0.75, new" in done.stdout
    assert b"row 1 \\u65e5" in done.stdout


def test_names_cannot_command_the_terminal(artsim):
    Path("a.csv").write_text("a,b,class\n1.5,2,x\x1b]0;title\x07y\n3,4.5,\u202eup\n", "utf-8")
    out = artsim("run a.csv --model sfam --test a.csv").out
    assert "Predictions: x ]0;title y  up" in out
    assert (out + artsim("run b\x1b[2J.csv").err).replace("\n", "").isprintable()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_gets_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "example:slides"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "artsim: No space left on device.\n")


def test_a_reader_that_leaves_early_gets_no_complaint():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "example:slides", "--trace"], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
