"""Putting another model on the same data, and saying what that changes."""

from functools import partial

from artsim.core.kind import ModelKind
from artsim.gui.state.session import Session
from artsim.sim import edits
from artsim.sim.experiment import Experiment, why_unsuitable
from artsim.sim.holdout import with_other_model

_SHARED_RULES = "rho", "max_categories", "strict"


def switch_model(session: Session, kind: ModelKind) -> None:
    """If the model cannot take the data, say why and offer to threshold it."""
    title = f"Switch to {kind.title}"
    before = session.experiment
    convert = partial(session.edit, title, lambda old: with_other_model(edits.threshold(old), kind))
    if not (reason := why_unsuitable(kind, before.data)):
        if before.model.kind is not kind:
            session.edit(title, lambda old: with_other_model(old, kind))
            _offer_earlier_rules(session, before)
    elif before.data.grid and before.data.is_loaded:  # pictures are grey only while the model allows it
        convert()
        text = f"{kind.title} takes only 0 and 1, so each pixel was thresholded at half its range."
        session.tell(text, {"Undo": session.history.undo})
    else:
        session.tell(reason, {"Threshold each value at half its range": convert}, is_error=True)


def _offer_earlier_rules(session: Session, before: Experiment) -> None:
    """A model starts from its defaults, which is easily missed where a sheet states the rules."""
    if session.view.data_mode != "Table":
        return
    old = before.model.parameters
    usual = before.with_model(before.model.kind).model.parameters
    new = session.experiment.model.parameters
    lost = {
        name: value
        for name in _SHARED_RULES
        if (value := getattr(old, name)) not in (getattr(usual, name), getattr(new, name))
    }
    if lost:
        keep = partial(session.edit, "Keep the Rules", lambda experiment: experiment.with_parameters(lost))
        rules = ", ".join(f"{rule.symbol} {rule.text}" for rule in map(old.rule, lost))
        text = f"{session.experiment.model.title} starts from its own defaults. The rules were: {rules}."
        session.tell(f"{session.notice.text} {text}" if session.notice else text, {"Keep those": keep})
