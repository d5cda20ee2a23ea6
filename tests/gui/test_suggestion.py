"""The suggested vigilance, the named orders and the vote, in the window."""

import threading

import numpy as np
import pytest
from click.testing import CliRunner
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication, QPushButton

from artsim.analysis.suggestion import suggest, with_suggested_vigilance
from artsim.cli.commands import commands
from artsim.files.experiment_file import Saved, save
from artsim.gui.features.documents import files
from artsim.gui.panels.toolbar.vigilance import VigilanceBox, set_vigilance
from artsim.models import MODELS
from artsim.sim import ordering
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.holdout import hold_out
from artsim.sim.steps import Phase
from tests.analysis.test_map_table import TEN, THREE, problem
from tests.gui.test_documents import drop

BLOBS = generate("blobs", 90, 2, 3, 0.02)


@pytest.fixture
def blobs_file(tmp_path):
    np.savetxt(tmp_path / "blobs.csv", BLOBS.values * 70, delimiter=",")
    return tmp_path / "blobs.csv"


def opened(open_window, path):
    user = open_window()
    drop(user, path)
    user.answer("Open")
    return user


def test_a_file_opens_at_its_result_and_says_how_far_to_trust_it(open_window, blobs_file):
    user = opened(open_window, blobs_file)
    assert (user.frame.phase, user.frame.network.count) == (Phase.FINISH, 3)
    assert user.narration.startswith(f"Vigilance {user.session.rho:.2f} was suggested from the data. Order")
    assert "40 shuffled orders" in user.narration
    assert "90 rows, 2 features" in user.narration
    assert not user.main_view.document.is_modified
    assert not user.session.history.canUndo()


def test_another_vigilance_is_not_called_suggested_until_it_is_undone(open_window, blobs_file):
    user = opened(open_window, blobs_file)
    user.type(user.window.findChild(VigilanceBox), "0.97")
    assert "suggested" not in user.narration
    assert user.narration.startswith("Order matters: 40 shuffled orders give")
    user.menu("Edit", "Undo")
    assert "was suggested" in user.narration


def test_an_edit_while_it_is_sought_is_kept(open_window, blobs_file, monkeypatch):
    may_end = threading.Event()
    monkeypatch.setattr(
        files,
        "with_suggested_vigilance",
        lambda each, _: may_end.wait(60) and with_suggested_vigilance(each),
    )
    user = open_window()
    drop(user, blobs_file)
    next(each for each in user.dialog.findChildren(QPushButton) if each.text() == "Open").click()
    user.qtbot.waitUntil(lambda: user.narration.startswith("Finding a vigilance"))
    set_vigilance(user.session, 0.33)
    may_end.set()
    user.settle()
    assert user.session.rho == 0.33


def test_a_saved_experiment_and_a_file_of_bits_keep_their_vigilance(open_window, tmp_path):
    save(Saved(Experiment.of(BLOBS, rho=0.99)), tmp_path / "kept.artsim")
    np.savetxt(tmp_path / "bits.csv", np.eye(6), "%d", delimiter=",")
    user = opened(open_window, tmp_path / "bits.csv")
    assert (user.session.rho, user.frame.phase) == (0.7, Phase.READY)
    drop(user, tmp_path / "kept.artsim")
    assert user.session.rho == 0.99


@pytest.mark.parametrize(
    ("options", "is_wanted"), [("", True), ("--rho 0.5", False), ("--set rho=0.5", False)]
)
def test_the_command_line_asks_for_it_unless_a_vigilance_is_given(
    blobs_file, monkeypatch, options, is_wanted
):
    asked = []
    monkeypatch.setattr("artsim.gui.app.application.run_window", lambda first, *_: asked.append(first))
    CliRunner().invoke(commands, ["open", str(blobs_file), *options.split()], catch_exceptions=False)
    assert asked[0].wants_suggestion is is_wanted


def test_it_is_the_first_offer_of_the_map(open_window):
    user = open_window(Experiment.of(BLOBS, rho=0.99))
    user.press("M")
    assert user.texts_on(user.main_view.map.chips)[0].endswith("Suggested")
    user.follow_link(user.main_view.map.chips, "Take the vigilance")
    assert user.frame.network.count == 3
    assert "was suggested" in user.narration


