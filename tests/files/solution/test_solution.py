import csv
import re
import shutil
import subprocess
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from artsim.analysis.noise import Noise
from artsim.analysis.recognition import Conditions
from artsim.core.errors import InputError
from artsim.files.examples import example
from artsim.files.export_formats import SOLUTIONS
from artsim.files.solution import write_solution
from artsim.files.solution.request import Request
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import InsertedInput, VigilanceChange
from artsim.sim.given_weights import with_given
from artsim.sim.run import Run
from artsim.sim.training import compute
from tests.sim.every_model import small_run
from tests.sim.support import SLIDES, art1, bits, fuzzy, set_up

NAMES = [
    "=1+1",
    "<b>*a*|_b_</b> &amp;",
    r"\input{x} $ % # ^ ~ --",
    "[1] é ß ρ Ж 中 🙂 \u0301\x00\n",
    "w" * 3000,
]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solutions")

    def write(run, ending, **request):
        write_solution(run, path := folder / f"solution{ending}", Request(**request))
        if ending != ".csv":
            return path.read_text("utf-8")
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return write


def named_run(names=NAMES):
    data = Dataset.of(
        bits(SLIDES),
        names[2],
        row_names=names,
        class_names=names,
        classes=range(5),
        feature_names=names + names[:2],
    )
    return compute(set_up("artmap", data, 1))


def lines(table, item, step=""):
    return [line for line in table if (line["item"], line["step"]) == (item, str(step))]


def vector(line, length):
    return [line[str(i + 1)] for i in range(length)]


def test_the_fifth_pattern_of_the_slides_on_paper(written):
    step = written(art1(SLIDES), ".md").split("### Step ")[5]
    for expected in (
        "| 2 | 3/3.5 = 6/7 = 0.8571 | 3/5 = 0.60 &lt; 0.70 | reset | 0001110 |\n"
        "| 1 | 2/3.5 = 4/7 = 0.5714 | 2/5 = 0.40 &lt; 0.70 | reset | 1100000 |\n"
        "| 3 (uncommitted) | 5/8 = 0.625 | 5/5 = 1.00 ≥ 0.70 | new category |",
        "| 2 | 0 | 0 | 0 | 1 | 1 | 1 | 0 |",
        "| 3 | 1/5.5 | 1/5.5 | 0 | 1/5.5 | 1/5.5 | 1/5.5 | 0 |",
        "1/5.5 = 2/11",
    ):
        assert expected in step
    assert r"2 & 3/3.5 = 6/7 = 0.8571 & 3/5 = 0.60 < 0.70 & reset & 0001110 \\" in written(
        art1(SLIDES), ".tex"
    )


def test_the_slides_as_a_table(written):
    table = written(art1(SLIDES), ".csv")
    assert [float(y) for y in vector(*lines(table, "activations", 5), 3)] == pytest.approx(
        [4 / 7, 6 / 7, 5 / 8]
    )
    tests = [(line["category"], float(line["match"]), line["verdict"]) for line in lines(table, "test", 5)]
    assert tests == [("2", 0.6, "reset"), ("1", 0.4, "reset"), ("3", 1, "new category")]
    assert [line["category"] for line in lines(table, "label")] == list("12323")
    first = [Fraction(cell.split(" = ")[-1]) for cell in vector(lines(table, "exact bottom-up")[0], 7)]
    assert first == [Fraction(2 * t, 7) for t in (1, 1, 0, 0, 0, 0, 1)]


@pytest.mark.parametrize(("ending", "page_break"), [(".md", "break-after: page"), (".tex", r"\newpage")])
def test_an_exercise_keeps_its_answers_after_the_page_break(written, ending, page_break):
    sheet, answers = written(art1(SLIDES), ending, exercise=True).split(page_break)
    assert (sheet.count("Step "), answers.count("Step ")) == (5, 15)  # the number of epochs is asked for
    for answer in ("3/3.5", "1/5.5", "resonance", "3 categories"):
        assert answer in answers
        assert answer not in sheet


def test_tasks_in_a_table_are_empty_and_alike(written):
    tasks = [line for line in written(art1(SLIDES), ".csv", exercise=True) if line["part"] == "task"]
    assert {len(lines(tasks, "test", step)) for step in range(1, 6)} == {5}
    assert not any(line["category"] or line["1"] for line in tasks if line["item"] != "input")


