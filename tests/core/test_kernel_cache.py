"""The cache of compiled loops is disposable."""

import errno
import os
import shutil
import time

import platformdirs
import pytest

from artsim.core import engine
from artsim.sim.training import compute
from tests.sim.support import SLIDES, art1

DAY = 24 * 3600


def start(cache):
    """Run the slides' example as a new process would. Gives whether its loop came from the cache."""
    experiment = art1(SLIDES).experiment
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "_compiled", {})
        patch.setattr(platformdirs, "user_cache_path", lambda _: cache)
        engine.compile_now(experiment.model)
        assert compute(experiment).labels.tolist() == [0, 1, 2, 1, 2]
        return not engine.loop_for(experiment.model).search.stats.cache_misses


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filled")
    assert not start(folder)
    return folder


@pytest.fixture
def cache(filled, tmp_path):
    return shutil.copytree(filled, tmp_path / "cache")


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("*.nbi", lambda whole: b""),
        ("*.nbc", lambda whole: whole[: len(whole) // 2]),
        ("*.nbc", lambda whole: whole[:1000] + bytes(1000) + whole[2000:]),
    ],
    ids=["empty index", "cut code", "garbled code"],
)
def test_a_damaged_cache_is_made_again(cache, pattern, damage):
    for file in cache.rglob(pattern):
        file.write_bytes(damage(file.read_bytes()))
    assert not start(cache)
    assert start(cache)


def test_a_full_disk_leaves_no_cache_and_no_error(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", refuse)
    assert not start(tmp_path)
    assert list(tmp_path.rglob("*.nb*")) == []


def age(version, written, read):
    for path in (*version.rglob("*"), version):
        os.utime(path, (time.time() - read * DAY, time.time() - written * DAY))


def test_only_a_cache_that_nobody_has_used_for_a_month_is_removed(cache):
    (own,) = (cache / "kernels").iterdir()
    for name, days in {"unused": 31, "used": 29}.items():
        age(shutil.copytree(own, own.with_name(name)), days, days)
    age(own, 400, 400)
    assert start(cache)
    assert {path.name for path in own.parent.iterdir()} == {own.name, "used"}


@pytest.mark.parametrize(("read", "is_kept"), [(29, True), (31, False)])
def test_an_older_artsims_cache_stays_while_it_is_read(cache, read, is_kept):
    (older := cache / "kernels" / "older").mkdir()
    (index := older / "search.nbi").touch()
    age(older, 400, read)
    if index.stat().st_atime > time.time() - DAY:
        pytest.skip("this system cannot set when a file was read")
    assert start(cache)
    assert older.exists() == is_kept
