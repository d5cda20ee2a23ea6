import numpy as np
import pytest

from artsim.analysis.categories.listing import ROWS, Kind, Listing
from artsim.analysis.categories.overview import overview_of
from artsim.analysis.categories.rules import rule_in_words, rule_of, share_text
from artsim.analysis.categories.summary import Categories
from artsim.analysis.categories.units import units_of
from artsim.analysis.costs import costliest
from artsim.analysis.why import Candidates, costs_in_words
from artsim.core.progress import silent
from artsim.files.examples import example
from artsim.models import MODELS
from artsim.narration import plain
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.navigation import LAST, frame_at
from artsim.sim.training import compute
from tests.sim.every_model import small_run

BIRDS = Dataset.of(
    [[33.1, 2850], [36.4, 3100], [59.6, 6300], [35.0, 2900], [55.2, 5900]],
    feature_names=["bill_length_mm", "body_mass_g"],
    class_names=["Adelie", "<Gentoo>"],
    classes=[0, 0, 1, 1, 1],
)


def end_of(data, model="fuzzy-art", **parameters):
    run = compute(Experiment.of(data, MODELS[model], **parameters))
    return Categories(frame_at(run, len(run)))


def words(categories, j):
    return plain(rule_in_words(rule_of(categories, j)))


def test_a_box_is_told_in_the_units_of_the_data():
    categories = end_of(BIRDS, rho=0.7)
    assert categories.ranges.low.tolist() == [[33.1, 2850], [55.2, 5900]]
    assert categories.ranges.high.tolist() == [[36.4, 3100], [59.6, 6300]]
    assert words(categories, 0) == (
        "bill length 33.1–36.4 mm, body mass 2850–3100 g: 3 rows, 67% Adelie and 33% <Gentoo>."
    )
    assert "<Gentoo>" not in rule_in_words(rule_of(categories, 1))


def test_a_taught_rule_ends_in_its_class():
    assert words(end_of(BIRDS.subset(np.array([0, 1, 2, 4])), "sfam"), 0).endswith(
        "→ Adelie, right for 2 of 2."
    )


def test_a_bell_has_the_mean_of_its_members():
    categories = end_of(BIRDS, "gaussian-art", rho=0.01)
    members = BIRDS.values[categories.members.of(0)]
    assert categories.ranges.mean[0] == pytest.approx(members.mean(axis=0))
    assert words(categories, 0).startswith(f"bill length about {members[:, 0].mean():.1f} ± ")


@pytest.mark.parametrize("model", ["gaussian-artmap", "mahalanobis-artmap"])
def test_sigma_is_half_the_width_of_the_ellipse_on_the_canvas(model):
    categories = end_of(example("iris").data, model)
    frame = categories.frame
    ellipses = frame.display.outlines(frame.network.weights, (0, 2)).polygons
    widths = np.ptp(ellipses, axis=1) * frame.data.scale.span[[0, 2]]
    assert categories.ranges.sigma[:, [0, 2]] == pytest.approx(widths / 2, rel=0.02)


@pytest.mark.parametrize("model", MODELS)
def test_every_model_at_every_presentation_agrees_with_a_plain_count(model):
    run = small_run(model)
    for index in range(-1, len(run) + 1):
        frame = frame_at(run, index, LAST)
        categories = overview_of(frame, None, silent).categories
        values = frame.data.values
        for j in range(frame.network.count):
            is_member = frame.labels == j
            low, high = categories.ranges.low[j], categories.ranges.high[j]
            is_inside = ((values >= low) & (values <= high)).all(axis=1)
            assert categories.members.of(j).tolist() == np.flatnonzero(is_member).tolist()
            assert is_inside[is_member].all()
            assert categories.others_inside(j) == (is_inside & ~is_member & (frame.labels >= 0)).sum()
            classes = frame.data.labels[is_member].tolist()
            assert dict(categories.class_mix.of(j)) == {label: classes.count(label) for label in classes}
            if categories.ranges.median is not None and is_member.any():
                assert categories.ranges.median[j] == pytest.approx(np.median(values[is_member], axis=0))
            assert "nan" not in words(categories, j)