def test_pictures_are_drawn_and_short_vectors_are_numbers(written):
    picture = compute(set_up("art1", Dataset.of(bits("111010" + "0" * 18), grid=(8, 3))))
    assert "\n██████\n· ██·\n" in written(picture, ".md")
    short = written(compute(set_up("art1", Dataset.of(bits("111010"), grid=(2, 3)))), ".md")
    assert "| 1 | 1 | 1 | 1 | 0 | 1 | 0 |" in short
    assert "█" not in short


@pytest.mark.parametrize("model", MODELS)
def test_every_model_in_every_format(written, model):
    run = small_run(model)
    assert all(written(run, ending, exercise=True).count("Step 8:") == 2 for ending in (".md", ".tex"))
    text = written(run, ".md")
    assert "| Setting | Value |\n| --- | --- |\n| ρ |" in text
    assert "\\_" not in text  # as in a parameter's name in the code
    table = written(run, ".csv")
    outcomes = [int(line["category"] or 0) - 1 for line in table if line["item"] == "outcome"]
    assert outcomes == np.maximum(run.record.winners, -1).tolist()


def test_extras_and_changes_of_vigilance_are_given(written):
    extra, turn = InsertedInput(0, 1, bits("1111111")[0], "all"), VigilanceChange(0, 3, 0.9)
    text = written(
        compute(set_up("art1", bits(SLIDES), 1).edited(inserted_inputs=(extra,), vigilance_changes=(turn,))),
        ".md",
    )
    assert "Step 2: epoch 1, an extra pattern, “all”, ρ = 0.70" in text
    assert "Step 4: epoch 1, pattern 3, ρ = 0.90" in text


def test_a_long_run_is_cut_on_paper_and_whole_in_the_table(written):
    run = fuzzy(np.random.default_rng(0).random((400, 2)), rho=0.95, epochs=1)
    text = written(run, ".md")
    assert f"the first {text.count('### Step')} of 400 presentations" in text
    assert "the first 200 of 400 points" in text
    assert "asks for the first 30 steps" in written(run, ".md", exercise=True)
    table = written(run, ".csv")
    changed = [line for line in table if line["item"] == "top-down" and line["step"]]
    assert sum(line["item"] == "outcome" for line in table) == 400 >= len(changed)
    assert {line["category"]: vector(line, 4) for line in changed} == {
        line["category"]: vector(line, 4) for line in lines(table, "top-down")
    }


def test_names_stay_text(written):
    run = named_run()
    assert r"&lt;b&gt;\*a\*\|\_b\_&lt;/b&gt; &amp;amp;" in written(run, ".md")
    assert r"\textbackslash{}input\{x\} \$ \% \#" in written(run, ".tex")
    assert [line["name"] for line in lines(written(run, ".csv"), "data")] == ["'=1+1", *NAMES[1:]]


@settings(max_examples=15)
@given(st.lists(st.text("=+-@|<\\\n\t a1", min_size=1, max_size=6), min_size=5, max_size=5))
def test_no_name_becomes_a_formula_or_a_tag(written, names):
    run = named_run(names)
    cells = [cell for line in written(run, ".csv") for cell in line.values()]
    assert not any(cell.lstrip().startswith(("=", "+", "@")) for cell in cells)
    assert "<" not in written(run, ".md")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("make", [named_run, lambda: compute(example("letters").edited(epochs=1))])
def test_latex_compiles(tmp_path, make):
    write_solution(make(), tmp_path / "sheet.tex", Request(exercise=True))
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "sheet.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-1000:]


