"""An exercise's blanks. They follow from the problem alone, so that they tell nothing of its answer."""

from collections.abc import Iterator

import numpy as np

from artsim.files.solution.blocks import BLANK, Block, Heading, Paragraph, Table, Together
from artsim.files.solution.content import Solution, Step
from artsim.files.solution.limits import MOST_EXERCISES, STEP_LINES, within
from artsim.files.solution.vectors import vectors
from artsim.files.solution.working import search_header, step_heading, with_input


def tasks(solution: Solution) -> Iterator[Block]:
    experiment = solution.run.experiment
    noun = experiment.data.noun
    asked = solution.steps_asked
    steps = solution.without_progress().steps(min(asked, MOST_EXERCISES))
    blanks = within(STEP_LINES, map(_blanks, steps))
    yield Heading(2, "Tasks")
    yield Paragraph(
        "For each step, work out the activations, test the categories in turn against vigilance, and give "
        "the weights of the category that takes the input. Use as many lines as you need."
    )
    yield from blanks
    if len(blanks) < asked:
        yield Paragraph(
            f"This sheet asks for the first {len(blanks):,} steps of the run only.", is_remark=True
        )
        return
    if experiment.epochs is None:
        yield Paragraph("Go on in the same way until the network is stable. How many epochs does that take?")
    yield Paragraph(f"At the end, how many categories are there, and where is each {noun}?")
    if experiment.test:
        yield Paragraph(f"Without further learning, what is the network's answer for each test {noun}?")


def _blanks(step: Step) -> Together:
    search = Table("", search_header(step), [[BLANK] * 4] * step.solution.blank_tests)
    zeros = np.zeros((2, step.frame.model.components))
    caption = f"Afterwards, category {BLANK} has"
    weights = vectors(step.frame.data, caption, ["Top-down", "Bottom-up"], zeros, lambda _: BLANK)
    return Together([step_heading(step), *with_input(step, search), weights])
