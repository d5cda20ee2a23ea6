"""The compiled loop: the same bits as the interpreted one, cached where edits cannot leave it stale."""

import runpy
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import platformdirs
import pytest
from hypothesis import given, settings

import artsim
from artsim.core import cache_folder as folders
from artsim.core import compiler, engine
from artsim.models import MODELS
from artsim.sim.training import compute
from tests.models.teaching import labelled
from tests.sim.strategies import cases
from tests.sim.support import SLIDES, art1, searches, set_up, untrained

KERNELS = MODELS["art1"].equations.kernels


@contextmanager
def interpreting(worth_compiling=float("inf")):
    """As in a process that has compiled nothing yet."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "_compiled", {})
        patch.setattr(engine, "_WORTH_COMPILING", worth_compiling)
        yield


def every_bit(experiment):
    run = compute(experiment)
    arrays = [*run.record, run.network.weights, run.network_after(len(run) // 2).weights]
    arrays += [values for search in searches(run) for values in (search.T, search.M)]
    return [array.tobytes() for array in arrays]


def cache_folder(kernels=KERNELS):
    """Nothing is compiled, as the loop is never called."""
    folder = compiler.compile_loop(kernels).search.stats.cache_path
    return folder and Path(folder)


@settings(max_examples=60)
@given(cases)
def test_both_loops_give_the_same_bits(case):
    experiment = case.experiment(epochs=2)
    with interpreting():
        interpreted = every_bit(experiment)
    engine.compile_now(experiment.model)
    assert every_bit(experiment) == interpreted


@pytest.mark.parametrize("model", ["art1", "fuzzy-art"])
def test_both_loops_agree_on_enough_categories_to_be_vectorised(model):
    rows = np.random.default_rng(1).random((70, 11))
    experiment = set_up(model, rows.round() if model == "art1" else rows, epochs=1, rho=0.8)
    with interpreting():
        interpreted = every_bit(experiment)
    engine.compile_now(experiment.model)
    assert every_bit(experiment) == interpreted
    assert compute(experiment).network.count > 32


@pytest.mark.parametrize("name", MODELS)
def test_the_columns_that_pad_a_vector_decide_nothing(name):
    rows = np.random.default_rng(2).random((3 if name == "art1-continuous" else 20, 6))
    data = labelled(rows.round() if MODELS[name].needs_bits else rows, np.arange(len(rows)) % 3)
    for rho in (0.01, 0.97):
        experiment = set_up(name, data, epochs=1, rho=rho)
        with interpreting():
            interpreted = every_bit(experiment)
        engine.compile_now(experiment.model)
        assert every_bit(experiment) == interpreted


def test_a_small_run_does_not_wait_for_the_compiler():
    with interpreting(engine._WORTH_COMPILING):
        assert not engine.is_compiled(art1(SLIDES).experiment.model)


def test_a_large_run_is_compiled():
    experiment = set_up("art1", np.ones((200_000, 3)))
    with interpreting(engine._WORTH_COMPILING):
        untrained(experiment).train(experiment.inputs)
        assert engine.is_compiled(experiment.model)


def test_the_cache_is_in_the_users_cache_folder():
    assert cache_folder().is_relative_to(platformdirs.user_cache_path("artsim"))


def test_each_set_of_kernels_has_its_own_cache():
    distinct = {model.equations.kernels for model in MODELS.values()}
    assert len(set(map(cache_folder, distinct))) == len(distinct)


def test_editing_a_kernel_in_another_file_changes_the_cache(tmp_path, monkeypatch):
    source = tmp_path / "kernels.py"
    source.write_text("def one():\n    return 1\n")
    monkeypatch.setattr(folders, "REGISTERED", [*compiler.REGISTERED, runpy.run_path(str(source))["one"]])
    before = cache_folder()
    assert cache_folder() == before

    source.write_text("def one():\n    return 2\n")
    assert cache_folder() != before


def test_without_a_usable_cache_folder_nothing_is_cached_beside_the_source(tmp_path, monkeypatch):
    """A cache there would not be keyed on the kernels."""
    not_a_folder = tmp_path / "file"
    not_a_folder.touch()
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: not_a_folder / name)
    folder = cache_folder()
    assert folder is None or not folder.is_relative_to(Path(artsim.__file__).parent)


def test_a_script_compiles_only_once_its_small_fits_add_up(monkeypatch):
    monkeypatch.setattr(engine, "_work_done", Counter())
    monkeypatch.setattr(engine, "is_cached", lambda _: True)
    rows = np.random.default_rng(0).random((150, 4))
    with interpreting(engine._WORTH_COMPILING):
        first = artsim.FuzzyART(0.6).fit(rows)
        first.predict(rows)
        assert not engine._compiled
        for _ in range(20):
            later = artsim.FuzzyART(0.6).fit(rows)
        assert engine._compiled
    assert later.top_down_.tobytes() == first.top_down_.tobytes()