@pytest.mark.parametrize("ending", SOLUTIONS)
def test_progress_rises_and_cancelling_keeps_the_old_file(tmp_path, ending):
    def cancel(share):
        if share > 0.5:
            raise InterruptedByUser

    class InterruptedByUser(Exception):
        pass

    path, shares = tmp_path / f"old{ending}", []
    write_solution(art1(SLIDES), path, Request(exercise=True), shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    old = path.read_bytes()
    with pytest.raises(InterruptedByUser):
        write_solution(art1("10 01"), path, progress=cancel)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [old]


def test_refusals_name_their_cause(tmp_path):
    run = art1(SLIDES)
    with pytest.raises(InputError, match="must end in"):
        write_solution(run, tmp_path / "a.docx")
    with pytest.raises(InputError, match="nothing has been presented"):
        write_solution(Run.pending(run.experiment), tmp_path / "a.md")
    with pytest.raises(InputError, match="Cannot write"):
        write_solution(run, tmp_path / "missing" / "a.csv")


def test_weights_are_decimals_if_the_user_chooses(written):
    step = written(art1(SLIDES), ".md", fractions=False).split("### Step ")[5]
    assert "| 3 | 0.1818 | 0.1818 | 0 | 0.1818 | 0.1818 | 0.1818 | 0 |" in step
    assert "each with bottom-up weight 0.1818." in step
    assert "1/5.5" not in step


def test_the_problem_has_its_books_rules_and_its_given_weights(written):
    problem = set_up("art1", bits("0011"), 1, preset="hagan", max_categories=3, strict=True)
    run = compute(with_given(problem, bits("1000 0001") * 1.0, np.array([[0.67, 0, 0, 0], [0, 0, 0, 1]])))
    given = written(run, ".md").split("## Working")[0]
    for expected in (
        "| ζ | 2 |",
        "| F2 nodes | 3 |",
        "| Accept if | match &gt; ρ |",
        "| 1 | 0.67 | 0 | 0 | 0 |",
    ):
        assert expected in given
    assert given.count("| 2 | 0 | 0 | 0 | 1 |") == 2
    assert [line["1"] for line in lines(written(run, ".csv"), "starting bottom-up")] == ["0.67", "0.0", "0.4"]


def test_art2s_sublayers_are_numbers_at_each_sweep(written):
    run = compute(set_up("art2", [[0.8, 0.6]], 1, preset="fausett", theta=0.7, rho=0.9, b0=7))
    text = written(run, ".md")
    assert "| Sweep | w | x | v | u | p | q |" in text
    assert "| Settling 2 | (10.8, 0.6) | (0.998, 0.055) | (10.998, 0) | (1, 0) | (1, 0) | (1, 0) |" in text
    assert "(0.54, 0) | (7.162, 6.622) |" in text
    w = [line for line in lines(written(run, ".csv"), "sweep", 1) if line["name"] == "w"]
    assert (w[1]["working"], vector(w[1], 2)) == ("Settling 2", ["10.8", "0.6"])


def test_a_join_is_no_reset(written):
    text = written(compute(set_up("dual-vigilance", [[0.2], [0.5]], 1, rho=0.9, rho_low=0.6)), ".md")
    assert "0.7/1 = 0.70 ≥ 0.60 | joins its cluster |" in text
    assert "| Category | Cluster |" in text


def test_test_rows_get_their_answers(written):
    def points(values, classes):
        return Dataset.of(values, class_names=["low", "high"], classes=classes)

    test = points([[0.2], [0.8], [0.7]], [0, 1, 0])
    run = compute(set_up("fuzzy-artmap", points([[0.1], [0.9]], [0, 1]), 1).edited(test=test))
    text = written(run, ".md")
    for expected in ("2 of 3 right: the accuracy is 66.7%", "| 3 | low | high | wrong |", "| low | 1 | 1 |"):
        assert expected in text
    assert [line["1"] for line in lines(written(run, ".csv"), "prediction")] == ["low", "high", "high"]


def test_noise_is_tabulated_against_vigilance(written):
    run, conditions = art1("1100 0011"), Conditions(Noise((0, 100), 3), (0.5, 0.9))
    text = written(run, ".md", conditions=conditions)
    assert "| 0.50 | 2 | 100% | 0% |\n| 0.90 | 2 | 100% | 0% |" in text
    assert "pattern 1 → pattern 2 (3); pattern 2 → pattern 1 (3)" in text
    assert [vector(line, 2) for line in lines(written(run, ".csv", conditions=conditions), "noise")] == [
        ["0.0", "1.0"],
        ["100.0", "0.0"],
    ] * 2
    assert "noise" not in written(run, ".md")


def test_a_small_problem_is_counted_at_other_vigilances(written):
    text = written(art1("100010001 110010011 101010101"), ".md")
    assert "| Categories | 1 | 1 | 1 | 1 | 1 | 1 | 3 | 3 | 3 | 3 |" in text


@pytest.mark.parametrize("ending", SOLUTIONS)
def test_the_sheets_of_versions_differ_only_in_their_rows(tmp_path, ending):
    paths = write_solution(art1(SLIDES), tmp_path / f"set{ending}", Request(True, variants=4, seed=1))
    assert paths == [tmp_path / f"set{ending}", tmp_path / f"set-answers{ending}"]
    sheets, answers = (path.read_text("utf-8-sig") for path in paths)
    assert "reset" in answers
    assert not re.search(r"\breset|resonance|new category|Stable", sheets)
    other = write_solution(art1(SLIDES), tmp_path / f"other{ending}", Request(True, variants=4, seed=2))[0]
    other_sheets = other.read_text("utf-8-sig")
    assert other_sheets != sheets
    assert other_sheets.replace("1", "0") == sheets.replace("1", "0")
