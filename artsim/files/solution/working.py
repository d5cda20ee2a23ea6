"""One presentation, worked out: its input, its search, and the weights that it changes."""

from collections.abc import Iterator

import numpy as np

from artsim.core.numbers import vigilance_text
from artsim.core.search import Verdict
from artsim.files.solution.blocks import Beside, Block, Heading, Paragraph, Table, Together, Tone
from artsim.files.solution.content import Step
from artsim.files.solution.limits import MOST_CANDIDATES, cut_name
from artsim.files.solution.matrices import matrices
from artsim.files.solution.sweeps import sweep_tables
from artsim.files.solution.vectors import MOST_AS_NUMBERS, decimal, in_brackets, vectors

_MOST_DECIMALS_IN_A_CELL = 4


def step_heading(step: Step) -> Heading:
    frame = step.frame
    noun = frame.data.noun
    who = f"an extra {noun}" if step.row is None else f"{noun} {step.row}"
    parts = [f"Step {frame.index + 1}: epoch {step.epoch + 1}", who]
    if step.shown.name:
        parts.append(f"“{cut_name(step.shown.name)}”")
    if step.class_name:
        parts.append(f"class “{cut_name(step.class_name)}”")
    if frame.experiment.vigilance_changes:
        parts.append(f"ρ = {vigilance_text(frame.rho)}")
    return Heading(3, ", ".join(parts))


def with_input(step: Step, search: Table) -> list[Block]:
    """The input above the search, or beside it if it is a picture."""
    I = step.shown.I
    symbol = step.frame.display.symbols.input
    tables = [search] if search.rows else []
    if len(I) <= MOST_AS_NUMBERS:
        return [
            Paragraph(f"Input {symbol} = {in_brackets(I)}"),
            *(each._replace(fills_width=True) for each in tables),
        ]
    return [Beside([vectors(step.frame.data, "", [f"Input {symbol}"], I[None]), *tables])]


def search_header(step: Step) -> list[str]:
    return ["Category", f"Activation {step.frame.display.symbols.choice}", "Match against ρ", "Verdict"]


def worked(step: Step) -> Together:
    blocks = [step_heading(step), *with_input(step, _search(step))]
    blocks += [*sweep_tables(step.shown.sweeps), Paragraph(step.ending)]
    if step.frame.learner is not None:
        blocks.append(matrices(step.solution, step.weights, changed=step.frame.learner))
    return Together(blocks)


def _search(step: Step) -> Table:
    lines = list(_candidates(step))
    header = search_header(step)
    rows = [cells for cells, _, _ in lines]
    if step.frame.display.intersects and _has_short_vectors(step):
        symbols = step.frame.display.symbols
        header.append(f"{symbols.input} ∧ {symbols.template}")
        rows = [[*cells, "" if j is None else _intersection(step, j)] for cells, _, j in lines]
    return Table("", header, rows, [tone for _, tone, _ in lines])


def _candidates(step: Step) -> Iterator[tuple[list[str], Tone, int | None]]:
    """In the order tried, then the untried. Each line has cells, a tone, and its category if tested."""
    search = step.shown.search

    def tested(k: int) -> tuple[list[str], Tone, int]:
        j, _, _, verdict = search[k]
        tone = Tone.RESET if verdict in (Verdict.RESET, Verdict.WRONG_CLASS) else Tone.RESONANCE
        return [*_node(step, j), step.test_working(k), cut_name(step.verdict(k))], tone, j

    hidden = len(search) - MOST_CANDIDATES
    resets = len(search.resets)
    last = range(min(resets, len(search) - 1), len(search))  # a join and its new node, or else one test
    yield from map(tested, range(MOST_CANDIDATES - len(last) if hidden > 0 else len(search)))
    if hidden > 0:
        yield [f"{hidden:,} more", "", "", "reset; left out"], Tone.RESET, None
        yield from map(tested, last)
    ranking = np.argsort(-step.activations, kind="stable")
    untried = ranking[~np.isin(ranking, search.tested)].tolist()
    room = max(0, -hidden)
    for j in untried[:room]:
        yield [*_node(step, j), "", "not tried"], Tone.UNUSED, None
    if len(untried) > room:
        yield [f"{len(untried) - room:,} more", "", "", "not tried; left out"], Tone.UNUSED, None


def _node(step: Step, j: int) -> list[str]:
    """A node's name and activation."""
    activation = "none"
    if j < len(step.activations):
        forms = [*step.activation_working(j).split(" = "), decimal(step.activations[j])]
        activation = " = ".join(dict.fromkeys(filter(None, forms)))
    return [f"{j + 1} (uncommitted)" if j == step.shown.search.count else str(j + 1), activation]


def _has_short_vectors(step: Step) -> bool:
    return len(step.shown.I) <= (MOST_AS_NUMBERS if step.frame.model.needs_bits else _MOST_DECIMALS_IN_A_CELL)


def _intersection(step: Step, j: int) -> str:
    f1 = step.frame.display.compare(step.shown.a, step.shown.column(j)).f1
    are_bits = step.frame.model.needs_bits and np.isin(f1, (0, 1)).all()
    return "".join(map(decimal, f1)) if are_bits else in_brackets(f1)
