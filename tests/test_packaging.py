"""The wheel works away from the checkout, and make sets a machine up."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image

from artsim.core.errors import InputError
from artsim.gui.features.export.mp4 import check_mp4
from tools import prepare_system, write_pins

ROOT = Path(__file__).parent.parent
EXAMPLES = sorted(path.stem for path in (ROOT / "resources/examples").glob("*.toml"))
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PINS = [Requirement(line) for line in (ROOT / "constraints.txt").read_text().splitlines()[1:]]
NEEDS = [
    Requirement(line)
    for group in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values())
    for line in group
    if not line.startswith("artsim[")
]
LINUX = {"sys_platform": "linux", "platform_machine": "x86_64", "python_version": "3.11"}


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The folder that the wheel is unpacked in. The wheel is built from the sdist, as a release is."""
    folder = tmp_path_factory.mktemp("wheel")
    output(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder, cwd=ROOT)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as sdist:
        sdist.extraction_filter = getattr(tarfile, "data_filter", None)  # Python 3.11.2 has none
        sdist.extractall(folder)
    output(
        sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=next(folder.glob("*/"))
    )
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


def test_the_wheel_has_a_command_for_the_console_and_one_that_needs_none(site):
    commands = PathDistribution(next(site.glob("*.dist-info"))).entry_points
    assert {each.name: each.group for each in commands} == {
        "artsim": "console_scripts",
        "artsim-window": "gui_scripts",
    }
    assert commands["artsim-window"].load() is commands["artsim"].load()


def allows(requirements, name, version, system):
    return all(
        version in each.specifier
        for each in requirements
        if canonicalize_name(each.name) == canonicalize_name(name)
        and (not each.marker or each.marker.evaluate(system))
    )


def test_every_dependency_is_pinned_to_a_version_that_the_project_allows():
    pins = {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in PINS}
    for name in {canonicalize_name(needed.name) for needed in NEEDS}:
        assert name in pins, f"{name} has no pin: run make constraints"
        assert allows(NEEDS, name, pins[name], LINUX), f"{name} excludes its pin: run make constraints"


def test_the_pins_are_as_make_writes_them():
    frozen = [f"{pin.name}=={next(iter(pin.specifier)).version}" for pin in PINS]
    assert [Requirement(write_pins.constraint(line)) for line in frozen] == PINS


INTEL_MAC = LINUX | {"sys_platform": "darwin"}
ARM_MAC = INTEL_MAC | {"platform_machine": "arm64"}


@pytest.mark.parametrize(
    ("system", "versions"),
    [
        (LINUX, "soupsieve==2.10"),
        (LINUX | {"python_version": "3.15"}, "numpy==2.5.5 scipy==1.18.1"),
        (INTEL_MAC, "numba==0.62.1 llvmlite==0.45.1 numpy==2.3.5"),
        (ARM_MAC, "PySide6-Essentials==6.11.3 shiboken6==6.11.3 av==15.1.0"),
    ],
    ids=["Python 3.11.2", "Python 3.15", "Intel Mac", "macOS 13"],
)
def test_the_pins_allow_the_versions_that_are_built_for_a_system(system, versions):
    """make installs finds these, and needs the network for it."""
    assert [pin for pin in versions.split() if not allows(NEEDS + PINS, *pin.split("=="), system)] == []


@pytest.mark.parametrize(
    ("system", "name", "version"),
    [(INTEL_MAC, "numba", "0.63"), (ARM_MAC, "av", "16"), (LINUX, "numba", "0.99"), (LINUX, "av", "99")],
)
def test_a_version_that_is_not_built_or_not_tried_is_kept_out(system, name, version):
    assert not allows(NEEDS, name, version, system)


def test_no_advice_installs_artsim_by_its_name_which_is_not_published(monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(InputError, match="needs the package av") as refusal:
        check_mp4()
    pages = [page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"))]
    assert re.findall(r"\binstall [\"']?artsim\b", "\n".join([str(refusal.value), *pages])) == []


@pytest.mark.skipif(not shutil.which("make") or sys.platform == "win32", reason="needs make and a Unix shell")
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
    if sys.platform == "win32":
        pytest.skip("the stand-ins are shell scripts")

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
def test_apt_is_left_alone_when_nothing_is_needed(prepare, capsys, monkeypatch, system):
    monkeypatch.setattr(platform, "machine", lambda: "arm64")
    assert prepare(**system) == []
    assert capsys.readouterr().out == ""


def test_an_intel_mac_is_told_which_python_it_needs(prepare, monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(prepare_system, "NEWEST_ON_AN_INTEL_MAC", (3, 10))
    with pytest.raises(SystemExit, match=r"PYTHON=python3\.13"):
        prepare(platform="darwin")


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
