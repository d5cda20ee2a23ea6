"""Videos."""

import io
import signal
import sys

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageSequence

from artsim.core.errors import InputError
from artsim.files.examples import example
from artsim.gui.features.export.gif import Gif
from artsim.gui.features.export.spec import ExportSpec
from artsim.gui.features.export.videos import Stretch, write_video
from artsim.gui.state.steps import finish
from artsim.gui.state.worker import Worker
from artsim.sim.training import compute
from tests.gui.exporting import export_video, render
from tests.gui.user import pixels

pytestmark = pytest.mark.usefixtures("qapp")
# Present, choose, expect, match, resonate and learn, each with its rest.
ONE_PRESENTATION = 0.35 + 0.45 + 0.4 + 0.5 + 0.5 + 0.6 + 6 * 0.25


@pytest.fixture(scope="module")
def first_pattern():
    return Stretch.of_steps(compute(example("slides")), 1, 6)


def rgb(image):
    return pixels(image).view(np.uint8).reshape(image.height(), -1, 4)[..., 2::-1].astype(int)


def played(gif):
    with Image.open(gif) as animation:
        frames = ImageSequence.Iterator(animation)
        return [(np.asarray(each.convert("RGB")), each.info["duration"]) for each in frames]


def test_a_gif_moves_at_the_pace_of_play_and_ends_on_the_last_step(first_pattern, tmp_path):
    export_video(first_pattern, path := tmp_path / "out.gif", (561, 441), "circuit")
    pictures, durations = zip(*played(path), strict=True)
    assert sum(durations) == pytest.approx(1000 * ONE_PRESENTATION)
    assert len(pictures) > 20
    error = abs(pictures[-1] - rgb(render(first_pattern.last, (561, 441), "circuit")))
    assert error.mean() < 0.5
    assert (error == 0).mean() > 0.9
    assert path.stat().st_size < 300_000


def test_an_mp4_of_an_odd_size_has_the_same_pace_and_colours(first_pattern, tmp_path):
    export_video(first_pattern, path := tmp_path / "out.mp4", (375, 441), "weights")
    with av.open(path) as video:
        pictures = list(video.decode(video=0))
    assert len(pictures) == round(30 * ONE_PRESENTATION)
    last = pictures[-1].to_ndarray(format="rgb24")
    assert last.shape == (442, 376, 3)
    assert abs(last[:441, :375] - rgb(render(first_pattern.last, (375, 441), "weights"))).mean() < 3


@given(
    st.lists(st.tuples(arrays(np.uint8, (3, 5), elements=st.integers(0, 2)), st.integers(1, 3)), min_size=1)
)
def test_a_gif_gives_back_every_picture_for_its_time(pictures):
    palette = np.array([(0, 0, 0), (255, 255, 255), (196, 78, 0)], np.uint8)
    argb = np.array([0xFF000000, 0xFFFFFFFF, 0xFFC44E00], np.uint32)
    gif = Gif(file := io.BytesIO(), (5, 3), palette)
    for indices, length in pictures:
        gif.add(argb[indices], length)
    gif.end()
    shown = [picture for picture, duration in played(file) for _ in range(duration // 50)]
    assert np.array_equal(shown, [palette[indices] for indices, length in pictures for _ in range(length)])


@pytest.mark.parametrize(("name", "presentations"), [("slides", 5), ("blobs", 20)])
def test_the_usual_stretch_is_the_first_epoch_or_twenty_presentations(name, presentations):
    frames = list(Stretch.of_presentations(compute(example(name))).frames())
    assert {frame.index for frame in frames} == set(range(presentations))
    assert (frames[0].step_number, frames[-1].is_last_step) == (0, True)


@pytest.mark.parametrize("name", ["old.gif", "old.mp4"])
def test_ctrl_c_keeps_the_old_file_and_leaves_no_other(name, first_pattern, tmp_path):
    (path := tmp_path / name).write_bytes(b"old")

    def interrupt(share):
        if share > 0.3:
            signal.default_int_handler(signal.SIGINT, None)  # a job in the background ignores the signal

    with pytest.raises(KeyboardInterrupt):
        finish(write_video(first_pattern, ExportSpec((200, 200), "weights"), path), interrupt)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
    assert Worker.all_idle()


def test_without_av_an_mp4_says_what_to_install(first_pattern, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(InputError, match="needs the package av"):
        export_video(first_pattern, tmp_path / "out.mp4", (320, 240))
    assert not list(tmp_path.iterdir())
