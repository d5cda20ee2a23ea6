"""The commands that change the order of the rows, and the one that suggests a vigilance."""

from artsim.analysis.suggestion import with_suggested_vigilance
from artsim.core.progress import Progress
from artsim.gui.state.session import Session
from artsim.gui.state.slow_edits import SlowEdits
from artsim.sim.experiment import Experiment
from artsim.sim.navigation import Bookmark
from artsim.sim.ordering import Order, in_order, shuffled

NEAREST_FIRST = "Start at the row farthest from the mean, and present next the row nearest to any before it"


def shuffle(session: Session) -> None:
    session.edit("Shuffle", lambda experiment: shuffled(experiment, experiment.shuffle_seed + 1))


def restore_order(session: Session) -> None:
    session.edit("File Order", lambda experiment: in_order(experiment, Order.FILE))


def order_nearest_first(session: Session, suggests: bool = False) -> None:
    """A suggested vigilance belongs to its order, so it is suggested again."""

    def change(experiment: Experiment, report: Progress) -> Experiment:
        ordered = in_order(experiment, Order.NEAREST, progress=report)
        return with_suggested_vigilance(ordered, report) if suggests or experiment.is_suggested else ordered

    def edit(ordered: Experiment) -> None:
        session.edit("Nearest First", lambda _: ordered)

    SlowEdits.of(session).start("Ordering the rows…", change, edit)


def suggest_vigilance(session: Session) -> None:
    def edit(suggested: Experiment) -> None:
        if suggested.is_suggested:
            session.jump_to("Suggest Vigilance", suggested, Bookmark(at_end=True))
        else:
            session.tell("This data suggests no vigilance: it has too few rows, or no groups.")

    SlowEdits.of(session).start("Finding a vigilance…", with_suggested_vigilance, edit)
