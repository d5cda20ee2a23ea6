"""An export has the letters that the bundled font lacks."""

import subprocess
import sys

from PIL import Image, ImageChops


def test_two_hebrew_names_are_not_drawn_as_the_same_empty_boxes(tmp_path):
    """Inter has no Hebrew, and every system has a font that does."""
    pictures = []
    for name in ("\u05d0\u05d1\u05d2", "\u05d3\u05d4\u05d5"):
        (tmp_path / "a.csv").write_text(f"{name},y\n0.5,2\n1.5,3\n", "utf-8")
        command = [sys.executable, "-m", "artsim", "export", "a.csv", "--view", "data", "-o", "a.png"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        with Image.open(tmp_path / "a.png") as picture:
            pictures.append(picture.convert("RGB"))
    assert ImageChops.difference(*pictures).getbbox()
