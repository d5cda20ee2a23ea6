"""A stretch of the animation, painted picture by picture at the pace of Play."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.files.atomic import write_atomically
from artsim.files.export_formats import VIDEOS
from artsim.gui.features.export.gif import Gif, palette_for
from artsim.gui.features.export.mp4 import Mp4, check_mp4
from artsim.gui.features.export.offscreen import open_offscreen
from artsim.gui.features.export.spec import ExportSpec
from artsim.gui.painting.images import argb_of
from artsim.gui.painting.theme import DARK, LIGHT
from artsim.gui.state.player import REST_SECONDS, seconds_of
from artsim.gui.state.steps import run_on_thread
from artsim.gui.state.worker import Job, Pause
from artsim.sim import navigation
from artsim.sim.frame import Frame
from artsim.sim.run import Run

_USUAL_PRESENTATIONS = 20
_SAMPLES = 8  # steps from which a GIF's colours are chosen


def usual_presentations(run: Run) -> int:
    return min(_USUAL_PRESENTATIONS, run.epoch_starts[1]) if len(run) else 0


def _position(frame: Frame) -> float:
    """In presentations."""
    return frame.index + (frame.step_number / len(frame.presentation.steps) if frame.presentation else 0)


class Stretch(NamedTuple):
    """From one step to a later one of the same run. Both are shown."""

    first: Frame
    last: Frame

    @classmethod
    def of_presentations(cls, run: Run, first: int = 1, last: int | None = None) -> Self:
        """Counted from 1 through all epochs. By default the first epoch, or its beginning if it is long."""
        last = usual_presentations(run) if last is None else last
        return cls(navigation.frame_at(run, first - 1), navigation.frame_at(run, last - 1, navigation.LAST))

    @classmethod
    def of_steps(cls, run: Run, first: int, last: int) -> Self:
        return cls(navigation.numbered_step(run, first), navigation.numbered_step(run, last))

    def frames(self) -> Iterator[Frame]:
        yield (frame := self.first)
        while _position(frame) < _position(self.last):
            yield (frame := navigation.next_phase(frame))

    def share_before(self, frame: Frame) -> float:
        start = _position(self.first)
        return (_position(frame) - start) / ((_position(self.last) - start) or 1)

    def samples(self) -> Iterator[Frame]:
        """A few frames from different presentations and phases."""
        first = self.first
        last = self.last
        for k in range(1, _SAMPLES - 1):
            yield navigation.frame_at(
                first.run, first.index + (last.index - first.index) * k // (_SAMPLES - 2), k
            )
        yield from (last, first)


def write_video(stretch: Stretch, spec: ExportSpec, path: Path) -> Job[None]:
    if (kind := path.suffix.lower()) not in VIDEOS:
        raise InputError(f"A video's name must end in {' or '.join(VIDEOS)}.")
    if kind == ".mp4":
        check_mp4()
    if _position(stretch.first) > _position(stretch.last):
        raise InputError("A video cannot end before it begins.")
    # These belong to the one step that was on screen.
    spec = replace(spec, view=replace(spec.view.unscrolled(), lesson=None, quiz=None, demo=""))
    with write_atomically(path) as file:
        if kind == ".gif":
            samples = yield from _sample(stretch, spec)
            gif = yield from run_on_thread(
                lambda: Gif(file, spec.size, palette_for(samples, DARK if spec.view.dark else LIGHT))
            )
            yield from _play(stretch, spec, gif)
        else:
            with (yield from run_on_thread(partial(Mp4, file, spec.size))) as mp4:
                yield from _play(stretch, spec, mp4)


def _sample(stretch: Stretch, spec: ExportSpec) -> Job[list[Array]]:
    """Pixels from which to choose a GIF's palette. It uses separate panels, since sampling scrolls them."""
    samples = []
    with open_offscreen(stretch.first, spec) as offscreen:
        yield from offscreen.prepare()
        for frame in stretch.samples():
            yield from offscreen.go(frame)
            pixels = argb_of((yield from offscreen.image())).ravel()
            samples.append(pixels[:: 1 + 2 * (len(pixels) // 2_000_000)].copy())
            yield Pause()
    return samples


def _play(stretch: Stretch, spec: ExportSpec, video: Gif | Mp4) -> Job[None]:
    seconds = 0.0
    written = 0
    with open_offscreen(stretch.first, spec) as offscreen:
        yield from offscreen.prepare()
        for frame in stretch.frames():
            motion = seconds_of(frame.phase)
            share = stretch.share_before(frame)
            seconds += motion + REST_SECONDS
            yield from offscreen.go(frame, share)
            ticks = round(motion * video.rate) if frame.presentation else 1
            for tick in range(1, ticks + 1):
                offscreen.session.advance(tick / ticks)
                # The last picture stays for the rest. Counting from the start keeps rounding from adding up.
                length = 1 if tick < ticks else round(seconds * video.rate) - written
                picture = yield from offscreen.image(share=share)
                yield from run_on_thread(partial(video.add, argb_of(picture), length), share)
                written += length
    yield from run_on_thread(video.end, share)
