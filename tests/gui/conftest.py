import shutil

import pytest

from artsim.files.examples import example
from artsim.files.experiment_file import Saved
from artsim.files.sources import Opened
from artsim.gui.app.application import application
from artsim.gui.app.window import Window
from artsim.gui.state.worker import Worker
from tests.gui.user import User


@pytest.fixture
def open_window(qtbot, home):
    """Opens a real window on an example or an experiment. No thread may outlive the test."""
    application()

    def open_window(what="letters", size=(1280, 720)):
        window = Window(Opened(Saved(example(what) if isinstance(what, str) else what)))
        window.resize(*size)
        window.show()
        user = User(qtbot, window)
        user.activate()
        user.settle()
        return user

    yield open_window
    for window in list(Window.opened):
        window.close_without_asking()
    assert Worker.all_idle()
    for settings in list(home.rglob("settings.ini")):
        settings.unlink()
    for recovery in list(home.rglob("recovery")):
        shutil.rmtree(recovery, ignore_errors=True)
