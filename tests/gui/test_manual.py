"""The links, pictures, paths and menu entries in the manual exist, and it names all that is public."""

import re
from pathlib import Path

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMenu

import artsim
from artsim.cli.commands import commands
from docs import pictures

ROOT = Path(__file__).parents[2]
MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def prose(page):
    return re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """Each link's file and anchor."""
    for target in re.findall(r"\]\(([^)]+)\)", prose(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page.resolve(), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def whole_manual():
    return " ".join(" ".join(page.read_text("utf-8") for page in MANUAL).split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_every_page_and_picture_is_used():
    linked = {file for page in PAGES for file, _ in links(page)}
    assert [
        file.name for file in (*MANUAL, *ROOT.glob("docs/images/*")) if file.resolve() not in linked
    ] == []


def test_a_picture_can_be_remade(open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "FOLDER", tmp_path)
    pictures.save_picture(open_window().window, "start")
    assert QImage(str(tmp_path / "start.png")).size().toTuple() == pictures.SIZE


def test_the_pages_that_the_code_names_exist():
    sources = [file.read_text("utf-8") for top in ("artsim", "tools") for file in ROOT.glob(f"{top}/**/*.py")]
    named = re.findall(r"docs/[\w/-]+\.md", "".join(sources))
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_paths_in_the_tour_exist():
    paths = re.findall(r"`(\w+/[\w/.]*)`", (ROOT / "docs" / "tour.md").read_text("utf-8"))
    assert paths
    assert [path for path in paths if not ((ROOT / path).exists() or (ROOT / "artsim" / path).exists())] == []


def test_every_public_name_and_option_is_in_the_manual():
    options = [
        max(option.opts, key=len) for command in commands.commands.values() for option in command.params
    ]
    names = {*artsim.__all__, *(option for option in options if option.startswith("--"))}
    manual = whole_manual()
    assert [name for name in names if not re.search(rf"(?<![\w-]){name}(?![\w-])", manual)] == []


def entries(menu):
    submenus = {each.menuAction(): each for each in menu.window().findChildren(QMenu)}
    for action in menu.actions():
        # A lesson's entry starts with its number.
        title = re.sub(r"^\d+ +|…| as CSV", "", action.text().replace("&", ""))
        yield title
        if action in submenus:
            yield from (f"{title} → {entry}" for entry in entries(submenus[action]))


def test_the_menu_entries_exist(open_window):
    named = set(re.findall(r"\*\*(\w+ → [^*]+)\*\*", whole_manual()))
    assert named
    assert named - set(entries(open_window().window.menuBar())) == set()
