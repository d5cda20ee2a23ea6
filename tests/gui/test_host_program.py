"""artsim inside another program, or in one without a terminal. Each script has a process of its own."""

import os
import subprocess
import sys
import textwrap

import pytest

START = """
import gc, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
import artsim
from artsim.files.examples import example
from artsim.gui.app.application import application
from tests.gui.exporting import render
from artsim.gui.app.window import Window
from artsim.gui.state.worker import settle
from artsim.sim.navigation import frame_at
from artsim.sim.training import compute

def picture():
    return render(frame_at(compute(example("blobs")), 5), (640, 360), "map")

def once_shown(act):
    Window.showEvent = lambda window, _: QTimer.singleShot(0, lambda: act(window))
"""
IPYTHON = """
from types import SimpleNamespace
shell = SimpleNamespace(active_eventloop="qt6")
sys.modules["IPython"] = SimpleNamespace(get_ipython=lambda: shell)
sys.modules["artsim.gui.app.application"]._FIRST_WORK_SECONDS = 100  # however busy this machine is
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")


def printed(*parts, platform="offscreen", code=0):
    done = subprocess.run(
        [sys.executable, "-c", "\n".join(map(textwrap.dedent, (START, *parts)))],
        env=os.environ | {"QT_QPA_PLATFORM": platform, "DISPLAY": "", "WAYLAND_DISPLAY": ""},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == code, done.stderr
    return done.stdout.strip()


def test_the_window_opens_on_the_display_after_a_picture_was_made_off_the_screen():
    """Qt's minimal platform stands for the display."""
    script = """
        before = picture()
        once_shown(lambda window: (print(QApplication.platformName()), window.close()))
        artsim.show("example:blobs")
        print(picture().size() == before.size())
    """
    assert printed(script, platform="minimal").split() == ["minimal", "True"]


@pytest.mark.parametrize("first", ["", "picture()"])
@pytest.mark.parametrize("platform", [pytest.param("", marks=on_linux), "no-such-platform"])
def test_without_a_display_show_raises_and_pictures_still_work(first, platform):
    script = """
        once_shown(Window.close)
        try:
            artsim.show()
        except ValueError as error:
            print(error, picture().width())
    """
    assert printed(first, script, platform=platform).endswith("work without one. 640")


def test_a_hosts_own_off_screen_application_is_not_ended():
    script = """
        app = QApplication(["host", "-platform", "offscreen"])
        once_shown(Window.close)
        try:
            artsim.show()
        except ValueError as error:
            print(error, app.arguments())
    """
    assert printed(script, platform="minimal").endswith("has started Qt off the screen. ['host']")


@pytest.mark.parametrize("host", ["", "gc.disable(); gc.freeze(); sys.setswitchinterval(0.0079)"])
@pytest.mark.parametrize(
    "use",
    [
        "picture()",
        "once_shown(Window.close); artsim.show('example:blobs')",
        IPYTHON + "window = artsim.show('example:blobs')",
        IPYTHON + "window = artsim.show('example:blobs'); window.main_view.toolbar.map.click(); settle()",
    ],
    ids=["picture", "script", "ipython", "ipython-later"],
)
def test_the_hosts_garbage_collector_and_switch_interval_stay_as_they_were(host, use):
    before = """
        old = []
        exec(HOST)
        new = []
        def state():
            seen = set(map(id, gc.get_objects()))  # it leaves out the frozen ones
            return gc.isenabled(), id(old) in seen, id(new) in seen, sys.getswitchinterval()
        print(state())
    """
    first, last = printed(f"HOST = {host!r}", before, use, "print(state())").splitlines()
    assert first == last


@pytest.mark.parametrize("stream", ["None", "open(__import__('os').devnull)"], ids=["missing", "broken"])
def test_an_unexpected_error_is_told_without_a_standard_error(stream):
    script = """
        def look(window):
            sys.__stdout__.write("".join(box.text() for box in window.findChildren(QMessageBox)))
            sys.__stdout__.flush()
            window.close()

        def fail(window):
            QTimer.singleShot(0, lambda: QTimer.singleShot(0, lambda: look(window)))
            1 / 0

        once_shown(fail)
        artsim.show()
    """
    assert "ZeroDivisionError" in printed(f"sys.stdout = sys.stderr = {stream}", script)


WITHOUT_A_CONSOLE = """
    from artsim.cli import main

    def answer():
        box = QApplication.activeModalWidget()
        print(box.text(), file=sys.__stdout__, flush=True)
        box.close()

    sys.stdout = sys.stderr = None
    application()
"""


def test_without_a_console_a_box_says_why_the_window_does_not_open():
    script = "QTimer.singleShot(0, answer); sys.argv[1:] = ['absent.csv']; main()"
    assert "absent.csv" in printed(WITHOUT_A_CONSOLE, script, code=1)


def test_without_a_console_or_a_display_no_unseen_box_waits():
    script = "from artsim.cli import main; sys.stderr = None; main()"
    assert printed(script, platform="no-such-platform", code=1) == ""


def test_without_a_console_every_command_does_its_work(tmp_path):
    lines = [
        ["--help"],
        ["--version"],
        ["run", "example:slides", "--trace", "--save", str(tmp_path / "a.artsim")],
        ["map", "example:slides", "--json"],
        ["export", "example:slides", "-o", str(tmp_path / "a.png")],
    ]
    printed(WITHOUT_A_CONSOLE, f"for sys.argv[1:] in {lines}: main()")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.artsim", "a.png"]
