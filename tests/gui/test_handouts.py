"""A lesson as one web page and as a PDF deck."""

import base64
import io
import json
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image

import artsim
from artsim.cli import main
from artsim.core.progress import silent
from artsim.files.lessons import lesson_titles
from artsim.gui.features.handout.pages import chapters_of
from artsim.gui.state.step_view import read_lesson

pytestmark = pytest.mark.usefixtures("qapp")

LESSON = r"""
format = "artsim lesson"
version = 2
title = "Fish & <i>chips</i> for $5"

[experiments]
worked = { example = "slides" }
blobs = { example = "blobs" }

[pictures.flag]
svg = '''<svg viewBox="0 0 40 30"><rect width="40" height="30" fill="#00ff00"/></svg>'''

[[steps]]
title = "A <b>slide</b>"
text = '''It is **plastic**, $\rho \le 1$, $\frac{$ and </script><img src=x>. ![A flag](flag)'''
notes = "Only for the lecturer"
question = { text = "Which is it?", options = ["Plastic", "<b>Both"], answer = 2, reason = "It needs both." }

[[steps]]
title = "Two rivals"
text = "There are {inputs} patterns."
experiment = "worked"
start = "input 3"
until = "input 3, done"
ask = true

[[steps]]
title = "Boxes grow"
experiment = "blobs"
focus = "data"
play = "100 rows/s"
"""


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    (path := tmp_path_factory.mktemp("lesson") / "mine.lesson").write_text(LESSON, "utf-8")
    return path


@pytest.fixture(scope="module")
def page(lesson, qapp):
    artsim.export_lesson(lesson, path := lesson.with_suffix(".html"))
    return path


def soup_of(page):
    return BeautifulSoup(page.read_text("utf-8"), "html.parser")


def pixels_of(page, name):
    (content,) = re.findall(
        rf"\.{name}{{background-image:url\(data:image/webp;base64,(.*?)\)", page.read_text("utf-8")
    )
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(content))).convert("RGB"))


def test_the_pages_are_the_presses_of_a_lecture(lesson, open_window):
    def shown(frame, quiz):
        return frame.index, frame.step_number, bool(quiz and quiz.options) and (quiz.text, quiz.answer)

    user = open_window()
    user.main_view.guide.begin(read_lesson(lesson), number=1)
    user.settle()
    pressed = []
    while user.main_view.guide.number == 1:
        pressed.append(shown(user.frame, user.session.view.quiz))
        user.press("PgDown")
    pages = chapters_of(read_lesson(lesson), False, silent)[1].pages
    assert [shown(page.frame, page.quiz) for page in pages] == pressed
    assert sum(bool(question) for *_, question in pressed) == 6


@pytest.mark.parametrize("name", lesson_titles())
def test_every_step_of_a_bundled_lesson_has_a_page_and_each_question_its_answer(name):
    lesson = read_lesson(f"lesson:{name}")
    chapters = chapters_of(lesson, False, silent)
    assert [chapter.words.title for chapter in chapters if chapter.pages] == [
        step.title for step in lesson.steps
    ]
    quizzes = [page.quiz for chapter in chapters for page in chapter.pages if page.quiz and page.quiz.options]
    assert [quiz.answer is None for quiz in quizzes] == [True, False] * (len(quizzes) // 2)


def test_the_page_loads_nothing_and_users_text_stays_text(page):
    soup = soup_of(page)
    assert soup.title.text == "Fish & <i>chips</i> for $5"
    assert soup.section.h2.text == "A <b>slide</b>"
    assert "</script><img src=x>" in soup.section.text
    assert r"$\frac{$" in soup.section.text
    assert (soup.section.strong.text, soup.section.img["alt"]) == ("plastic", r"\rho \le 1")
    assert len(soup.find_all("script")) == 1
    assert all(each["src"].startswith("data:") for each in soup.find_all(src=True))
    assert not re.search(r"href=|url\((?!data:)|https?://|Only for the lecturer", page.read_text("utf-8"))


def test_the_words_are_text_and_the_panels_pictures(page):
    soup = soup_of(page)
    assert (pixels_of(page, soup.section.figure.span["class"][1]) == (0, 255, 0)).all(axis=2).mean() > 0.99
    rivals = soup.select('[data-step="2"]')
    assert all("There are 5 patterns." in section.text for section in rivals)
    assert any("0.80" in section.text for section in rivals)
    circuits, weights = zip(
        *([each["class"][1] for each in section.select(".panels span")] for section in rivals), strict=True
    )
    assert len(set(weights)) < len(set(circuits))  # a panel that stands still is kept once
    assert all(pixels_of(page, name).std() > 20 for name in {*circuits, *weights})


def test_a_stretch_that_plays_has_frames_in_between(page):
    start, end = (section.select_one(".panels span") for section in soup_of(page).select('[data-step="3"]'))
    glimpses = end["data-glimpses"].split()
    coloured = [
        np.count_nonzero(np.ptp(pixels_of(page, name), axis=2) > 60)
        for name in (start["class"][1], glimpses[2], end["class"][1])
    ]
    assert len(set(glimpses)) > 5
    assert coloured[0] < coloured[1] < coloured[2]


def test_a_demo_is_shown_with_its_result(tmp_path):
    head = 'format = "artsim lesson"\nversion = 2\ntitle = "A"\nexperiments.x = { demo = "forgetting" }\n'
    step = '[[steps]]\ntitle = "T"\nexperiment = "x"\nfocus = "forgetting"\nstart = "end"\n'
    (tmp_path / "a.lesson").write_text(head + step)
    artsim.export_lesson(tmp_path / "a.lesson", page := tmp_path / "a.html", dark=True)
    section = soup_of(page).section
    assert "%" in section.footer.text
    assert 10 < pixels_of(page, section.select_one(".picture")["class"][1]).mean() < 100


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="it reads the PDF with Poppler")
def test_the_deck_has_a_page_of_real_text_for_each_press(lesson, page):
    artsim.export_lesson(lesson, deck := lesson.with_suffix(".pdf"))
    text = subprocess.run(
        ["pdftotext", "-enc", "UTF-8", deck, "-"], capture_output=True, encoding="utf-8", check=True
    ).stdout
    pages = text.split("\f")[:-1]
    assert len(pages) == len(soup_of(page).select("[data-step]"))
    assert "A <b>slide</b>" in pages[0]
    assert ("Which is it?" in pages[1], "It needs both." in pages[2]) == (True, True)
    assert "There are 5 patterns." in pages[3]
    assert "ρ = 0.70" in text
    assert not re.search("Close|Page Down|Only for the lecturer", text)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="it reads the PDF with Poppler")
