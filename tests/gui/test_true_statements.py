"""The window names rows, scales and stability as they are."""

import numpy as np
import pytest
from PySide6.QtWidgets import QTextBrowser

from artsim.models import find_model
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import with_other_model
from artsim.sim.numbering import Numbering


@pytest.mark.parametrize(
    ("example", "remark"),
    [("cones", "same labels, but the weights still move"), ("slides", "no weight changes: stable")],
)
def test_the_timeline_says_what_has_settled(open_window, example, remark):
    user = open_window(example, (1920, 1080))
    assert remark in user.texts_on(user.main_view.strip.timeline, "End")


def test_a_point_is_called_by_its_number_in_the_file(open_window):
    data = Dataset.of([[2, 1], [4, 9]], numbering=Numbering.of_kept(np.array([2, 6]), 7))
    user = open_window(Experiment.of(data))
    user.press("Right")
    assert "point 3" in user.narration.lower()


def test_a_model_that_sees_the_data_in_another_scale_says_so(open_window):
    user = open_window(Experiment.of(Dataset.of([[2, 1], [4, 2], [1, 8]])))
    user.session.edit("Model", lambda it: with_other_model(it, find_model("art2a")))
    user.settle()
    assert "origin kept, one divisor for all columns (8)" in user.narration
    assert user.frame.run.labels.tolist() == [0, 0, 1]


def test_the_file_menu_lists_the_rows_that_were_left_out(open_window):
    data = Dataset.of([[2, 1], [4, 9]], numbering=Numbering.of_kept(np.array([2, 6]), 7))
    user = open_window(Experiment.of(data))
    user.menu("File", "Rows Left Out")
    assert "these are: 1–2, 4–6." in user.dialog.findChild(QTextBrowser).toPlainText()


def test_grey_pictures_become_bits_for_a_model_that_needs_them(open_window):
    grey = [[0.1, 0.9, 0.6, 0.2]]
    user = open_window(Experiment.of(Dataset.of(grey, grid=(2, 2), numbering=Numbering.counting(1))))
    user.choose(user.main_view.toolbar.model, "ART1")
    assert (user.frame.model.name, user.data.values.tolist()) == ("art1", [[0, 1, 1, 0]])
    user.follow("Undo")
    assert user.data.values.tolist() == grey
