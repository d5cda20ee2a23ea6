"""Edit → Copy as Python: its lines are run, and must give what the window shows."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from artsim.files.examples import example, example_titles
from artsim.files.experiment_file import Saved, save
from artsim.files.reading import Choices, Role, read_like
from artsim.files.sources import open_source
from artsim.models import find_model, load_model
from artsim.scripting.result import Result
from artsim.sim import edits, navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment, VigilanceChange
from artsim.sim.given_weights import continued, with_weight
from artsim.sim.holdout import hold_out, with_other_model, with_test
from artsim.sim.ordering import Order, in_order, shuffled
from artsim.sim.training import compute
from tests.gui.user import pixels

OWN = """
import artsim, numpy as np
class Nearest(artsim.Model):
    beta = 0.3
    def match(self, x, w): return 1 - np.sqrt(np.mean((x - w) ** 2))
    def learn(self, x, w): return w + self.beta * (x - w)
"""


@pytest.fixture
def user(open_window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield open_window("slides")
    QApplication.clipboard().clear()


def open_file(user, **choices):
    """Sixty rows below a line that is skipped. One lacks a value."""
    rng = np.random.default_rng(0)
    lines = [
        f"{x:.2f};{y:.1f};{2000 + k % 3};{'ab'[int(x > 5)]}"
        for k, (x, y) in enumerate(rng.random((60, 2)) * (10, 99))
    ]
    lines[7] = ";1;2000;a"
    Path("my 'log'.csv").write_text("\n".join(["1;2;3;4", "x;y;year;kind", *lines]).replace(".", ","))
    user.main_view.sources.start(open_source("my 'log'.csv", Choices(skip=1, **choices)))
    user.settle()


def edit(user, *changes):
    for change in changes:
        user.session.edit("Edit", change)
        user.settle()
        assert not (user.session.notice and user.session.notice.is_error)


def repeated(user, monkeypatch):
    """The lines, once they have been checked against the window."""
    user.menu("Edit", "Copy as Python")
    assert "Copied" in user.narration
    lines = QApplication.clipboard().text()
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(Path.home())
        elsewhere.setattr(Result, "figure", lambda *_, **__: None)
        exec(lines, names := {})
    shown, again = user.frame.run, names["run"]._run
    assert names["run"].labels.tolist() == np.maximum(shown.labels, -1).tolist()
    assert np.array_equal(again.record.winners, shown.record.winners)
    assert np.array_equal(again.network.weights, shown.network.weights)
    assert bool(again.experiment.test) >= bool(shown.experiment.test)
    return lines


def using(name):
    return lambda experiment: with_other_model(experiment, find_model(name))


def changed(**parameters):
    return lambda experiment: experiment.with_parameters(parameters)


def test_every_example_is_named(user, monkeypatch):
    for name in example_titles():
        user.main_view.sources.open_experiment(example(name))
        user.settle()
        assert f'"example:{name}"' in repeated(user, monkeypatch)


def test_a_file_with_its_reading_options(user, monkeypatch):
    open_file(user, roles={2: Role.IGNORED}, scaling="shared", decimal=",")
    edit(user, changed(rho=0.93, beta=0.7), lambda e: e.edited(epochs=2))
    lines = repeated(user, monkeypatch)
    assert all(words in lines for words in ("log'.csv\"", "skip=1", 'columns=["x", "y"]', "beta=0.7"))
    assert "alpha" not in lines


def test_numbers_that_are_coded_as_words(user, monkeypatch):
    open_file(user, roles={2: Role.ONE_HOT})
    assert '3: "one-hot"' in repeated(user, monkeypatch)


def test_a_shuffle_and_a_hold_out_are_given_by_their_seeds(user, monkeypatch):
    open_file(user)
    edit(user, using("sfam"), lambda e: hold_out(e, 0.3, 4))
    user.menu("Edit", "Order", "Shuffle")
    lines = repeated(user, monkeypatch)
    assert 'order="shuffle"' in lines
    assert "hold_out=0.3" in lines


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ([lambda e: in_order(e, Order.NEAREST)], 'order="nearest"'),
        ([lambda e: edits.move(e, 30, 0)], "order = ["),
        ([lambda e: shuffled(e, 1), lambda e: edits.delete(e, np.array([0, 20]))], "drop=[1, 22]"),
        ([using("sfam"), lambda e: hold_out(e, 0.3), lambda e: edits.delete(e, np.arange(9))], "drop="),
        ([lambda e: edits.set_row(e, 3, np.array([50.0, -3, 2001]))], "pd.DataFrame("),
        ([using("art2a"), lambda e: edits.add_rows(e, np.array([[1, 2, 2000.0]]))], "pd.DataFrame("),
        ([using("sfam"), lambda e: hold_out(e, 0.2), lambda e: edits.tag(e, np.arange(5), 'q"\\')], "y = ["),
        ([lambda e: e.edited(vigilance_changes=(VigilanceChange(0, 30, 0.9),))], "[(1, 31, 0.9)]"),
        ([using("artmap"), changed(units="art2")], 'units="art2"'),
        ([using("sfam"), lambda e: continued(navigation.frame_at(compute(e), 20))], "links"),
        ([using("dual-vigilance"), lambda e: continued(navigation.frame_at(compute(e), 20))], "top_down"),
    ],
)
def test_work_on_a_file(changes, words, user, monkeypatch):
    open_file(user)
    edit(user, *changes)
    assert words in repeated(user, monkeypatch)


def test_a_test_file(user, monkeypatch):
    open_file(user, columns="x,y")
    Path("new.csv").write_text("x,y\n1,2\n8,50\n")
    test = read_like(Path("new.csv"), user.main_view.document.contents().layout, user.data.scale).dataset
    edit(user, lambda e: with_test(e, test))
    assert 'new.csv"' in repeated(user, monkeypatch)
    Path("new.csv").unlink()
    assert "test=[[1.0, 2.0], [8.0, 50.0]]" in repeated(user, monkeypatch)


def test_an_edited_example_with_a_book_given_weights_and_an_extra_input(user, monkeypatch):
    edit(user, changed(preset="fausett"), lambda e: with_weight(e, True, 0, 1, 0.1))
    assert "unused_bottom_up" in repeated(user, monkeypatch)
    edit(user, lambda e: edits.set_row(e, 0, np.array([1, 0, 1, 0, 1, 0, 1])))
    frame = navigation.frame_at(user.frame.run, 2)
    edit(user, lambda _: edits.present_now(frame, np.array([0, 1, 1, 0, 0, 0, 0]), "odd")[0])
    assert "extra_inputs" in repeated(user, monkeypatch)


def test_drawn_points_keep_their_scale(user, monkeypatch):
    user.main_view.sources.open_experiment(Experiment.of(Dataset.of(np.zeros((0, 2)), "My points")))
    user.settle()
    user.menu("Edit", "Copy as Python")
    assert "nothing to repeat" in user.narration
    edit(user, lambda e: edits.add_rows(e, np.array([[0.0, 1], [1, 1], [1, 0]])))
    repeated(user, monkeypatch)
    edit(user, lambda e: edits.add_rows(e, np.array([[0.3, 1.4], [1 / 3, 1.2]])))
    assert "bounds=(0.0, 1.0)" in repeated(user, monkeypatch)


@pytest.mark.parametrize("teacher", [False, True])
def test_an_own_model_is_given_by_its_file(teacher, user, monkeypatch):
    Path("mine.py").write_text(OWN)
    open_file(user)
    edit(user, lambda e: with_other_model(e, load_model("mine.py")), changed(teacher=teacher, beta=0.6))
    assert 'mine.py"' in repeated(user, monkeypatch)


def test_too_many_numbers_are_taken_from_the_saved_experiment(user, monkeypatch):
    many = Experiment.of(Dataset.of(np.random.default_rng(0).random((600, 200))), rho=0).edited(epochs=1)
    user.main_view.sources.open_experiment(many)
    user.settle()
    user.menu("Edit", "Copy as Python")
    assert "Save the experiment" in user.narration
    save(Saved(many), path := Path("many.artsim").absolute())
    user.main_view.sources.open_path(path)
    user.settle()
    edit(user, changed(rho=0.01), lambda e: e.edited(epochs=None))
    assert 'epochs="stable"' in repeated(user, monkeypatch)


def test_the_last_line_paints_the_step_and_the_view_on_screen(user):
    user.main_view.player.go_to(4, 3)
    user.session.change_view(dark=True, weights_mode="Tiles", pinned=1)
    user.settle()
    screen = user.see(user.main_view)
    user.menu("Edit", "Copy as Python")
    *first, last = QApplication.clipboard().text().splitlines()
    exec("\n".join(first), names := {})
    figure = eval(f"{last[:-1]}, size={screen.width(), screen.height()})", names)
    assert (pixels(QImage.fromData(figure.png)) != pixels(screen)).mean() < 0.001


def test_the_settings_of_a_tab_count_only_while_it_is_open(user, monkeypatch):
    user.push("Compare")
    assert "compare_value" in repeated(user, monkeypatch)
    user.push("Compare")
    assert "compare" not in repeated(user, monkeypatch)
