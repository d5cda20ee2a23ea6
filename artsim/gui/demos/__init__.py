"""The lessons' demos, by the name that a step gives as its focus."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from artsim.gui.demos.compression import Compression
from artsim.gui.demos.diagnosis import Diagnosis
from artsim.gui.demos.digits import Digits
from artsim.gui.demos.forgetting import Forgetting
from artsim.gui.session import Session

DEMOS: dict[str, Callable[[Session], QWidget]] = {
    "forgetting": Forgetting,
    "compression": Compression,
    "diagnosis": Diagnosis,
    "digits": Digits,
}
