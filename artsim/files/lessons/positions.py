"""A position in a run as a lesson file writes it, such as "epoch 2, input 3, phase 5". All count from 1."""

import re

from artsim.core.errors import InputError
from artsim.files.lessons.lesson import END, START
from artsim.sim.navigation import LAST, Bookmark

_NUMBER = r"([1-9][0-9]{0,8})"
_POSITION = re.compile(rf"(?:epoch {_NUMBER}, )?input {_NUMBER}(?:, phase {_NUMBER}|(, done))?")


def read_position(text: str) -> Bookmark:
    if text in ("start", "end"):
        return START if text == "start" else END
    if not (found := _POSITION.fullmatch(text)):
        raise InputError(
            f"“{text[:40]}” is no position. Write start, end, “input 3”, “input 3, done” "
            "or “epoch 2, input 3, phase 5”."
        )
    epoch, place, phase = (int(number or 1) - 1 for number in found.groups()[:3])
    return Bookmark(epoch, place, LAST if found[4] else phase)


def position_text(mark: Bookmark) -> str:
    if mark.at_end or mark.place < 0:
        return "end" if mark.at_end else "start"
    phase = "done" if mark.step == LAST else f"phase {mark.step + 1}"
    return f"epoch {mark.epoch + 1}, input {mark.place + 1}, {phase}"
