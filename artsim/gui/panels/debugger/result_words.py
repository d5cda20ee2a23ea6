"""One test's result as a sentence."""

from artsim.analysis.marking import Basis
from artsim.analysis.recognition import Outcome
from artsim.core.numbers import accuracy_text, counted
from artsim.gui.panels.debugger.result_series import conditions_text
from artsim.narration.trust import group_noun
from artsim.sim.frame import Frame
from artsim.sim.steps import Phase


def result_sentence(frame: Frame, found: Outcome | None, is_series: bool) -> str:
    if found is None:
        return "Testing…" if frame.data.rows else "There is nothing to test yet."
    score = found.score
    noun = "copy" if found.copies is not None else "training row" if found.rows is frame.data else "test row"
    if is_series:
        when = f"At {conditions_text(found)}"
    else:
        when = "After training" if frame.phase is Phase.READY else "Now"
    if not score.labelled:
        return _without_truth(frame, when, noun, found)
    if score.accuracy is None:
        result = "no answers yet" if score.rms is None else f"RMS error <b>{score.rms:.3g}</b>"
    else:
        right = "recognised" if found.basis is Basis.ORIGINAL else "right"
        result = f"<b>{accuracy_text(score.accuracy)}</b> {right}, {score.wrong:,} wrong"
    counts = f"{result}, {score.unknown:,} “{found.basis.no_answer}”"
    return f"{when}, on {counted(score.labelled, noun)}: {counts}.{_remark(frame, found)}"


def _without_truth(frame: Frame, when: str, noun: str, found: Outcome) -> str:
    if found.basis is Basis.TEACHER:
        return "No row has a class to test against."
    fitting = int((found.score.predictions >= 0).sum())
    count = f"{when}, <b>{fitting:,}</b> of {counted(len(found), noun)} fit a category."
    if found.rows is frame.data:
        return f"{count} Test rows try the network on something new."
    return f"{count} With names or classes, their answers would be marked too."


def _remark(frame: Frame, found: Outcome) -> str:
    """What keeps the figure from saying more than it does."""
    if found.basis is Basis.TEACHER and found.rows is frame.data and found.copies is None:
        return " It was taught on these: hold some out for a fair test."
    if found.basis is Basis.MAJORITY:
        return " A category stands for the commonest class of its rows."
    if found.basis is Basis.ORIGINAL and (groups := found.score.outputs.labels) < frame.data.rows:
        return f" The {frame.data.rows:,} originals share {counted(groups, group_noun(frame.model))}."
    return ""
