"""What is remembered may be damaged or out of date, and then the window does without it."""

import os
import sys
from pathlib import Path

import platformdirs
import pytest
from PySide6.QtCore import QByteArray

from artsim.files.examples import example
from artsim.files.experiment_file import Saved, open_experiment, save
from artsim.files.reading import Choices
from artsim.files.sources import open_source
from artsim.gui.app import application
from artsim.gui.app.window import Window
from artsim.gui.state.settings import (
    get_setting,
    recent_files,
    remember_file,
    remember_folder,
    set_setting,
    usual_folder,
)
from tests.gui.user import User

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not allow it")


@pytest.fixture(params=["deleted", "too long", pytest.param("looping", marks=on_posix), "forbidden"])
def lost_folder(request, tmp_path):
    folder = tmp_path / "outer" / "inner"
    if request.param == "too long":
        folder = tmp_path / ("x" * 300)
    elif request.param == "looping":
        folder.parent.symlink_to(folder.parent)
    elif request.param == "forbidden":
        folder.mkdir(parents=True)
        folder.parent.chmod(0)
        if os.access(folder, os.R_OK):
            pytest.skip("this user may enter any folder")
    yield folder
    if request.param == "forbidden":
        folder.parent.chmod(0o700)


def test_work_is_saved_and_opened_after_the_last_folder_is_lost(open_window, lost_folder, tmp_path):
    user = open_window()
    user.push("Invert")
    for keys, name in (("Ctrl+S", "a.artsim"), ("Ctrl+Shift+S", "b.artsim"), ("Ctrl+O", "a.artsim")):
        remember_folder(lost_folder)
        user.press(keys)
        user.name_file(tmp_path / name)
        assert user.main_view.document.path == tmp_path / name
    assert open_experiment(tmp_path / "b.artsim").experiment.data.values.tolist() == user.data.values.tolist()


@pytest.mark.parametrize("name", ["a.artsim", "a.csv"])
def test_a_recent_file_in_a_lost_folder_gets_a_message(open_window, lost_folder, name):
    remember_file(lost_folder / name)
    user = open_window()
    user.menu("File", "Open Recent", name)
    assert user.session.notice.is_error
    assert name in user.narration


@on_posix
def test_work_is_saved_after_the_working_folder_is_deleted(open_window, tmp_path, monkeypatch):
    user = open_window()
    (working := tmp_path / "working").mkdir()
    monkeypatch.chdir(working)
    working.rmdir()
    assert usual_folder() == Path.home()
    user.press("Ctrl+S")
    user.name_file(tmp_path / "a.artsim")
    assert recent_files() == [tmp_path / "a.artsim"]


@pytest.fixture
def start(qtbot, open_window, monkeypatch):
    """Opens the window as the command line does, and returns in place of waiting for it to close."""
    monkeypatch.setattr(application, "_run_until_closed", lambda _: None)
    monkeypatch.setattr(application, "freeze_lasting_objects", lambda: None, raising=False)

    def start(source):
        application.run_window(open_source(source, Choices()), False)
        user = User(qtbot, Window.opened[-1])
        user.activate()
        user.settle()
        return user

    return start


def test_the_window_opens_when_the_recovery_folder_is_lost(start, lost_folder, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_state_path", lambda _: lost_folder)
    assert start("example:slides").window.isVisible()


def test_a_file_named_from_the_working_folder_is_saved_where_it_was(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(Saved(example("letters")), Path("a.artsim"))
    user = start("a.artsim")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    user.push("Invert")
    user.press("Ctrl+S")
    assert open_experiment(tmp_path / "a.artsim").experiment.data.values.tolist() == user.data.values.tolist()


@pytest.fixture
def settings_with(tmp_path, monkeypatch):
    """Qt keeps what it has read of a file, so each content gets a folder of its own."""

    def settings_with(contents):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        folder.mkdir()
        (folder / "settings.ini").write_bytes(contents)
        monkeypatch.setattr(platformdirs, "user_config_path", lambda _: folder)
        return folder / "settings.ini"

    return settings_with


@pytest.fixture
def whole(open_window, settings_with, tmp_path):
    path = settings_with(b"")
    remember_file(tmp_path / "a.csv")
    open_window().window.close()
    return path.read_bytes()


def test_settings_cut_or_garbled_anywhere_are_read_as_their_kind(whole, settings_with):
    kinds = {"geometry": QByteArray, "map": bool, "tab": str, "folder": str, "recent": list}
    for k in range(len(whole)):
        for rest in (b"", b"\0\xff, @(" + whole[k + 1 :]):
            settings_with(whole[:k] + rest)
            assert {key: type(get_setting(key, kind)) for key, kind in kinds.items()} == kinds
            assert usual_folder().is_dir()
            assert all(path.is_absolute() for path in recent_files())


def test_the_window_opens_on_cut_settings_and_remembers_again(whole, settings_with, open_window):
    settings_with(whole[: whole.index(b"@ByteArray") + 30] + b"\n[\xff\nnonsense")
    user = open_window()
    user.push("Show map")
    user.window.close()
    assert open_window().main_view.map.isVisible()


def test_no_setting_is_in_the_binary_form_that_aborts_qt_when_garbled(whole, tmp_path):
    assert b"@Variant" not in whole
    assert recent_files() == [tmp_path / "a.csv"]
    set_setting("recent", [str(tmp_path / "b, c.csv")])
    assert recent_files() == [tmp_path / "b, c.csv"]
