"""Makes a lesson's demo."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from artsim.core.engine import compile_now
from artsim.core.progress import Progress
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.sim.experiment import Experiment


def make_demo(name: str, session: Session) -> QWidget:
    from artsim.gui.features.demos import DEMOS  # not at start-up, which they would slow

    demo: QWidget = DEMOS[name](session)
    demo.setObjectName(name)
    return demo


def demo_preparation(name: str, experiment: Experiment) -> Callable[[Progress], object]:
    """The slow work that any thread may do ahead. Only the GUI thread may import the demos."""
    from artsim.gui.features.demos import DEMOS

    def prepare(progress: Progress) -> None:
        compile_now(experiment.model)
        DEMOS[name].prepare(progress)

    return prepare


def awaits_result(window: QWidget, name: str) -> bool:
    """Whether the demo of that name is on show with nothing yet to describe, and is working on it."""
    demos = [each for each in window.findChildren(QWidget, name) if each.isVisible()] if name else []
    empty = [demo for demo in demos if not demo.accessibleDescription()]
    return any(worker.is_busy for demo in empty for worker in demo.findChildren(Worker))