def test_the_deck_does_not_outline_the_shapes_of_a_drawing(tmp_path):
    square = '<svg viewBox="0 0 8 8"><path d="M2 2h4v4h-4z" fill="#00ff00"/></svg>'
    head = f'format = "artsim lesson"\nversion = 2\ntitle = "A"\npictures.square.svg = \'{square}\'\n'
    (tmp_path / "a.lesson").write_text(head + '[[steps]]\ntitle = "T"\ntext = "![](square)"\n')
    artsim.export_lesson(tmp_path / "a.lesson", deck := tmp_path / "a.pdf")
    png = subprocess.run(["pdftoppm", "-r", "72", "-png", deck], capture_output=True, check=True).stdout
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
    rows, columns = np.nonzero((pixels == (0, 255, 0)).all(axis=2))
    around = pixels[rows.min() - 20 : rows.max() + 20, columns.min() - 20 : columns.max() + 20]
    assert (around[..., 1] == 255).all()  # green or white


def test_the_window_exports_the_lesson_on_show(lesson, open_window, tmp_path):
    user = open_window()
    whole = read_lesson(lesson)
    user.main_view.guide.begin(type(whole)("Just a slide", whole.steps[:1]))
    user.menu("File", "Export", "Lesson")
    user.answer("Export…")
    user.name_file(tmp_path / "out")
    user.qtbot.waitUntil(lambda: "Wrote" in (user.session.notice or [""])[0], timeout=60_000)
    assert soup_of(tmp_path / "out.html").title.text == "Just a slide"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("lesson:nothing -o a.html", "There is no lesson"),
        ("lesson:circuit -o a.png", "must end in .html or .pdf"),
        ("lesson:circuit -o a.pdf --rho 0.5", "--rho is not for a lesson"),
        ("../long.lesson -o a.html", "more than 1,000 pages by step 3"),
    ],
)
def test_a_mistake_gets_a_message_and_no_file(arguments, message, tmp_path, monkeypatch):
    (tmp_path / "long.lesson").write_text(LESSON.replace('play = "100 rows/s"', 'until = "end"'), "utf-8")
    (folder := tmp_path / "out").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "argv", ["artsim", "export", *arguments.split()])
    with pytest.raises(SystemExit, match=message):
        main()
    assert not list(folder.iterdir())


STUDENT = """<script>
const seen = [];
const shown = () => document.querySelector("section.shown");
const look = () => seen.push(`${location.hash} ${document.querySelector("#score").textContent}`.trim());
const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const tap = (target, clientX) => target.dispatchEvent(new MouseEvent("click", { clientX, bubbles: true }));
const swipe = (from, to) => [["touchstart", from], ["touchend", to]].forEach(([kind, clientX]) => {
  const touches = [new Touch({ identifier: 1, target: shown(), clientX })];
  shown().dispatchEvent(new TouchEvent(kind, { touches, changedTouches: touches, bubbles: true }));
});
for (const act of [
  () => press("ArrowRight"),
  () => tap(shown(), innerWidth - 5),  // a tap does not give the answer away
  () => tap(shown().querySelectorAll("button")[1], 5),
  () => press("PageUp"),
  () => press("a"),  // a second answer does not count
  () => swipe(300, 100),
  () => tap(shown(), innerWidth - 5),
  () => press("PageDown"),  // nor does one that was only revealed
  () => swipe(100, 300),
  () => press("b"),
]) { act(); look(); }
press("End");
seen.push(document.querySelector("#result").textContent);
document.title = JSON.stringify(seen);
</script></body>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="it needs a browser")
def test_in_a_browser_keys_taps_and_swipes_turn_the_pages_and_the_score_is_kept(page, tmp_path):
    (tmp_path / "page.html").write_text(page.read_text("utf-8").replace("</body>", STUDENT), "utf-8")
    disabled = "gpu", "quic", "background-networking", "component-update", "sync"
    options = ["--headless", "--no-first-run", "--touch-events=enabled", "--dump-dom"]
    options += [f"--disable-{name}" for name in disabled]
    options += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []  # root has none
    command = [
        "chromium",
        *options,
        f"--user-data-dir={tmp_path / 'profile'}",
        (tmp_path / "page.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
    assert json.loads(BeautifulSoup(dom, "html.parser").title.text) == [
        "#2",
        "#2",
        *(f"#{number} 1 of 1 right" for number in (3, 2, 3, 4, 5, 6, 5, 6)),
        "You answered 1 of its 4 questions, and got 1 right.",
    ]
