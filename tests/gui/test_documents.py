import csv
import gc
import os
import subprocess
import sys
import textwrap

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from artsim import FuzzyART
from artsim.files.experiment_file import open_experiment
from artsim.files.reading import Role
from artsim.files.sources import Opened
from artsim.gui.app.recovery import abandoned_copies
from artsim.gui.app.window import Window
from artsim.gui.painting.theme import DARK
from tests.gui.exporting import export

PETS = "id;mass;length;kind\n1;4,2;46;cat\n2;30,5;90;dog\n3;3,9;44;cat\n4;;80;dog\n5;28;85;dog\n"


def drop(user, path):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, mime, *buttons))
    user.settle()


def run_script(source, **environment):
    command = [sys.executable, "-c", textwrap.dedent(source)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=120)


def test_a_dropped_file_is_previewed_and_its_roles_can_be_changed(open_window, tmp_path):
    (path := tmp_path / "pets.csv").write_text(PETS)
    user = open_window()
    drop(user, path)
    assert "4 rows, 2 features" in user.dialog.summary.text()
    assert "1 row" in user.dialog.details.text()
    user.dialog.table.assign([2], Role.IGNORED)
    user.settle()
    user.answer("Open")
    assert user.data.values.tolist() == [[4.2], [30.5], [3.9], [28]]
    assert user.data.class_names == ("cat", "dog")
    user.follow("Change…")
    user.dialog.table.assign([2], Role.FEATURE)
    user.choose(user.dialog.shape.scaling, "The same for all")
    user.answer("Open")
    assert user.data.scale.high.tolist() == [90, 90]


def test_a_bad_file_gets_a_plain_message_and_the_work_stays(open_window, tmp_path):
    (path := tmp_path / "bad.artsim").write_bytes(b"PK nonsense")
    user = open_window()
    user.push("Invert")
    work = user.session.experiment
    drop(user, path)
    assert "bad.artsim: It is damaged" in user.narration
    assert user.session.experiment is work


def test_pasted_cells_are_unsaved_work(open_window):
    user = open_window()
    QApplication.clipboard().setText("x\ty\n0.5\t0.25\n0.75\t0.5\n")
    user.press("Ctrl+V")
    user.answer("Open")
    assert user.data.values.tolist() == [[0.5, 0.25], [0.75, 0.5]]
    assert user.window.isWindowModified()


def test_saved_work_reopens_where_it_was_and_is_a_recent_file(open_window, tmp_path):
    user = open_window()
    user.push("Invert")
    user.press("Ctrl+R", "]", "Ctrl+Right", "Right", "Right")
    sentence, weights = user.narration, user.frame.network.weights
    user.press("Ctrl+S")
    user.name_file(tmp_path / "mine")
    assert not user.window.isWindowModified()

    other = open_window("slides")
    other.menu("File", "Open Recent", "mine.artsim")
    assert other.narration == sentence
    assert np.array_equal(other.frame.network.weights, weights)


@pytest.mark.parametrize("leave", [("File", "Close"), ("File", "Open Example", "Blobs")])
def test_unsaved_work_is_asked_about(open_window, tmp_path, leave):
    user = open_window()
    user.push("Invert")
    work = user.session.experiment
    user.menu(*leave)
    user.answer("Cancel")
    assert user.window.isVisible()
    assert user.session.experiment is work
    user.menu(*leave)
    user.push("Save", user.dialog)
    user.name_file(tmp_path / "kept.artsim")
    assert np.array_equal(open_experiment(tmp_path / "kept.artsim").experiment.data.values, work.data.values)
    assert user.window not in Window.opened or user.data.title == "Blobs"


def test_a_save_that_fails_keeps_the_window_open(open_window, tmp_path):
    user = open_window()
    user.push("Invert")
    user.main_view.document.save_to(tmp_path / "gone" / "x.artsim", user.window.close_without_asking)
    user.settle()
    assert "Cannot write" in user.narration
    assert user.window.isWindowModified()


