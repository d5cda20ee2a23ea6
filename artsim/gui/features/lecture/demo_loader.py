"""Makes a lesson's demo."""

from PySide6.QtWidgets import QWidget

from artsim.gui.state.session import Session


def make_demo(name: str, session: Session) -> QWidget:
    from artsim.gui.features.demos import DEMOS  # not at start-up, which they would slow

    demo: QWidget = DEMOS[name](session)
    demo.setObjectName(name)
    return demo
