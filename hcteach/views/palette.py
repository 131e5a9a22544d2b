"""The colours and shapes of clusters, alike in every figure and widget."""

COLOURS = (
    # Okabe and Ito's colour-blind safe set, less yellow and black; then from Paul Tol's muted set.
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#D55E00",
    "#56B4E9",
    "#882255",
    "#999933",
    "#332288",
    "#44AA99",
    "#AA4499",
    "#117733",
)
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
"""matplotlib's names. Their number shares no factor with that of the colours."""

NEUTRAL = "#555555"
ALERT = "#D55E00"


def colour(cluster: int) -> str:
    """The colour of a cluster number; grey for -1, which is no cluster."""
    return NEUTRAL if cluster < 0 else COLOURS[cluster % len(COLOURS)]


def marker(cluster: int) -> str:
    """The shape of a cluster's points. With the colour, it tells 84 clusters apart."""
    return MARKERS[max(cluster, 0) % len(MARKERS)]
