"""Solutions laid out for reading: a report, or a sheet and its answers."""

from collections.abc import Iterator

import numpy as np

from artsim.files.solution.blocks import BLANK, Block, Figure, Heading, PageBreak, Paragraph
from artsim.files.solution.content import Solution
from artsim.files.solution.findings import Findings
from artsim.files.solution.limits import MOST_EXERCISES, MOST_STEPS, STEP_LINES, cut_name, left_out, within
from artsim.files.solution.problem import data_given, problem
from artsim.files.solution.result import result
from artsim.files.solution.tasks import tasks
from artsim.files.solution.testing import testing
from artsim.files.solution.working import worked
from artsim.sim import navigation
from artsim.sim.presentation import Presentation
from artsim.sim.steps import Phase

Document = list[Block]


def documents(solutions: list[Solution], files: int, most_steps: int = MOST_STEPS) -> list[Document]:
    """A document for each file. With one file, an exercise has its answers after a page break."""
    first = solutions[0]
    if not first.request.has_sheet:
        return [[*_title("Worked solution", first), *problem(first), *_answer(first, "Working", most_steps)]]
    if files == 1:
        return [[*_sheet(first), PageBreak(), *_answer(first, "Answers", MOST_EXERCISES)]]
    sheets: Document = []
    answers: Document = []
    for solution in solutions:
        sheets += [PageBreak(), *_sheet(solution)]
        answers += [PageBreak(), *_answer_key(solution)]
    return [sheets[1:], answers[1:]]


def _title(kind: str, solution: Solution) -> Iterator[Block]:
    parts = [solution.end.model.title, cut_name(solution.end.data.title)]
    request = solution.request
    subject = ", ".join(filter(None, parts))
    if solution.version:
        kind += f", version {solution.version}"
    heading = f"{kind}: {subject}"
    yield Heading(1, cut_name(request.title) or heading)
    if byline := " · ".join(filter(None, (cut_name(request.author), request.title and heading))):
        yield Paragraph(byline)


def _sheet(solution: Solution) -> Document:
    name = Paragraph(f"Name: {BLANK * 10}")
    return [*_title("Exercise", solution), name, *problem(solution), *tasks(solution)]


def _answer_key(solution: Solution) -> Iterator[Block]:
    request = solution.request
    yield from _title("Answers", solution)
    if solution.version:
        yield Paragraph(f"Version {solution.version} of {request.variants}, from seed {request.seed}.", True)
    yield from data_given(solution.run.experiment)
    for block in _answer(solution, "Working", MOST_EXERCISES):
        if not (solution.version and isinstance(block, Figure)):
            yield block


def _answer(solution: Solution, heading: str, most_steps: int) -> Iterator[Block]:
    steps = within(STEP_LINES, map(worked, solution.steps(most_steps)))
    yield Heading(2, heading)
    yield from left_out(len(steps), len(solution.run), "presentation")
    yield from steps
    yield from _circuit(solution, len(steps))
    findings = Findings(solution)
    yield from result(findings)
    yield from testing(findings)


def _circuit(solution: Solution, steps: int) -> Iterator[Block]:
    """The network at the first epoch's longest search, or without a reset at its last."""
    run = solution.run
    resets = run.record.resets[: min(steps, run.epoch_starts[1])]
    index = int(np.argmax(resets)) if resets.any() else len(resets) - 1
    phases = [step.phase for step in Presentation.of(run, index).steps]
    for phase, event in ((Phase.RESET, "a reset"), (Phase.RESONATE, "resonance")):
        if phase in phases:
            frame = navigation.frame_at(run, index, phases.index(phase))
            yield Figure(f"The network at {event} in step {index + 1}.", "circuit", frame)
            return


def title_of(document: Document) -> str:
    return next(block.text for block in document if isinstance(block, Heading))
