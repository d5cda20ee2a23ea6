import re
import shutil
import subprocess
from base64 import b64decode

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from artsim.core.errors import InputError
from artsim.files.examples import example
from artsim.files.export_formats import REPORTS
from artsim.files.solution.request import Request
from artsim.gui.features.report import write_report
from artsim.gui.painting.theme import LIGHT
from artsim.gui.state.steps import finish
from artsim.gui.state.worker import Worker
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.training import compute
from tests.gui.exporting import export
from tests.sim.every_model import small_run
from tests.sim.support import SLIDES, art1, bits, fuzzy, set_up

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's tools")
NAMES = ["<script>alert(1)</script>", "a &amp; b", "x -> y != 3:4", "Zoë ρ\x00\n", "w" * 3000]


def write(run, path, **request):
    return finish(write_report(run, path, Request(**request)))


def pages(path):
    text = subprocess.run(
        ["pdftotext", "-layout", path, "-"], capture_output=True, check=True
    ).stdout.decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def page_of(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@pytest.fixture(scope="module")
def slides(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slides")
    return {ending: write(compute(example("slides")), folder / f"a{ending}")[0] for ending in REPORTS}


@needs_poppler
def test_the_slides_fit_six_pages_with_every_step_whole(slides):
    found = pages(slides[".pdf"])
    assert len(found) <= 6
    for page in found:
        before, *steps = re.split(r"Step \d+:", page)
        assert "Activation" not in before
        for step in steps:
            assert "no weight changes" in step or re.search(r"Bottom-up.*1/\d\.5", step)
    text = " ".join(found)
    assert len(re.findall(r"Step \d+:", text)) == 15
    assert "2 3/3.5 = 6/7 = 0.8571 3/5 = 0.60 < 0.70 reset" in text
    assert not re.search("rho|alpha|preset|max_categories|strict", text)


@needs_poppler
def test_the_figure_is_on_the_page(slides, tmp_path):
    number = next(k for k, page in enumerate(pages(slides[".pdf"]), 1) if "Figure 1." in page)
    command = ["pdftoppm", "-r", "60", "-f", str(number), "-singlefile", slides[".pdf"], tmp_path / "page"]
    subprocess.run(command, check=True)
    with Image.open(tmp_path / "page.ppm") as image:
        assert (np.asarray(image) == LIGHT.reset.getRgb()[:3]).all(axis=2).sum() > 500


def test_the_web_page_needs_no_other_file(slides):
    page = page_of(slides[".html"])
    assert not page.select("script, link, [href]")
    assert "url(" not in page.style.text
    for image in page.select("img"):
        kind, content = image["src"].split(",")
        assert kind == "data:image/svg+xml;base64"
        assert b"<path" in b64decode(content)
    assert page.select_one("dl img")["alt"] == r"y = b \cdot x"
    assert len(page.select("figure img")) == 1
    resets = [cell.text for cell in page.select("tr.reset td")]
    assert "3/3.5 = 6/7 = 0.8571" in resets


@needs_poppler
@pytest.mark.parametrize("model", MODELS)
def test_every_model_has_a_report(model, tmp_path):
    run = small_run(model)
    text = " ".join(pages(*write(run, tmp_path / "a.pdf")))
    assert all(part in text for part in ("Step 8:", "Figure 1.", "Final weights"))
    assert ("Tests" in text) == bool(run.experiment.model.teacher)
    assert "\\" not in text


@needs_poppler
def test_names_stay_text(tmp_path):
    run = compute(set_up("art1", Dataset.of(bits(SLIDES), NAMES[0], row_names=NAMES), 1))
    page = page_of(*write(run, tmp_path / "a.html", author=NAMES[0], title=NAMES[1]))
    assert not page.select("script")
    assert page.title.text == NAMES[1]
    for text in (page.text, " ".join(pages(*write(run, tmp_path / "a.pdf")))):
        assert all(name in text for name in [*NAMES[:3], "Zoë ρ"])


@needs_poppler
def test_a_long_run_says_what_is_left_out(tmp_path):
    found = pages(
        *write(fuzzy(np.random.default_rng(0).random((400, 2)), rho=0.7, epochs=1), tmp_path / "a.pdf")
    )
    assert "the first 30 of 400 presentations" in " ".join(found)
    assert len(found) < 25


@needs_poppler
def test_each_version_begins_a_page_and_has_its_answers_apart(tmp_path):
    sheets, answers = map(pages, write(art1(SLIDES), tmp_path / "set.pdf", exercise=True, variants=3))
    for found, kind in ((sheets, "Exercise"), (answers, "Answers")):
        assert sum(page.startswith(f"{kind}, version") for page in found) == 3
    assert "reset" in " ".join(answers)
    assert not re.search("reset|resonance|Figure", " ".join(sheets))


@pytest.mark.parametrize("ending", [*REPORTS, ".csv"])
@pytest.mark.parametrize("share", [0, 0.6])
def test_cancelling_leaves_the_old_files(tmp_path, ending, share):
    paths = write(art1(SLIDES), tmp_path / f"a{ending}", exercise=True)
    old = [path.read_bytes() for path in paths]
    job = write_report(
        fuzzy(np.random.default_rng(0).random((900, 2)), epochs=1), paths[0], Request(exercise=True)
    )
    next(pause for pause in job if pause.share >= share)
    job.close()
    assert [path.read_bytes() for path in paths] == old
    assert sorted(tmp_path.iterdir()) == sorted(paths)
    assert Worker.all_idle()


def test_no_sheet_is_written_without_its_answers(tmp_path):
    (tmp_path / "a-answers.html").mkdir()
    with pytest.raises(InputError, match="not a file"):
        write(art1(SLIDES), tmp_path / "a.html", exercise=True)
    assert not (tmp_path / "a.html").exists()


def written(user, name):
    user.qtbot.waitUntil(lambda: f"Wrote {name}" in user.narration, timeout=30_000)


def test_a_student_hands_in_a_report_with_a_name_and_decimals(open_window, tmp_path):
    user = open_window("slides")
    user.session.change_view(weights_form="Decimals")
    user.menu("File", "Export", "Report")
    user.dialog.fields["Your name"].setText("A. Student")
    user.answer("Export…")
    user.name_file(tmp_path / "e1.html")
    written(user, "e1.html.")
    text = page_of(tmp_path / "e1.html").text
    assert "A. Student" in text
    assert "0.1818" in text
    export(user, "Report")
    user.name_file(tmp_path / "e1.pdf")
    written(user, "e1.pdf.")
    assert (tmp_path / "e1.pdf").read_bytes().startswith(b"%PDF")


def test_a_lecturer_sets_versions_and_is_asked_before_answers_are_replaced(open_window, tmp_path):
    user = open_window("slides")
    (answers := tmp_path / "set-answers.html").write_text("last year's")
    for reply in ("No", "Yes"):
        assert answers.read_text("utf-8") == "last year's"
        user.menu("File", "Export", "Exercise Sheet")
        user.choose(user.dialog.fields["Problem"], "Versions for a class")
        user.dialog.fields["Versions"].setValue(3)
        user.answer("Export…")
        user.name_file(tmp_path / "set.html")
        user.answer(reply)
    written(user, "set.html and set-answers.html.")
    assert len(page_of(tmp_path / "set.html").select("h1")) == len(page_of(answers).select("h1")) == 3


@needs_poppler
def test_a_large_grid_keeps_its_pixels_in_a_pdf(tmp_path):
    pattern = np.random.default_rng(0).integers(2, size=(64, 64))
    run = compute(Experiment.of(Dataset.of(pattern.reshape(1, -1), grid=(64, 64))))
    subprocess.run(["pdfimages", "-l", "1", *write(run, tmp_path / "a.pdf"), tmp_path / "grid"], check=True)
    with Image.open(min(tmp_path.glob("grid-*"))) as image:
        darkness = 255 - np.asarray(image.convert("L").resize((64, 64), Image.Resampling.NEAREST))
    assert np.array_equal(darkness > 128, pattern)
