"""The usual mistakes, each recomputed from the numbers of this search."""

from collections.abc import Iterator

import numpy as np

from artsim.analysis.working.checking import Slip
from artsim.core.arrays import Floats
from artsim.core.network import Network
from artsim.sim.frame import Frame, template, weight_rows
from artsim.sim.presentation import Presentation

_MOST_RIVALS = 8


def activation_slips(frame: Frame, shown: Presentation, j: int) -> Iterator[Slip]:
    I = shown.I
    t = template(shown.before, j)
    b = _bottom_up(shown.before, j)
    T = shown.search.T
    if frame.display.intersects:
        shared = np.minimum(I, t).sum()
        if frame.data.is_binary:
            yield Slip(b.sum(), "adds all the weights. Only those under an input bit that is on count.")
        else:
            yield Slip(b.sum(), "adds all the weights. First take the smaller of input and weight.")
            yield Slip(b @ I, "multiplies input and weight. Fuzzy AND takes the smaller of the two.")
        yield Slip(shared, "is the overlap with the top-down weights. Choice uses the bottom-up ones.")
        yield Slip(shared / I.sum(), "has the wrong denominator: the input's size belongs to the match.")
        if t.any():
            yield Slip(shared / t.sum(), "has the wrong denominator: it lacks the constant that is added.")
        if frame.model.complement_coded and shared:
            half = np.minimum(I, t)[: len(I) // 2].sum()
            yield Slip(T[j] * half / shared, "leaves out the input's complement.")
    elif len(b) == len(shown.a):
        yield Slip(b @ shown.a, "uses the input as it is given. F1 changes it first.")
        yield Slip(t @ I, "uses the top-down weights. Choice uses the bottom-up ones.")
    for k in range(min(len(T), _MOST_RIVALS)):
        yield Slip(T[k], "belongs to another node. Check which row of weights you took.")


def next_node_slips(frame: Frame, shown: Presentation, resets: int) -> Iterator[Slip]:
    for j in shown.search.resets[:resets].tolist():
        yield Slip(j + 1, "was reset. A node that is reset stays off until the next input.")
    yield Slip(shown.search.count + 1, "is the uncommitted node. Another comes before it.")
    for j in range(min(shown.search.count, _MOST_RIVALS)):
        yield Slip(j + 1, "is not the most active of the nodes that are left.")


def match_slips(frame: Frame, shown: Presentation, j: int) -> Iterator[Slip]:
    I = shown.I
    t = template(shown.before, j)
    if frame.display.intersects:
        shared = np.minimum(I, t).sum()
        if t.any():
            yield Slip(shared / t.sum(), "has the wrong denominator: that is the size of the template.")
        yield Slip(shared / len(I), "has the wrong denominator: that is the number of components.")
        yield Slip(shared, "is the size of what input and template share. It is not yet divided.")
        yield Slip(t.sum() / I.sum(), "counts the whole template. Only what it shares with the input counts.")
        yield Slip(1 - shared / I.sum(), "is the share that does not match.")
        if shared:
            yield Slip(I.sum() / shared, "is the ratio upside down.")
    for k in frame.inhibited.tolist():
        yield Slip(
            shown.search.M[k], f"is the match of node {k + 1}, which was reset and is not tried again."
        )
    yield Slip(shown.search.T[j], "is the activation. That chose the node, and the match is another test.")
    yield Slip(frame.rho, "is the vigilance, with which the match is compared.")


def top_down_slips(frame: Frame, shown: Presentation, j: int) -> Iterator[Slip]:
    I = shown.I
    old = template(shown.before, j)
    yield Slip(old, "is what the node had before. A node that resonates learns.")
    yield Slip(I, "is a copy of the input. The node's old weights count too.")
    if frame.display.intersects:
        yield Slip(np.maximum(I, old), "is the input OR the old weights. Learning takes their AND.")
        yield Slip(I * old, "multiplies input and weight. Fuzzy AND takes the smaller of the two.")
        yield Slip(
            np.minimum(I, old), "is fast learning. With this rate, the weights go only part of the way."
        )
    yield Slip(_bottom_up(shown.after, j), "is the bottom-up row, in the place of the top-down one.")


def bottom_up_slips(frame: Frame, shown: Presentation, j: int) -> Iterator[Slip]:
    new = template(shown.after, j)
    old = _bottom_up(shown.before, j)
    yield Slip(old, "is what the node had before. Both rows of weights learn.")
    yield Slip(new, "is the top-down row. The bottom-up weights have their own rule.")
    if not frame.display.intersects or not new.any():
        return
    blank = Network(frame.model, shown.before.scale)
    blank.relearn(shown.values[None], None, np.zeros(1, np.int32))
    for_input = _bottom_up(blank, 0)
    yield Slip(for_input, "is made from the input. It must come from the new top-down weights.")
    yield Slip(new * for_input.max(), "has the wrong denominator: that is the size of the input.")
    yield Slip(new * old.max(), "keeps the old denominator. It depends on the size of the new template.")
    yield Slip(new / new.sum(), "has the wrong denominator: it lacks the constant that is added.")


def _bottom_up(network: Network, j: int) -> Floats:
    return weight_rows(network, np.array([j]), bottom_up=True).ravel()
