"""The computing behind the lessons' demos. A lesson can name each one's experiment."""

from collections.abc import Callable

from artsim.demos.classifying import digits, tumours
from artsim.demos.compression import picture_blocks
from artsim.demos.forgetting import two_tasks
from artsim.demos.recognising import drawn_face_gallery, signature_gallery, target_gallery
from artsim.demos.robot import steering
from artsim.sim.experiment import Experiment

DEMO_EXPERIMENTS: dict[str, Callable[[], Experiment]] = {
    "forgetting": two_tasks,
    "compression": picture_blocks,
    "diagnosis": tumours,
    "digits": digits,
    "signature": lambda: signature_gallery().experiment(),
    "targets": lambda: target_gallery().experiment(),
    "faces": lambda: drawn_face_gallery().experiment(),
    "robot": steering,
}
