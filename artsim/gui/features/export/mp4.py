"""An MP4 written as its pictures come, in the H.264 that slide programs and browsers play."""

from contextlib import suppress
from importlib.util import find_spec
from typing import BinaryIO, Self

import numpy as np

from artsim.core.arrays import Array
from artsim.core.errors import InputError

# Players guess the colour space unless it is stated.
_OPTIONS = {
    "crf": "18",
    "preset": "veryfast",
    "tune": "animation",
    "x264-params": "colormatrix=bt709:colorprim=bt709:transfer=iec61966-2-1",
}


def check_mp4() -> None:
    if not find_spec("av"):
        raise InputError(
            'MP4 needs the package av. Install artsim again from its folder, with ".[video]" in place of '
            'the ".". GIF works without it.'
        )


class Mp4:
    rate = 30  # pictures a second

    def __init__(self, file: BinaryIO, size: tuple[int, int]) -> None:
        import av

        self._container = av.open(file, "w", format="mp4")
        width, height = (side + side % 2 for side in size)
        self._stream = self._container.add_stream(
            "h264", self.rate, options=_OPTIONS, width=width, height=height, pix_fmt="yuv420p"
        )
        self._written = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(Exception):  # still open only after an error, which this must not hide
            self._container.close()

    def end(self) -> None:
        self._container.mux(self._stream.encode())
        self._container.close()

    def add(self, argb: Array, length: int) -> None:
        from av import VideoFrame

        even = np.pad(argb, [(0, side % 2) for side in argb.shape], mode="edge")  # as the format demands
        bgra = even.astype("<u4", copy=False).view(np.uint8).reshape(*even.shape, 4)
        picture = VideoFrame.from_ndarray(bgra, "bgra").reformat(format="yuv420p", dst_colorspace="ITU709")
        for _ in range(length):
            picture.pts = self._written
            self._written += 1
            self._container.mux(self._stream.encode(picture))
