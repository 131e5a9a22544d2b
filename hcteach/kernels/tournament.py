"""A priority queue as a knockout tournament: each node holds the lesser of its two children.

Node 1 is the final, the children of node i are 2i and 2i + 1, and the players are the second half.
"""

import numpy as np

from hcteach.core.arithmetic import Floats
from hcteach.kernels.compiling import helper


def tournament(scores: Floats) -> Floats:
    """The tournament of these scores."""
    players = 1 << (len(scores) - 1).bit_length()
    nodes = np.full(2 * players, np.inf)
    nodes[players : players + len(scores)] = scores
    while players := players // 2:
        below = nodes[2 * players : 4 * players]
        nodes[players : 2 * players] = np.minimum(below[::2], below[1::2])
    return nodes


@helper
def set_score(nodes: Floats, player: int, score: float) -> None:
    """Change one score, and replay the matches above it until a result stands."""
    node = len(nodes) // 2 + player
    while node > 0 and nodes[node] != score:
        nodes[node] = score
        score = min(score, nodes[node ^ 1])
        node >>= 1


@helper
def first_within(nodes: Floats, limit: float) -> int:
    """The first player whose score is at most ``limit``. The best score is ``nodes[1]``."""
    node, players = 1, len(nodes) // 2
    while node < players:
        node = 2 * node + int(nodes[2 * node] > limit)
    return node - players
