"""The verdict on the active category, in the words that every panel uses."""

from artsim.core.search import Verdict
from artsim.sim.frame import Frame


def is_wrong_class(frame: Frame) -> bool:
    """Whether it has just been reset for its prediction, although it passed vigilance."""
    attempt = frame.attempt
    return frame.passed is False and attempt is not None and attempt.verdict is Verdict.WRONG_CLASS


def is_join(frame: Frame) -> bool:
    """Whether it has passed only the lower of two vigilances, so that a new category joins its cluster."""
    return bool(frame.passed) and frame.attempt is not None and frame.attempt.verdict is Verdict.JOIN


def verdict_word(frame: Frame) -> str:
    if is_join(frame):
        return "join"
    if frame.passed:
        return "resonance"
    return "wrong class" if is_wrong_class(frame) else "reset"
