"""Pictures and folders of them."""

import io

import numpy as np
import pytest
from PIL import Image

from artsim.core.errors import InputError
from artsim.files.reading import read

INK = np.array([[1, 0, 0], [1, 1, 0]], np.uint8)
GREY = 255 - 255 * INK


def picture(pixels, kind="PNG", **options):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.pbm", b"P1\n# a comment\n3 2\n1 0 0\n1 1 0\n"),
        ("packed.pbm", b"P4\n3 2\n\x80\xc0"),
        ("grey.PNG", picture(GREY)),
        ("pencil.png", picture(220 - 70 * INK)),
        ("deep.png", picture(60000 - 50000 * INK.astype(np.uint16))),
        ("transparent.png", picture(np.dstack([0 * INK] * 3 + [255 * INK]))),
        ("photo.jpg", picture(GREY, "JPEG", quality=95)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_dark_pixels_are_ink(reading_of, name, content):
    reading = reading_of(content, name)
    assert (reading.dataset.values.tolist(), reading.dataset.grid) == ([[1, 0, 0, 1, 1, 0]], (2, 3))
    assert reading.columns == ()


def test_light_marks_on_black_are_ink_but_a_frame_or_a_pbm_is_not_turned(reading_of):
    marks, frame = np.pad(INK, 6), np.pad(np.zeros((12, 13), np.uint8), 1, constant_values=1)
    for name, content, ink in [
        ("chalk.png", picture(255 * marks), marks),
        ("framed.png", picture(255 - 255 * frame), frame),
        ("stated.pbm", picture(marks > 0, "PPM"), 1 - marks),
    ]:
        assert reading_of(content, name).dataset.values.tolist() == [ink.ravel().tolist()]
    assert "light pixels are 1" in reading_of(picture(255 * marks), "chalk.png").summary


def test_a_photo_is_turned_as_the_camera_was_held(reading_of):
    exif = Image.Exif()
    exif[0x0112] = 6
    content = picture(np.rot90(GREY), "JPEG", quality=95, exif=exif)
    assert reading_of(content, "a.jpg").dataset.values.tolist() == [[1, 0, 0, 1, 1, 0]]


def test_a_large_picture_shrinks_to_the_chosen_grid_or_to_64(reading_of):
    content = picture(GREY.repeat(200, axis=0).repeat(200, axis=1))
    assert reading_of(content, "a.png", grid=(2, 3)).dataset.values.tolist() == [[1, 0, 0, 1, 1, 0]]
    assert reading_of(content, "a.png").dataset.grid == (43, 64)


def test_a_thin_stroke_survives_shrinking(reading_of):
    pixels = np.full((90, 90), 255, np.uint8)
    pixels[:, 45] = 0
    assert reading_of(picture(pixels), "a.png", grid=(1, 3)).dataset.values.tolist() == [[0, 1, 0]]


def test_grey_levels_can_be_kept(reading_of):
    content = picture(np.array([[0, 204, 255]], np.uint8))
    assert reading_of(content, "a.png", grey=True).dataset.values.tolist() == [[1, 0.2, 0]]


def test_subfolders_are_classes(tmp_path):
    files = {"full/10.png": 0 * GREY, "full/2.png": 0 * GREY, "step/big.png": GREY.repeat(4, 0).repeat(4, 1)}
    for name, pixels in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(picture(pixels))
    (tmp_path / "full/._2.png").write_text("a file manager's notes")
    (tmp_path / "README.txt").write_text("not a picture")
    data = read(tmp_path).dataset
    assert data.values.tolist() == [[1] * 6, [1] * 6, [1, 0, 0, 1, 1, 0]]
    assert data.row_names == ("2", "10", "big")
    assert (data.class_names, data.classes.tolist()) == (("full", "step"), [0, 0, 1])


def test_a_folder_names_its_damaged_picture(tmp_path):
    with pytest.raises(InputError, match="holds no pictures"):
        read(tmp_path)
    (tmp_path / "cut.png").write_bytes(picture(GREY)[:40])
    with pytest.raises(InputError, match=r"cut\.png: The file is damaged"):
        read(tmp_path)


@pytest.mark.parametrize("side", [11_000, 90_000])
def test_a_picture_past_the_limit_is_refused_from_its_header(refusal_of, side):
    assert "more than 100,000,000 pixels" in refusal_of(f"P4\n{side} {side}\n", "a.pbm")


def test_a_picture_has_no_columns_to_choose(refusal_of):
    assert "no columns" in refusal_of(picture(GREY), "a.png", columns="1-3")
