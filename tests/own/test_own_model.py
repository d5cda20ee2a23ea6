"""The model on the manual's page, through every interface."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV

from artsim import FuzzyART, Model, OwnClassifier, OwnClusterer, show
from artsim.core.display import display_of
from artsim.core.engine import compile_now, is_compiled
from artsim.core.errors import InputError
from artsim.gui.panels.points.legend import Legend
from artsim.models import MODELS, load_model
from artsim.models.own.base import DEFINED
from artsim.models.own.loading import installed
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.training import compute
from tests.models import test_every_model as invariants

ROWS = [(0.1, 0.1), (0.2, 0.1), (0.9, 0.8), (0.1, 0.2)]
LEARNED = [(0.121, 0.13), (0.9, 0.8)]  # in one epoch
MATCH, LEARN = "1 - np.sqrt(np.mean((x - w) ** 2))", "w + self.beta * (x - w)"


class Boxes(Model):
    """Fuzzy ART, whose methods call each other and a function beside them."""

    complement = True
    alpha = 0.0001

    def choice(self, x, w):
        return self.match(x, w) * x.sum() / (self.alpha + w.sum())

    def match(self, x, w):
        return fuzzy_and(x, w).sum() / x.sum()

    def learn(self, x, w):
        return fuzzy_and(x, w)


def fuzzy_and(x, w):
    return np.minimum(x, w)


def experiment_of(model, rows=ROWS):
    return Experiment.of(Dataset.of(rows), load_model(model)).edited(epochs=1)


@pytest.fixture
def data(artsim):
    Path("d.csv").write_text(
        "x,y,class\n" + "".join(f"{x},{y},{c}\n" for (x, y), c in zip(ROWS, "aabb", strict=True))
    )


def test_the_manuals_model_has_at_most_30_lines(model_file):
    assert len(model_file().read_text("utf-8").splitlines()) <= 30


@pytest.mark.parametrize("teacher", ["false", "true"])
def test_it_keeps_the_invariants_of_every_model(model_file, teacher, tmp_path, monkeypatch):
    kind = load_model(model_file()).chosen_by({"teacher": teacher})
    monkeypatch.setitem(MODELS, kind.name, kind)
    invariants.test_every_search_ends_and_its_trace_agrees_with_training(kind.name)
    invariants.test_any_moment_is_rebuilt_as_training_left_it(kind.name)
    invariants.test_stepping_back_restores_the_state(kind.name)
    invariants.test_testing_learns_nothing(kind.name)
    invariants.test_every_frame_narrates_and_can_be_drawn(kind.name, 2, False)
    invariants.test_saving_and_reopening_gives_the_same_run(kind.name, tmp_path)


def test_the_command_line_runs_maps_and_teaches_it(artsim, model_file, data):
    model_file()
    assert_allclose(artsim("run d.csv --model mine.py --epochs 1 --json").json["top_down"], LEARNED)
    assert artsim("run d.csv --model mine.py --rho .99 --set beta=0 --json").json["labels"] == [1, 2, 3, 4]
    found = artsim("map d.csv --model mine.py --json").json
    assert (found["exact"], found["intervals"][0]["categories"], found["intervals"][-1]["categories"]) == (
        True,
        1,
        4,
    )
    taught = artsim("run d.csv --model mine.py --set teacher=true --test d.csv --json").json
    assert (taught["predictions"], taught["parameters"]["teacher"]) == (list("aabb"), True)


def test_a_saved_file_names_the_model_and_never_runs_it(artsim, model_file, data):
    model_file("import artsim\n", "import artsim\n\nopen('ran', 'w').close()\n")
    first = artsim("run d.csv --model mine.py --set teacher=true --set beta=.5 --save d.artsim --json").json
    Path("ran").unlink()
    DEFINED.clear()
    assert "needs the model Prototypes" in artsim("run d.artsim").err
    assert not Path("ran").exists()
    assert artsim("run d.artsim --model mine.py --json").json == first


def test_an_installed_package_adds_its_model(artsim, model_file, data, tmp_path, monkeypatch):
    model_file().rename(tmp_path / "some_package.py")
    (info := tmp_path / "some_package-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: some-package\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[artsim.models]\nprototypes = some_package:Prototypes\n")
    monkeypatch.syspath_prepend(tmp_path)
    installed.cache_clear()
    artsim("run d.csv --model prototypes --epochs 1 --save d.artsim")
    assert_allclose(artsim("run d.artsim --json").json["top_down"], LEARNED)


def test_compiled_it_agrees_with_the_built_in_model():
    X = np.random.default_rng(0).random((300, 3))
    experiment = experiment_of(Boxes, X)
    expected = FuzzyART(epochs=1, uncommitted="last").fit(X)
    for compiled in (False, True):
        assert is_compiled(experiment.model) == compiled
        run = compute(experiment)
        assert run.labels.tolist() == expected.labels_.tolist()
        assert_allclose(run.network.weights.T, expected.top_down_)
        compile_now(experiment.model)


def test_each_of_several_models_compiles_with_its_own_methods():
    class Mean(Boxes):
        def match(self, x, w):
            return 1 - self.distance(x, w=w)

        def distance(self, x, w):
            return np.abs(x - w).mean()

    class Farthest(Boxes):
        def match(self, x, w):
            return 1 - self.distance(x - w)

        def distance(self, difference, power=1):
            return np.abs(difference).max() ** power

    X = np.random.default_rng(0).random((60, 3))
    experiments = [experiment_of(model, X) for model in (Mean, Farthest)]
    interpreted = [compute(experiment).labels.tolist() for experiment in experiments]
    assert interpreted[0] != interpreted[1]
    for experiment in experiments:
        compile_now(experiment.model)
        assert is_compiled(experiment.model)
    assert [compute(experiment).labels.tolist() for experiment in experiments] == interpreted


def test_weights_given_as_a_list_compile_too(model_file):
    experiment = experiment_of(model_file("return x\n", "return [x[0], x[1]]\n"))
    compile_now(experiment.model)
    assert is_compiled(experiment.model)
    assert_allclose(compute(experiment).network.weights.T, LEARNED)


def test_what_numba_cannot_compile_is_interpreted(model_file):
    experiment = experiment_of(model_file(MATCH, "1 - np.sqrt(__import__('statistics').fmean((x - w) ** 2))"))
    compile_now(experiment.model)
    assert not is_compiled(experiment.model)
    assert_allclose(compute(experiment).network.weights.T, LEARNED)


def test_its_region_is_traced_from_its_match(model_file):
    run = compute(experiment_of(model_file(), [(0.5, 0.4)]))
    display, W = display_of(run.experiment.model), run.network.weights
    for polygon in display.outlines(W, (0, 1)).polygons[0], display.acceptance(W, np.zeros(2), (0, 1), 0.85):
        assert_allclose(np.hypot(*(polygon - (0.5, 0.4)).T), 0.15 * np.sqrt(2), atol=0.01)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "self.beta *",
            "self.betta *",
            "line 19, in learn: AttributeError: 'Prototypes' object has no attribute",
        ),
        ("def learn(self, x, w):", "def learn(self, x, w)", "line 18: expected ':'"),
        ("import artsim", "import artsim, nothing", "line 3: ModuleNotFoundError"),
        (MATCH, "x - w", r"line 15: match must return one number, and returned an array of shape \(2,\)"),
        (MATCH, "np.sqrt(-1.0)", "line 15: match returned nan for x = "),
        (MATCH, "2.0", "line 15: match must be at most 1"),
        (f"return {MATCH}", "x -= w", "line 16, in match: ValueError"),
        (f"return {LEARN}", "w += 1", "line 18: learn must return a vector of numbers, and returned nothing"),
        (LEARN, "w[:1]", "line 18: learn must return 2 numbers"),
        (
            "def match(self, x, w)",
            "def match(x, w)",
            r"match on line 15 must be defined as match\(self, x, w\)",
        ),
        ("def learn", "def lean", "needs the method learn"),
        ("def new", "def New", "nothing calls New on line 21. Should it be named new"),
        ("def choice", "def choose", "nothing calls choose on line 12. Should it be named choice"),
        ("beta = 0.3", "epsilon = 0.3", "epsilon is one of artsim's own"),
        ("(artsim.Model)", "", "defines no model"),
    ],
)
def test_a_fault_is_told_with_the_users_line(model_file, old, new, message):
    with pytest.raises(InputError, match=message):
        compute(experiment_of(model_file(old, new)))


def test_a_fault_in_compiled_code_has_its_line_too(model_file):
    experiment = experiment_of(model_file(LEARN, "w + 0 * x[int(30 * x[1]) - 3]"))
    compile_now(experiment.model)
    assert is_compiled(experiment.model)
    with pytest.raises(InputError, match="line 19, in learn: IndexError"):
        compute(experiment)


def test_the_estimators_clone_pickle_and_search(model_file):
    model = OwnClusterer(model_file(), epochs=1).fit(ROWS)
    assert_allclose(model.weights_, LEARNED)
    assert pickle.loads(pickle.dumps(model)).predict([(0.85, 0.8), (0.5, 0.5)]).tolist() == [1, -1]
    assert clone(model).set_params(rho=0.99).fit_predict(ROWS).tolist() == [0, 1, 2, 3]
    search = GridSearchCV(OwnClassifier(Boxes, epochs=1), {"alpha": [0.001, 1]}, cv=2)
    assert search.fit(*load_iris(return_X_y=True)).best_score_ > 0.9
    with pytest.raises(ValueError, match="Invalid parameter 'gamma'"):
        OwnClusterer(Boxes, gamma=1)


def test_show_takes_the_class_or_its_estimator(monkeypatch):
    monkeypatch.setattr("artsim.gui.app.application.show", lambda experiment: experiment)
    assert show(Boxes, ROWS).model.title == "Boxes"
    assert show(OwnClassifier(Boxes), ROWS, list("aabb")).model.title == "Boxes with a teacher"


def test_the_window_loads_animates_and_teaches_it(open_window, model_file):
    user = open_window("blobs")
    chooser = user.main_view.toolbar.model
    user.choose(chooser, "Your own model…")
    user.name_file(model_file())
    assert chooser.currentText() == "Prototypes"
    user.main_view.setFocus()
    user.press("Shift+Right", "Right", "Right", "Right", "Right")
    assert "is compared with" in user.narration
    assert any(
        text.startswith("points with a match of 0.85")
        for text in user.texts_on(user.main_view.points.findChild(Legend))
    )
    user.choose(chooser, "Prototypes with a teacher")
    assert user.frame.run.links is not None
