"""The computing behind the lessons' demos. A lesson can name each one's experiment."""

from collections.abc import Callable

from artsim.demos.classifying import digits, tumours
from artsim.demos.compression import picture_blocks
from artsim.demos.forgetting import two_tasks
from artsim.sim.experiment import Experiment

DEMO_EXPERIMENTS: dict[str, Callable[[], Experiment]] = {
    "forgetting": two_tasks,
    "compression": picture_blocks,
    "diagnosis": tumours,
    "digits": digits,
}
