"""The parts that many sentences share."""

import html
import re
from functools import lru_cache

from artsim.core.network import Network
from artsim.core.search import Attempt, Verdict
from artsim.narration import naming
from artsim.narration.wording import Caption, MatchWords, wording_of
from artsim.sim.frame import Frame
from artsim.sim.presentation import Presentation

RESET = "<reset>reset</reset>"
RESONATES = "<resonance>resonates</resonance>"
JOINS = "<resonance>joins</resonance>"


def plain(sentence: str) -> str:
    """A sentence without its tags and escapes."""
    return html.unescape(re.sub("<[^>]*>", "", sentence))


def escaped(text: str) -> str:
    return html.escape(text, quote=False)


def input_name(frame: Frame, shown: Presentation, capital: bool = False) -> str:
    label = escaped(naming.input_label(frame, shown))
    return label[0].upper() + label[1:] if capital else label


def _class(name: str) -> str:
    return f"<b>{escaped(naming.quoted(name))}</b>"


def taught(frame: Frame, shown: Presentation) -> str:
    return _class(naming.class_name(frame, shown.label))


def answer(frame: Frame, shown: Presentation) -> str:
    return _class(naming.answer_name(frame, shown))


def prediction(frame: Frame, network: Network, j: int) -> str:
    return _class(naming.prediction_name(frame, network, j))


@lru_cache(maxsize=4)
def match_words(frame: Frame) -> MatchWords | None:
    """The words for the frame's comparison, if it has one."""
    shown = frame.presentation
    j = frame.active
    if not frame.comparison or not shown or j is None:
        return None
    is_decided_by_lower = frame.passed is False or j == frame.joined
    rho = frame.gauge.least if is_decided_by_lower else frame.gauge.rho
    words = wording_of(frame.model).match_words(shown.a, shown.column(j), rho)
    is_exempt = j == shown.search.count and frame.model.passes_nothing
    return words._replace(demand=Caption("takes any input", "")) if is_exempt else words


def node(attempt: Attempt) -> str:
    return "The uncommitted node" if attempt.verdict is Verdict.NEW else f"Category {attempt.category + 1}"


def vigilance(frame: Frame) -> str:
    return f"vigilance <b>{frame.gauge.rho_text}</b>"


def lower_vigilance(frame: Frame) -> str:
    """The vigilance that decides a reset."""
    gauge = frame.gauge
    return vigilance(frame) if gauge.low is None else f"the lower vigilance <b>{gauge.low_text}</b>"


def falls_short(frame: Frame) -> str:
    """What a match that fails does, between it and the vigilance."""
    return "does not exceed" if frame.model.parameters.strict else "is below"


def cluster(network: Network, j: int) -> str:
    return f"cluster <b>{network.clusters[j] + 1}</b>"
