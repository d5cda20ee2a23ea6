"""The lessons' demos, by the name that a step gives as its focus."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from artsim.gui.features.demos.compression import Compression
from artsim.gui.features.demos.diagnosis import Diagnosis
from artsim.gui.features.demos.digits import Digits
from artsim.gui.features.demos.faces import Faces
from artsim.gui.features.demos.forgetting import Forgetting
from artsim.gui.features.demos.recognition import Recognition
from artsim.gui.features.demos.robot import Robot
from artsim.gui.features.demos.signature import Signature
from artsim.gui.state.session import Session

DEMOS: dict[str, Callable[[Session], QWidget]] = {
    "forgetting": Forgetting,
    "compression": Compression,
    "diagnosis": Diagnosis,
    "digits": Digits,
    "signature": Signature,
    "targets": Recognition,
    "faces": Faces,
    "robot": Robot,
}