def test_nearest_first_suggests_again_and_is_undone_in_one_step(open_window, blobs_file):
    user = opened(open_window, blobs_file)
    before = user.session.rho
    user.menu("Edit", "Order", "Nearest First")
    experiment = user.session.experiment
    assert experiment.order.tolist() == ordering.nearest_first(user.data).tolist()
    assert (experiment.is_suggested, user.session.rho) == (True, suggest(experiment).rho)
    user.menu("Edit", "Undo")
    assert (user.session.experiment.order.tolist(), user.session.rho) == (list(range(90)), before)


def test_nearest_first_beyond_its_limit_is_an_error_that_changes_nothing(open_window, monkeypatch):
    monkeypatch.setattr(ordering, "_MOST_COMPARED", 500)
    user = open_window(Experiment.of(BLOBS))
    user.push("Order")
    user.push("Nearest first")
    assert "at most 10 rows" in user.narration
    assert not user.session.history.canUndo()


def test_patterns_have_nearest_first_beside_shuffle(open_window):
    user = open_window("letters")
    user.push("Nearest")
    assert user.session.experiment.order.tolist() == ordering.nearest_first(user.data).tolist()
    user.menu("Edit", "Order", "As Given")
    assert user.session.experiment.order.tolist() == list(range(user.data.rows))


def test_dual_vigilance_finds_the_generated_spirals_in_one_click(open_window):
    user = open_window()
    user.menu("File", "Generate Points")
    user.dialog.fields["Shape"].setCurrentText("Spirals")
    user.answer("Generate")
    user.session.edit("Model", lambda experiment: experiment.with_model(MODELS["dual-vigilance"]))
    user.settle()
    user.press("End")
    user.follow("Find the clusters")
    assert len(set(zip(user.frame.run.clusters, user.data.classes, strict=True))) == 2
    assert user.frame.run.clusters.max() == 1


def copied_table(user, lines):
    user.press("M")
    user.push("Table", user.main_view.map)
    user.push(lines, user.dialog)
    user.push("Copy", user.dialog)
    return [line.split("\t") for line in QApplication.clipboard().text().splitlines()]


def test_the_ranges_that_separate_three_patterns_are_copied_from_the_map(open_window):
    user = open_window(problem(THREE, rho=0.2))
    assert copied_table(user, "Ranges")[1:] == [["0 ≤ ρ ≤ 0.6", "1", "1 1 1"], ["0.6 < ρ ≤ 1", "3", "1 2 3"]]
    user.dialog.table.model().row(1).action()
    user.settle()
    assert user.frame.run.network.count == 3


def test_the_counts_of_one_strict_pass_are_copied_from_the_map(open_window):
    table = copied_table(open_window(problem(TEN, strict=True, epochs=1)), "By 0.1")
    assert [line[1] for line in table[4:11]] == list("2335557")
    assert table[5] == ["0.4", "3", "1 1 1 2 2 3 3 1 1 2"]


def test_with_a_teacher_the_map_shows_accuracy_and_order_shows_the_vote(open_window):
    user = open_window(hold_out(Experiment.of(generate("circle", 150, 1), MODELS["sfam"]), 0.4))
    user.push("Order")
    tab = user.main_view.drawer.current
    accuracy = f"{tab.vote.spread.found.present:.1%}"
    assert f"{accuracy} right" in user.texts_on(user.main_view.map.chart)
    assert tab.vote.sentence.accessibleDescription().startswith("On 60 test rows, accuracy is")
    assert f"this order has {accuracy}. The vote of 5 has" in tab.vote.sentence.accessibleDescription()

    def shades():
        square = tab.vote.map.square.adjusted(3, 3, -3, -3)
        image = user.see(tab.vote.map)
        places = (square.topLeft() + QPointF(x, y) * square.width() / 30 for x, y in np.ndindex(30, 30))
        return len({image.pixel((place * user.session.zoom).toPoint()) for place in places})

    assert shades() == 6  # three, four or five votes for either class
    user.type(tab.voters, "1")
    assert shades() == 2
    user.follow_link(tab.vote.spread, "Shuffle 7:")
    assert user.session.experiment.shuffle_seed == 7
