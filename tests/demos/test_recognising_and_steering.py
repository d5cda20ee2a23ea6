"""What the lessons may say of recognise or reject, and of the robot."""

import numpy as np
import pytest

from artsim.demos import robot
from artsim.demos.recognising import drawn_face_gallery, judge, signature_gallery, target_gallery
from artsim.demos.signatures import inked, sample_signature
from artsim.sim.training import compute


@pytest.mark.parametrize(
    ("gallery", "rho", "mistakes"),
    [(signature_gallery, 0.9, (4, 1)), (target_gallery, 0.76, (0, 1)), (drawn_face_gallery, 0.88, (3, 2))],
)
def test_vigilance_trades_false_acceptance_against_false_rejection(gallery, rho, mistakes):
    lax, usual, strict = (judge(gallery(), each) for each in (0.5, rho, 0.98))
    assert gallery().experiment().model.parameters.rho == rho
    assert (lax.false_acceptances, lax.false_rejections) == (24, 0)
    assert (usual.false_acceptances, usual.false_rejections, usual.misnamed) == (*mistakes, 0)
    assert (strict.false_acceptances, strict.false_rejections) == (0, len(gallery().known.names))


def test_a_picture_is_accepted_if_its_cosine_with_a_template_reaches_vigilance():
    found = judge(target_gallery(), 0.72)
    rows = found.gallery.strangers.pictures.reshape(24, -1)
    cosines = (rows / np.linalg.norm(rows, axis=1, keepdims=True) @ found.network.weights).max(axis=1)
    assert 0 < found.false_acceptances < 24
    assert [bool(answer) for answer in found.strangers.answers] == (cosines >= 0.72).tolist()


def test_each_known_aircraft_gets_one_category():
    assert judge(target_gallery(), 0.76).names == ["airliner", "delta", "glider"]


def test_a_signatures_place_and_size_make_no_difference():
    moved = [stroke * 0.5 + 0.2 for stroke in sample_signature()]
    assert np.abs(inked(moved) - inked(sample_signature())).mean() < 0.01


@pytest.mark.parametrize("stroke", [((0.5, 0.2),), ((0.1, 0.2), (0.9, 0.2))])
def test_a_dot_or_a_line_can_be_a_signature(stroke):
    assert np.isfinite(judge(signature_gallery((stroke,)), 0.9).known.matches).all()


def test_the_sensors_measure_the_distance_to_the_walls():
    # Ahead is the right wall. The others meet the walls 1 above and 2 below.
    walls = np.array([[(0, 1), (9, 1)], [(0, -2), (9, -2)], [(2.4, -9), (2.4, 9)]], float)
    sines = np.sin(np.radians([70, 35]))
    expected = np.array([*(1 / sines), 2.4, 2.4 / np.cos(np.radians(35)), 2 / sines[0]]) / 3
    assert robot.sense(walls, np.zeros(3)) == pytest.approx(expected, abs=0.005)


def test_two_corrections_teach_each_room_and_the_first_is_not_forgotten():
    run = compute(robot.steering())
    assert [(each.room, robot.COMMANDS[each.command]) for each in robot.corrections()] == [
        (0, "left"),
        (0, "straight"),
        (1, "right"),
        (1, "right"),
    ]
    drives = [[robot.drive(run.network_after(done), room) for room in robot.ROOMS] for done in range(5)]
    laps = [[drive.has_lapped for drive in pair] for pair in drives]
    assert laps == [[False, False], [False, False], [True, False], [True, False], [True, True]]
    assert all(drive.has_lapped != drive.has_crashed for pair in drives for drive in pair)
