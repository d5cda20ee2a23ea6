"""The lessons' demos, by the name that a step gives as its focus."""

from typing import Any

from artsim.gui.features.demos.compression import Compression
from artsim.gui.features.demos.demo import Demo
from artsim.gui.features.demos.diagnosis import Diagnosis
from artsim.gui.features.demos.digits import Digits
from artsim.gui.features.demos.faces import Faces
from artsim.gui.features.demos.forgetting import Forgetting
from artsim.gui.features.demos.recognition import Recognition
from artsim.gui.features.demos.robot import Robot
from artsim.gui.features.demos.signature import Signature

DEMOS: dict[str, type[Demo[Any]]] = {
    "forgetting": Forgetting,
    "compression": Compression,
    "diagnosis": Diagnosis,
    "digits": Digits,
    "signature": Signature,
    "targets": Recognition,
    "faces": Faces,
    "robot": Robot,
}