def test_the_work_of_two_windows_comes_back_after_a_kill(open_window):
    living = open_window()
    living.push("Invert")
    living.window.recovery.keep()
    living.settle()
    run_script("""
        import os
        from PySide6.QtCore import QTimer
        from artsim.files.reading import Choices
        from artsim.files.sources import open_source
        from artsim.gui.app.application import application
        from artsim.gui.app.recovery import _folder
        from artsim.gui.app.window import Window

        app = application()
        for name, rho in (("slides", 0.11), ("letters", 0.22)):
            Window(open_source(f"example:{name}", Choices())).main_view.toolbar.rho.setValue(rho)
        timer = QTimer(interval=20)
        timer.timeout.connect(lambda: len(list(_folder().glob("*.artsim"))) == 3 and os._exit(9))
        timer.start()
        app.exec()
    """)
    found = abandoned_copies()
    assert sorted(saved.experiment.model.parameters.rho for _, saved in found) == [0.11, 0.22]
    for slot, saved in found:
        window = Window(Opened(saved), slot)
        assert window.isWindowModified()
        window.close_without_asking()
    assert abandoned_copies() == []


def test_the_theme_and_the_open_tools_are_remembered(open_window):
    user = open_window()
    user.menu("View", "Theme", "Dark")
    user.push("Show map")
    user.push("Story")
    user.window.close()
    again = open_window()
    assert (again.main_view.map.isVisible(), again.main_view.drawer.current.title) == (True, "Story")
    assert again.colour_at(again.main_view, QPointF(2, 2)) == DARK.window


def test_the_window_and_python_give_the_same_labels(open_window, tmp_path):
    points = np.random.default_rng(0).normal(size=(80, 3)) * (1, 10, 100)
    np.savetxt(tmp_path / "points.csv", points, delimiter=",")
    user = open_window()
    drop(user, tmp_path / "points.csv")
    user.answer("Open")
    user.press("End")
    export(user, "Table → Rows")
    user.name_file(tmp_path / "labels.csv")
    rows = csv.DictReader((tmp_path / "labels.csv").read_text("utf-8-sig").splitlines())
    assert [int(row["category"]) - 1 for row in rows] == FuzzyART("auto").fit_predict(points).tolist()


@pytest.mark.parametrize(
    "victim",
    [
        "panels.circuit.panel.CircuitPanel.paint",
        "state.player.Player.enter",
        "panels.debugger.why.WhyTab.restart",
    ],
)
def test_an_unexpected_error_is_told_and_the_work_is_kept(open_window, victim):
    module, kind, method = victim.rsplit(".", 2)
    result = run_script(f"""
        from PySide6.QtCore import QTimer
        from PySide6.QtWidgets import QMessageBox
        from artsim.files.reading import Choices
        from artsim.files.sources import open_source
        from artsim.gui.app.application import run_window, application
        from artsim.gui.panels.debugger.why import WhyTab
        from artsim.gui.{module} import {kind}
        from artsim.gui.app.window import Window

        {kind}.{method} = lambda *_, **__: 1 / 0

        def provoke():
            main_view = Window.opened[0].main_view
            main_view.toolbar.rho.setValue(0.5)
            main_view.drawer.buttons[WhyTab].click()
            main_view.toolbar.next.click()

        def look():
            window = Window.opened[0]
            if boxes := window.findChildren(QMessageBox):
                print(boxes[0].text(), window.session.rho)
                boxes[0].close()
                window.close_without_asking()

        application()
        QTimer.singleShot(0, provoke)
        timer = QTimer(interval=50)
        timer.timeout.connect(look)
        timer.start()
        run_window(open_source("example:slides", Choices()), False)
    """)
    assert result.returncode == 0, result.stderr
    assert "ZeroDivisionError" in result.stdout
    assert result.stdout.strip().endswith("0.5")


def test_closing_during_a_long_run_exits_cleanly():
    result = run_script("""
        import numpy as np
        from PySide6.QtCore import QTimer
        from artsim.gui.app.application import application, show
        from artsim.sim.dataset import Dataset
        from artsim.sim.experiment import Experiment

        QTimer.singleShot(300, application().closeAllWindows)
        window = show(Experiment.of(Dataset.of(np.random.default_rng(0).random((500_000, 8))), rho=0.99))
        print(window.session.is_computing)
    """)
    assert (result.returncode, result.stdout.strip()) == (0, "True"), result.stderr


def test_garbage_is_never_collected_on_a_worker(open_window):
    user, seen = open_window(), []
    user.main_view.map.worker.submit(lambda _: gc.isenabled(), seen.append)
    user.settle()
    assert seen == [False]
    assert gc.isenabled()


def test_patterns_drawn_off_a_lessons_path_are_asked_about(open_window):
    user = open_window()
    user.menu("Teach", "3 ")
    user.push("Invert")
    work = user.session.experiment
    user.press("PgDown")
    user.answer("Cancel")
    assert user.session.experiment is work
    user.press("PgDown")
    user.answer("Discard")
    assert user.main_view.guide.is_on_step
