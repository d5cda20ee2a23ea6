"""PySide makes each class at its first import, and crashes if two threads do so at once."""

import subprocess
import sys

PROGRAM = """
import sys
import threading
from artsim.files.examples import example
from artsim.files.experiment_file import Saved
from artsim.files.lessons import DEMO_NAMES, Lesson, Step
from artsim.files.sources import Opened
from artsim.gui.app.application import application
from artsim.gui.app.window import Window
from artsim.gui.state.worker import settle

def print_import(event, arguments):
    if event == "import" and threading.current_thread() is not threading.main_thread():
        print(arguments[0], flush=True)

sys.addaudithook(print_import)
application(offscreen=True)
experiment = example("slides")
window = Window(Opened(Saved(experiment)))
window.show()
slide = Step("A slide", "It rests here while the demos are prepared.", None, focus="slide")
demos = [Step("", "", experiment, focus=name) for name in DEMO_NAMES]
window.main_view.guide.begin(Lesson("", (slide, *demos)))
settle()
for number in range(len(demos)):
    window.main_view.guide.turn_to(number + 1)
    settle()
    window.grab()
window.close_without_asking()
assert "pyqtgraph" in sys.modules
"""


def test_no_worker_imports_a_module_that_uses_qt(home):
    ran = subprocess.run([sys.executable, "-c", PROGRAM], check=True, stdout=subprocess.PIPE, text=True)
    assert [
        name for name in ran.stdout.split() if name.startswith(("PySide6", "pyqtgraph", "artsim.gui"))
    ] == []
