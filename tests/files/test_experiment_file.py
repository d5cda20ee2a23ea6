import io
import json
import os
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from artsim.core.errors import InputError
from artsim.files.examples import example, example_titles
from artsim.files.experiment_file import VERSION, Saved, open_experiment, save
from artsim.narration import narrate
from artsim.sim import edits, navigation
from artsim.sim.navigation import Bookmark
from artsim.sim.training import compute

KEPT = Path(__file__).parent / "formats"


def busy_experiment():
    experiment = edits.shuffle(edits.rename(example("blobs"), 3, "=π <b>"), np.random.default_rng(0))
    experiment, _ = edits.present_now(
        navigation.frame_at(compute(experiment), 40), np.array([1 / 3, 1.7]), "far"
    )
    experiment, _ = edits.change_vigilance_here(navigation.frame_at(compute(experiment), 90))
    return experiment.with_vigilance(0.9, period=1).with_parameters({"beta": 0.7})


def rewritten(path, **members):
    with zipfile.ZipFile(path) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, members.get(name.partition(".")[0], lambda same: same)(data))
    return path


@pytest.fixture
def saved(tmp_path):
    save(Saved(example("slides")), tmp_path / "x.artsim")
    return tmp_path / "x.artsim"


@pytest.mark.parametrize("name", [*example_titles(), None])
def test_reopening_gives_the_same_run_bit_for_bit(tmp_path, name):
    experiment = example(name) if name else busy_experiment()
    save(Saved(experiment, Bookmark(0, 1, 2)), tmp_path / "x.artsim")
    again = open_experiment(tmp_path / "x.artsim")
    ours, theirs = compute(experiment), compute(again.experiment)
    assert ours.network.weights.tobytes() == theirs.network.weights.tobytes()
    assert np.array_equal(ours.record.winners, theirs.record.winners)
    assert again.experiment.data.row_names == experiment.data.row_names
    assert narrate(again.bookmark.frame_in(theirs)) == narrate(navigation.frame_at(ours, 1, 2))


def test_a_file_of_each_format_version_is_kept():
    assert all((KEPT / f"version-{k + 1}.artsim").exists() for k in range(VERSION))


def test_format_1_opens_whole():
    experiment, bookmark, layout = open_experiment(KEPT / "version-1.artsim")
    data = experiment.data
    assert (experiment.model.name, experiment.model.parameters.rho, experiment.epochs) == ("sfam", 0.25, 3)
    assert data.values.tolist() == [[4.2, 46], [30.5, 90], [3.9, 44]]
    assert (data.row_names, data.feature_names) == (("Tom", "Rex", "Mia"), ("mass", "length"))
    assert (data.class_names, data.classes.tolist()) == (("cat", "dog"), [0, 1, 0])
    assert (data.scale.low.tolist(), data.scale.high.tolist()) == ([3.9, 44], [30.5, 90])
    assert experiment.order.tolist() == [2, 0, 1]
    (extra,) = experiment.inserted_inputs
    assert (extra.epoch, extra.slot, extra.values.tolist(), extra.name, extra.label) == (
        0,
        2,
        [10, 60],
        "stray",
        1,
    )
    assert experiment.vigilance_changes == ((1, 0, 0.9),)
    assert (experiment.test.values.tolist(), experiment.test.class_name(0)) == ([[28, 85]], "dog")
    assert bookmark == (1, 1, 2, False)
    assert [column.role for column in layout.columns] == ["name", "feature", "feature", "class"]


def test_format_2_opens_whole():
    experiment = open_experiment(KEPT / "version-2.artsim").experiment
    data = experiment.data
    assert (data.row_numbers.tolist(), data.left_out.tolist(), data.is_loaded) == ([1, 3, 4], [2], True)
    assert (data.scale.low.tolist(), data.scale.high.tolist()) == ([1, 1], [4, 8])
    assert (experiment.scale.low.tolist(), experiment.scale.high.tolist()) == ([0, 0], [8, 8])
    assert compute(experiment).labels.tolist() == [0, 0, 1]


def test_a_newer_format_says_so(saved):
    rewritten(
        saved, experiment=lambda text: json.dumps(json.loads(text) | {"version": VERSION + 1, "more": 1})
    )
    with pytest.raises(InputError, match="newer release"):
        open_experiment(saved)


def test_a_pickle_is_refused_unread(saved):
    def pickled(_):
        np.save(stream := io.BytesIO(), np.array([[Path()]], object))
        return stream.getvalue()

    with pytest.raises(InputError, match="damaged"):
        open_experiment(rewritten(saved, data=pickled))


def test_an_array_past_the_limits_is_refused_before_it_is_unpacked(saved):
    def huge(_):
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**9, 7)}
        np.lib.format.write_array_header_1_0(stream := io.BytesIO(), header)
        return stream.getvalue()

    with pytest.raises(InputError):
        open_experiment(rewritten(saved, data=huge))


def test_a_full_disk_leaves_the_old_file_whole(saved, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    old = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save(Saved(example("letters")), saved)
    assert saved.read_bytes() == old
    assert list(saved.parent.iterdir()) == [saved]


def opens_or_says_why(path):
    try:
        experiment, bookmark, _ = open_experiment(path)
    except InputError as error:
        message = str(error)
    else:
        message = path.name + narrate(bookmark.frame_in(compute(experiment)))
    assert message.startswith(path.name)


@settings(max_examples=300)
@given(st.integers(0, 10**6), st.integers(0, 255), st.booleans())
def test_cut_or_mangled_bytes_give_a_result_or_a_plain_message(tmp_path_factory, place, byte, cut):
    data = bytearray((KEPT / "version-1.artsim").read_bytes())
    data[place % len(data)] = byte
    path = tmp_path_factory.getbasetemp() / "mangled.artsim"
    path.write_bytes(data[: place % len(data)] if cut else data)
    opens_or_says_why(path)


def places_in(value):
    for key, inner in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from places_in(inner)


@settings(max_examples=400)
@given(st.integers(0, 10**6), st.sampled_from([None, -1, 0, 7, 0.5, 1e308, "", "art1", [], [1, 2], {}, True]))
def test_a_mangled_description_gives_a_result_or_a_plain_message(tmp_path_factory, place, value):
    def mangled(text):
        places = list(places_in(fields := json.loads(text)))
        holder, key = places[place % len(places)]
        holder[key] = value
        return json.dumps(fields)

    path = tmp_path_factory.getbasetemp() / "mangled.artsim"
    path.write_bytes((KEPT / "version-1.artsim").read_bytes())
    opens_or_says_why(rewritten(path, experiment=mangled))
