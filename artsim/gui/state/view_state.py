"""How a frame is viewed: one frozen value of plain data, which every panel draws and an export copies.

Whatever changes the picture and is not in the frame belongs here, not in a widget.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

import numpy as np

from artsim.analysis.recognition import Conditions
from artsim.files.lessons.pictures import Picture
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment

STYLE = "dark", "zoom"  # the fields on which colours and sizes depend


@dataclass(frozen=True)
class LessonView:
    """A lesson's step, as its card shows it."""

    title: str
    text: str  # Markdown
    number: int  # from 1
    steps: int
    is_on_step: bool = True  # the user has not left the step's experiment
    has_questions: bool = False
    is_slide: bool = False  # its text takes the place of the panels
    pictures: Mapping[str, Picture] = field(default_factory=dict)


@dataclass(frozen=True)
class OptionView:
    text: str
    template: tuple[float, ...] | None = None


@dataclass(frozen=True)
class QuizView:
    """The score, and the open question if there are options."""

    right: int = 0
    answered: int = 0
    text: str = ""  # the question, or once it is revealed the reason
    options: tuple[OptionView, ...] = ()
    answer: int | None = None  # once it is revealed
    guess: int | None = None


@dataclass(frozen=True)
class ViewState:
    """Categories, rows and features count from 0. None means whatever suits the data and the model."""

    dark: bool = False
    zoom: float = 1  # of text and controls. It follows the window's size.
    is_figure: bool = False  # one panel is exported alone: no controls or hints, but titles and a legend
    speed: str = "Speed 1×"
    pinned: int | None = None  # the category that stays lit
    scroll: Mapping[str, int] = field(default_factory=dict)  # by the name of the scrolling part
    # By the name of the table: the first and the last row of each selected range.
    table_selections: Mapping[str, tuple[tuple[int, int], ...]] = field(default_factory=dict)

    # Which panels are shown, by their names in the registry
    centre: str = "circuit"
    holds_centre: bool = False  # the user chose it, so it no longer follows the run
    tab: str | None = None  # "" for none
    shows_map: bool = False
    lecture: str = ""  # the panel that a lecture enlarges, or "all". "" outside a lecture.
    shows_sketchpad: bool = False  # in a lecture
    demo: str = ""  # which takes the place of the panels
    lesson: LessonView | None = None
    quiz: QuizView | None = None
    checks_working: bool = False
    answers: tuple[str, ...] = ()  # to Check my working at this step, as they were last checked

    # The data
    data_mode: Literal["Draw", "Table"] = "Draw"
    table_part: Literal["Training", "Test"] = "Training"
    typed_line: str = ""  # on the table's last line, until Enter makes it a row
    axes: tuple[int, ...] | None = None
    components: tuple[int | None, int | None] = (None, None)  # principal ones, in the canvas's axes' place
    colours_by_class: bool = False
    selected_points: tuple[int, ...] = ()  # rows of the data, ascending
    canvas_range: tuple[float, float, float, float] | None = None  # left, bottom, width and height
    tool: str | None = None
    territories: bool | None = None
    class_name: str | None = None  # that new points and sketches are given
    selected_row: int | None = None
    sketch: tuple[float, ...] | None = None  # in the editor, in place of the selected row
    lecture_sketch: tuple[float, ...] | None = None

    # The categories
    category_sort: tuple[str | int, bool] | None = None  # a column or a feature, and whether it descends
    first_feature: int = 0  # the place of the table's first column, where not all of them fit
    shows_singletons: bool = False
    shows_members: bool = False  # all those of the pinned category, in place of the cards

    # The weights
    weights_mode: Literal["Tiles", "Matrix"] | None = None
    weights_form: Literal["Fractions", "Decimals"] = "Fractions"  # only where the model's books use fractions
    edits_weights: bool = False  # the weights panel shows the starting weights, to be typed over
    row_heights: Mapping[str, float] = field(default_factory=dict)  # of zoomed matrices, by their titles

    # The vigilance map
    map_measure: str | None = None
    map_categories: int = 0  # the number of categories whose ranges are listed. 0 lists the plateaus.
    map_first_range: int = 0

    # The tabs
    accuracy_part: Literal["Curve", "Confusion", "Errors", "Answers"] = "Curve"
    test_conditions: Conditions | None = None
    test_outcome: int | None = None  # the cell of the test's table whose confusions and errors are shown
    matches_part: Literal["Run", "Test rows"] | None = None
    sorts_alarms: bool = False  # the lowest match first, and not in the order in which they came
    shows_all_candidates: bool = False  # in Why?, and not only the nearest
    shows_sweeps: bool = False  # Dynamics gives ART2's sublayers as numbers, not as curves
    voters: int = 5  # how many of the shuffled orders vote
    story_category: int | None = None
    story_part: Literal["Changes", "Members"] = "Changes"
    break_on: str = "Reset"
    break_category: int = 0
    break_margin: float = 0.02
    compare_aspect: str = "vigilance"
    compare_value: str | None = None
    compare_model: str | None = None

    # The demos
    digit_strokes: tuple[tuple[tuple[float, float], ...], ...] = ()  # in shares of the pad
    digit_example: int = 0  # the held-out digit that is shown while the pad is empty
    photo: str = ""  # the file of the user's own picture to compress
    signature_strokes: tuple[tuple[tuple[float, float], ...], ...] = ()  # in widths of the pad
    forgery_strokes: tuple[tuple[tuple[float, float], ...], ...] = ()
    face_folder: str = ""  # of the user's own photographs

    @property
    def hides_future(self) -> bool:
        """Whether later steps are hidden, because they would give away the answers to questions."""
        return self.quiz is not None or self.checks_working

    @property
    def shows_slide(self) -> bool:
        return bool(self.lesson and self.lesson.is_slide)

    @property
    def is_asking(self) -> bool:
        return bool(self.quiz and self.quiz.options and self.quiz.answer is None)

    def unscrolled(self) -> Self:
        """A copy without scroll positions and table selections."""
        return replace(self, scroll={}, table_selections={})

    def completed_for(self, experiment: Experiment) -> Self:
        """A copy with the axes and the selected row filled in, so that edits do not change them."""
        data = experiment.data
        has_choice = not data.is_patterns and data.features > 2
        first_row = int(experiment.order[0]) if len(experiment.order) else 0
        return replace(
            self,
            axes=self.axes or (usual_axes(data) if has_choice else (0, 1)),
            selected_row=first_row if self.selected_row is None else self.selected_row,
        )

    def for_other_data(self, experiment: Experiment) -> Self:
        """A copy without the choices that referred to the previous data."""
        return replace(
            self,
            pinned=None,
            holds_centre=False,
            category_sort=None,
            first_feature=0,
            shows_singletons=False,
            shows_members=False,
            axes=None,
            components=(None, None),
            colours_by_class=False,
            selected_points=(),
            test_conditions=None,
            test_outcome=None,
            matches_part=None,
            compare_value=None,
            canvas_range=None,
            tool=None if experiment.data.is_loaded else self.tool,
            territories=None,
            class_name=None,
            selected_row=None,
            sketch=None,
            lecture_sketch=None,
            table_part="Training",
            typed_line="",
            weights_mode=None,
            edits_weights=False,
            row_heights={},
        ).completed_for(experiment)


def usual_axes(data: Dataset) -> tuple[int, ...]:
    """The first two features, skipping two-valued ones, which would put every point in a corner."""
    sample = np.sort(data.values[:: 1 + data.rows // 200], axis=0)
    is_flag = np.count_nonzero(np.diff(sample, axis=0), axis=0) < 2
    return tuple(np.argsort(is_flag, kind="stable")[:2].tolist())
