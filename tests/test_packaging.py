"""The wheel works away from the checkout, and make sets a machine up."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image

from tools import prepare_system

ROOT = Path(__file__).parent.parent
EXAMPLES = sorted(path.stem for path in (ROOT / "resources/examples").glob("*.toml"))


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The folder that the wheel is unpacked in. The wheel is built from the sdist, as a release is."""
    folder = tmp_path_factory.mktemp("wheel")
    output(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder, cwd=ROOT)
    output("tar", "-xzf", next(folder.glob("*.tar.gz")), "--strip-components=1", cwd=folder)
    output(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=folder)
    site = tmp_path_factory.mktemp("site")
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    return site


def installed(site, folder, script):
    """Run the script in the folder, with `artsim(...)` as the command that the wheel declares."""
    start = f"""
import sys
from importlib.metadata import distribution

sys.path = [{str(site)!r}, *(path for path in sys.path if path != {str(ROOT)!r})]

def artsim(*arguments):
    sys.argv[1:] = arguments
    distribution("artsim").entry_points["artsim"].load()()
"""
    return output(sys.executable, "-c", start + script, cwd=folder)


def test_every_example_runs_from_the_wheel(site, tmp_path):
    printed = installed(site, tmp_path, f"for name in {EXAMPLES}: artsim('run', 'example:' + name, '--json')")
    runs = dict(zip(EXAMPLES, map(json.loads, printed.splitlines()), strict=True))
    assert all(run["categories"] > 0 for run in runs.values())
    assert runs["slides"]["labels"] == [1, 2, 3, 2, 3]


def test_the_wheel_exports_a_picture_with_its_own_font_and_style_sheet(site, tmp_path):
    # A colour that only this copy of the style sheet has shows which copy was read.
    site = shutil.copytree(site, tmp_path / "site")
    sheet = site / "artsim/_resources/style.qss"
    sheet.write_text(sheet.read_text("utf-8") + "QLabel { background: #12fe34; }", "utf-8")
    script = """
artsim("export", "example:slides", "-o", "slides.png")
from PySide6.QtGui import QFontDatabase, QFontInfo, QGuiApplication
print(*QFontDatabase.applicationFontFamilies(0)[:1], QFontInfo(QGuiApplication.font()).family())
"""
    assert installed(site, tmp_path, script).split() == ["Inter", "Inter"]
    with Image.open(tmp_path / "slides.png") as picture:
        assert picture.size == (1280, 720)
        colours = {colour for _, colour in picture.convert("RGB").getcolors(1280 * 720)}
    assert (0x12, 0xFE, 0x34) in colours
    assert len(colours) > 100


def test_the_wheel_has_every_resource_and_nothing_beside_the_package(site):
    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("[!.]*")}

    assert files(site / "artsim/_resources") == files(ROOT / "resources")
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["artsim"]


def test_the_wheel_has_the_licences(site):
    wheel = PathDistribution(next(site.glob("*.dist-info")))
    texts = [wheel.read_text(f"licenses/{name}") for name in wheel.metadata.get_all("License-File")]
    assert any("MIT License" in text for text in texts)
    assert any("SIL OPEN FONT LICENSE" in text for text in texts)


def test_every_dependency_is_pinned_to_a_version_that_the_project_allows():
    lines = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
    assert [line for line in lines if not re.fullmatch(r"[\w.-]+==[\w.]+", line)] == []
    pins = {canonicalize_name(name): version for name, version in (line.split("==") for line in lines)}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for needed in map(Requirement, group):
            pin = pins.get(canonicalize_name(needed.name))
            assert pin, f"{needed.name} has no pin: run make constraints"
            assert pin in needed.specifier, f"{needed} excludes its pin: run make constraints"


@pytest.mark.parametrize("changed", [None, "pyproject.toml", "constraints.txt"])
@pytest.mark.parametrize("target", ["run", "test", "bench", "pictures"])
def test_make_reinstalls_only_after_a_change(tmp_path, target, changed):
    (tmp_path / ".venv/bin").mkdir(parents=True)
    stamps = [f".venv/installed{extra}" for extra in ("", "-test", "-bench")]
    for name in ("pyproject.toml", "constraints.txt", ".venv/bin/pip", *stamps):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (2e9, 2e9) if name == changed else (1e9, 1e9))
    plan = output("make", "-n", "-f", ROOT / "Makefile", target, cwd=tmp_path)
    assert ("pip install" in plan) == bool(changed)
    assert "-m venv" not in plan
    assert "prepare_system" in plan


@pytest.fixture
def prepare(tmp_path, monkeypatch):
    """Prepare a system that lacks one library, and whose only programs are stand-ins. Gives their calls."""

    def prepare(programs=("apt-get", "sudo"), user=0, platform="linux", lacking="libEGL.so.1", status=0):
        calls = tmp_path / "calls"
        calls.touch()
        for name in programs:
            (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >> "{calls}"\nexit {status}\n')
            (tmp_path / name).chmod(0o755)
        with monkeypatch.context() as patch:
            patch.setenv("PATH", str(tmp_path))
            patch.setattr(os, "geteuid", lambda: user)
            patch.setattr(sys, "platform", platform)
            patch.setattr(prepare_system, "loads", lambda library: library != lacking)
            patch.setitem(sys.modules, "ensurepip", None if lacking == "ensurepip" else os)
            prepare_system.main()
        return calls.read_text().splitlines()

    return prepare


@pytest.mark.parametrize(("user", "apt"), [(0, "apt-get"), (1000, "sudo apt-get")])
def test_a_missing_library_is_installed_and_announced(prepare, capsys, user, apt):
    assert prepare(user=user) == [f"{apt} update", f"{apt} install --yes --no-install-recommends libegl1"]
    assert f"with {apt}: libegl1" in capsys.readouterr().out


def test_a_missing_venv_module_is_installed(prepare):
    assert prepare(lacking="ensurepip")[-1].endswith(f" python3.{sys.version_info.minor}-venv")


@pytest.mark.parametrize("system", [{"lacking": None}, {"platform": "darwin"}])
def test_apt_is_left_alone_when_nothing_is_needed(prepare, capsys, system):
    assert prepare(**system) == []
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("system", "message"),
    [
        ({"programs": []}, "package manager.*libEGL.so.1"),
        ({"programs": ["apt-get"], "user": 1000}, "no sudo.*apt-get install libegl1"),
        ({"status": 100}, "could not be installed.*apt-get install libegl1"),
    ],
)
def test_what_cannot_be_installed_is_named(prepare, system, message):
    with pytest.raises(SystemExit, match=message):
        prepare(**system)
