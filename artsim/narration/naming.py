"""What things are called on screen, as plain text."""

import numpy as np

from artsim.core.choosing import BLANK, CONFLICT, NO_CLASS, NO_WINNER, OUT_OF_RANGE, UNLABELLED
from artsim.core.network import Network
from artsim.core.numbers import counted, exact
from artsim.core.supervision import supervised
from artsim.sim.dataset import Dataset
from artsim.sim.frame import Frame
from artsim.sim.presentation import Presentation
from artsim.sim.run import UNSEEN
from artsim.sim.text import shortened

NO_CATEGORY = {
    NO_WINNER: "network full",
    CONFLICT: "conflict of classes",
    BLANK: "blank",
    OUT_OF_RANGE: "out of range",
    UNLABELLED: "no class to learn",
    UNSEEN: "not presented yet",
}
DONT_KNOW = "don't know"
_LONGEST_NAME = 24
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def quoted(name: str) -> str:
    return f"“{shortened(name, _LONGEST_NAME)}”"


def class_name(frame: Frame, label: int) -> str:
    return frame.data.class_names[label] if frame.data.class_names and label != NO_CLASS else ""


def outcome_name(winner: int) -> str:
    """Such as "category 3", or the reason why there is none."""
    return f"category {winner + 1}" if winner >= 0 else NO_CATEGORY[winner]


def node_name(frame: Frame, network: Network, node: int) -> str:
    """What a node of the map field stands for: a class, or a range of the target."""
    network = supervised(network)
    if not network.outputs.is_continuous:
        return class_name(frame, int(network.node_classes()[node])) or DONT_KNOW
    low, high = (f"{value:.3g}" for value in network.node_intervals()[node])
    if low == high:
        return low
    return f"{low} to {high}" if low.startswith("-") else f"{low}–{high}"


def prediction_name(frame: Frame, network: Network, j: int) -> str:
    return node_name(frame, network, int(supervised(network).links[j]))


def answer_name(frame: Frame, shown: Presentation) -> str:
    """What the network, as it stood, predicts for an input."""
    network = supervised(shown.before)
    answer = network.predict(shown.values[None], None)[0]
    if network.outputs.is_continuous:
        return DONT_KNOW if np.isnan(answer) else f"{answer:.3g}"
    return class_name(frame, int(answer)) or DONT_KNOW


def position_text(frame: Frame) -> str:
    """Such as "Epoch 1 · pattern 7 of 12 · second try"."""
    return "  ·  ".join(whereabouts_parts(frame))


def whereabouts_parts(frame: Frame) -> list[str]:
    data = frame.data
    shown = frame.presentation
    if not shown:
        return [counted(data.rows, data.noun), counted(frame.network.count, "category")]
    epoch, place = frame.run.locate(frame.index)
    if shown.source is None:
        parts = ["Probe", "nothing is learned"]
    elif shown.source >= data.rows:
        parts = [f"Epoch {epoch + 1}", f"an extra {data.noun}"]
    else:
        number = np.count_nonzero(frame.experiment.schedule(epoch)[: place + 1] < data.rows)
        # When the rows are shuffled, the seventh input is not "point 7".
        noun = data.noun if number == data.row_number(shown.source) or shown.name else "input"
        parts = [f"Epoch {epoch + 1}", f"{noun} {number:,} of {data.rows:,}"]
    if k := min(frame.step.attempt or 0, frame.step.inhibited):  # the node that a join makes is no new try
        parts.append(f"{_ORDINALS[k]} try" if k < len(_ORDINALS) else f"try {k + 1:,}")
    return parts


def input_label(frame: Frame, shown: Presentation) -> str:
    """Such as “B”, or "point 110"."""
    if shown.name:
        return quoted(shown.name)
    if shown.source is None:
        return "the probe"
    title = frame.experiment.input_title(shown.source)
    return title if shown.source < frame.data.rows else f"the {title}"


def tested_name(test: Dataset, row: int) -> str:
    return test.row_name(row) or f"test {test.row_title(row)}"


def describe_input(frame: Frame, source: int) -> str:
    """An input's title, name, class and category, and for a point its values."""
    label = int(frame.labels[source])
    values = frame.experiment.inputs[source]
    names = (
        frame.experiment.input_title(source).capitalize(),
        frame.experiment.input_name(source),
        class_name(frame, int(frame.experiment.labels[source])),
    )
    line = f"{', '.join(filter(None, names))}: {outcome_name(label)}"
    if frame.data.is_patterns:
        return line
    return f"{line}\n({', '.join(map(exact, values[:8]))}{', …' if len(values) > 8 else ''})"