def test_a_rule_names_the_four_narrowest_of_many_features():
    rows = np.array([np.zeros(64), np.full(64, 0.5), np.ones(64)])
    rows[1, [3, 9, 20, 63]] = 0.01
    rule = rule_of(end_of(Dataset.of(rows), rho=0.45), 0)
    assert [each.feature.name for each in rule.conditions] == [f"feature {k}" for k in (4, 10, 21, 64)]
    assert " and 60 more: " in plain(rule_in_words(rule))


@pytest.mark.parametrize(
    ("column", "low", "high", "text"),
    [
        ([0.123456, 0.987654], 0.123456, 0.500001, "0.123–0.501"),
        ([-5, 20], -5, -2, "−5 to −2"),
        ([1e-12, 5e-12], 1e-12, 2.5e-12, "1e−12–2.5e−12"),
        ([1e20, 9e20], 1e20, 2e20, "1e+20–2e+20"),
        ([7.5, 7.5], 7.5, 7.5, "7.5"),
        ([0, 1], 1, 1, "yes"),
    ],
)
def test_a_range_is_rounded_outwards(column, low, high, text):
    assert units_of(Dataset.of(np.array(column)[:, None])).range_text(0, low, high) == text


def test_a_share_is_100_or_0_only_if_it_is_all_or_nothing():
    assert [share_text(part, 1000) for part in (0, 1, 999, 1000)] == ["0%", "<1%", "99%", "100%"]


def test_single_rows_fold_and_groups_have_headings():
    points = np.append(np.linspace(0, 1, 40), [1, 1, 0])[:, None]
    categories = end_of(Dataset.of(points), rho=0.99)
    folded = Listing(categories, (ROWS, True), unfolded=False)
    assert [folded[k] for k in range(len(folded))] == [
        (Kind.CATEGORY, 39),
        (Kind.CATEGORY, 0),
        (Kind.FOLD, -1),
    ]
    assert (folded.foldable, len(Listing(categories, (ROWS, True), unfolded=True))) == (38, 41)

    joined = end_of(Dataset.of([[0], [1], [0.15], [0.85]]), "dual-vigilance", rho=0.9, rho_low=0.8)
    listing = Listing(joined, (ROWS, True), unfolded=False)
    lines = [listing[k] for k in range(len(listing))]
    assert [j if kind is Kind.CATEGORY else "heading" for kind, j in lines] == [
        "heading",
        0,
        2,
        "heading",
        1,
        3,
    ]
    assert words(joined, 3).endswith("1 row, in cluster 2.")


@pytest.mark.parametrize("model", [name for name, kind in MODELS.items() if not kind.needs_bits])
@pytest.mark.parametrize("faulty", [0.05, 0.95])
def test_the_feature_with_the_fault_costs_most(model, faulty):
    rows = 0.5 + np.random.default_rng(0).normal(0, 0.01, (20, 5))
    data = Dataset.of(rows, feature_names=list("abcde"), class_names=["x"], classes=[0] * 20)
    network = end_of(data, model).frame.network
    values = np.array([0.5, 0.5, 0.5, faulty, 0.5])
    assert costliest(network.model, data, values, network.weights[:, :1])[0].name.name == "d"


def test_a_cost_is_told_with_what_was_expected():
    run = compute(Experiment.of(BIRDS.subset(np.array([0, 1, 4])), rho=0.7))
    assert plain(costs_in_words(frame_at(run, 2, LAST), 0)) == (
        "What costs most: body mass 5900 g (expected 2850–3100), "
        "then bill length 55.2 mm (expected 33.1–36.4)."
    )


def test_of_many_candidates_the_nearest_are_kept():
    run = compute(Experiment.of(Dataset.of(np.append(np.linspace(0, 1, 21), 0.52)[:, None]), rho=0.99))
    candidates = Candidates(frame_at(run, 21, LAST))
    assert candidates.nodes[candidates.nearest].tolist() == [10, 11, 9, 21]
