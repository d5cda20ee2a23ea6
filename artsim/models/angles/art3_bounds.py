"""When the winner of ART3's trial is certain, so that the transmitter need not be followed.

Nodes are chosen by S·u, which starts at T = S·z. One visit to every node takes at most 0.1 units of time.
Within that, a node that has not been visited keeps over 97% of T. One that has been keeps exp(−κ √n S_i) of
each u_i, and recovers at most a tenth of z_i. So a node that passes, and stays above both the others that
pass and all that are spent, is reached before any node is visited twice, and wins.
"""

import math

from artsim.core.arrays import Array
from artsim.core.choosing import UNDECIDED, Workspace, best_passing, passes
from artsim.core.kernel import kernel

_KEPT = 0.95  # that 97%, less a margin for the finite step
_RECOVERED = 0.1
_FEWEST_NODES = 32  # with fewer, a step is too long for that margin, and a trial is quick anyway
_WEAKEST = 0.05  # a T below this releases so little that the tolerance for ties could matter
_LONGEST = 2.0  # a ‖z‖ above this releases enough to deplete its own node


@kernel
def certain_winner(S: Array, z_lengths: Array, nodes: int, kappa: float, rho: float, space: Workspace) -> int:
    """The node at which the trial would end, or UNDECIDED. `z_lengths` has each node's ‖z‖."""
    T = space.T
    M = space.M
    J = best_passing(T, M, nodes, rho)
    if nodes < _FEWEST_NODES or J < 0 or T[J] < _WEAKEST:
        return UNDECIDED

    squares = 0.0
    for i in range(len(S)):
        kept = S[i] * math.exp(-kappa * math.sqrt(len(S)) * S[i])
        squares += kept * kept
    spent = math.sqrt(squares)  # times ‖z‖, it bounds what a visit leaves of S·u

    for j in range(nodes):
        rival = T[j] if passes(M[j], rho) else spent * z_lengths[j] + _RECOVERED * T[j]
        if z_lengths[j] > _LONGEST or (j != J and rival >= _KEPT * T[J]):
            return UNDECIDED
    return J
