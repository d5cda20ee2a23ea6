"""Moving vigilance to the next value at which anything changes."""

from artsim.analysis.neighbours import next_change
from artsim.gui.panels.toolbar.vigilance import set_vigilance
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker


def go_to_next_change(session: Session, worker: Worker, direction: int) -> None:
    experiment = session.experiment

    def arrive(rho: float | None) -> None:
        if session.experiment is not experiment:
            return
        if rho is None:
            side = "higher" if direction > 0 else "lower"
            run = "this run without its marks" if experiment.vigilance_changes else "this run"
            session.tell(f"Found no {side} vigilance that changes {run}.")
        else:
            set_vigilance(session, rho, from_the_start=True)

    session.tell("Looking for the next change…")
    worker.submit(lambda report: next_change(experiment, direction, report), arrive, wait_seconds=0.04)
