"""Mistakes that show in derivations, code and concept questions, and not in work by hand."""

from hcteach.exercises.mistakes import register_mistake

_MISTAKES = {
    "ready-made-solver": (
        "A ready-made solver called",
        "The exercise is to write the steps yourself. NumPy is allowed.",
    ),
    "nothing-returned": (
        "The result not returned",
        "Your function returns nothing. print only shows a value: hand it back with return.",
    ),
    "diagonal-included": (
        "The diagonal searched too",
        "Every object is at distance 0 from itself, so a search must leave it out.",
    ),
    "zero-as-missing": (
        "A distance of 0 taken for no distance",
        "Two different objects can be 0 apart. Skip the diagonal by its position, not its value.",
    ),
    "pairs-counted-twice": (
        "Pairs miscounted",
        "A pair is two different objects, and it is the same pair in either order.",
    ),
    "pairs-in-step": (
        "The two clusters walked in step",
        "Every object of one cluster is paired with every object of the other. Both zip and "
        "indexing by two lists pair only the first with the first, the second with the second.",
    ),
    "boundary-case": (
        "The case of equality put on the wrong side",
        "Read again what is to happen when the two numbers that are compared are equal.",
    ),
    "single-objects-lost": (
        "Single objects left out of a partition",
        "An object that has merged with nothing yet is a cluster of one.",
    ),
    "k-needed-first": (
        "The number of clusters thought to be needed first",
        "One tree holds a partition for every k, and the cut is chosen afterwards.",
    ),
    "steps-undone": (
        "Greedy steps thought to be revised",
        "Each step is the best one at the time and is never undone, so a cut need not be optimal.",
    ),
    "coordinates-needed": (
        "Coordinates thought to be needed",
        "The Lance-Williams update reads only the matrix and the sizes.",
    ),
    "gamma-dropped": (
        "The γ term dropped",
        "Half the sum is the mean. Half the gap moves it to the smaller or the larger value.",
    ),
    "gap-keeps-sign": (
        "The absolute value left out of the γ term",
        "γ multiplies the size of the gap between the two distances, whichever is the larger.",
    ),
    "wrong-alpha-bounds": (
        "γ bounded by the larger α",
        "Both αj + γ and αk + γ must stay at or above 0, so the smaller α sets the limit.",
    ),
    "depth-ignored": (
        "WPGMA's objects given equal weights",
        "Every merge halves the weight of all the objects below it.",
    ),
    "depth-miscounted": (
        "A WPGMA weight halved the wrong number of times",
        "A weight is halved once for each merge above the object, in each of the two clusters.",
    ),
    "ward-size-dropped": (
        "The third cluster's size left out of Ward's coefficients",
        "Ward's cost depends on the sizes of both clusters compared, so Ni enters every term.",
    ),
    "inversion-by-order": (
        "An inversion judged by the previous merge alone",
        "A merge is inverted when it lies below either of the two clusters that it joins.",
    ),
    "triangle-for-ultrametric": (
        "The triangle inequality used for the ultrametric one",
        "An ultrametric bounds a side by the larger of the other two, not by their sum.",
    ),
    "splits-counted-twice": (
        "Each split counted twice",
        "A split is the same with its two halves exchanged.",
    ),
    "empty-half": (
        "A split with an empty half counted",
        "Leaving all the objects on one side is no split.",
    ),
    "matrix-never-shrinks": (
        "The matrix taken to keep its size",
        "Every merge removes a row and a column, so later searches are shorter.",
    ),
    "level-miscounted": (
        "One step too many or too few counted",
        "Try the formula on the smallest case, where the steps can be counted by hand.",
    ),
    "one-trial-enough": (
        "One run of 2-means thought to find the best split",
        "2-means stops at a local minimum that depends on its start, so several runs are tried.",
    ),
    "path-for-edge": (
        "Path lengths compared in place of edges",
        "Prim takes the shortest edge out of the tree. Adding the path so far is Dijkstra's rule.",
    ),
    "seen-for-connected": (
        "An edge skipped because both ends have been seen",
        "Its ends may lie in two different trees, and then the edge closes no cycle.",
    ),
    "one-way-neighbours": (
        "Nearest neighbours taken to be mutual",
        "That b is nearest to a does not make a nearest to b.",
    ),
    "one-nearest-only": (
        "Only one of two equally near neighbours kept",
        "With ties, an object can have several nearest neighbours, and argmin finds only the "
        "first.",
    ),
    "chain-for-any-linkage": (
        "The nearest-neighbour chain thought valid for any linkage",
        "It needs reducibility: a merge must never bring a cluster nearer than both its parts "
        "were.",
    ),
    "growth-misjudged": (
        "The order of growth misjudged",
        "A cost of order N^b grows by the factor f^b when the objects grow by the factor f.",
    ),
    "weight-exponent": (
        "Ward_p's exponents mixed up",
        "The dispersion ratios have the power 1/(p - 1). In the cost, weights and gaps have p.",
    ),
    "weights-not-normalised": (
        "Ward_p's weights not scaled to sum to 1",
        "A cluster shares a total weight of 1 among the features.",
    ),
    "ward-p-as-ward": (
        "Ward_p at p = 2 taken for Ward",
        "Even at p = 2 each cluster weighs the features in its own way, which Ward never does.",
    ),
    "mean-counts-itself": (
        "An object counted among its own neighbours",
        "Its mean distance within its cluster is over the other members only.",
    ),
    "all-others-pooled": (
        "All the other clusters pooled",
        "The silhouette compares an object's own cluster with the nearest other cluster only.",
    ),
    "cluster-numbers-compared": (
        "Cluster numbers compared directly",
        "The numbers are arbitrary. Two partitions are compared by which objects are together.",
    ),
    "apart-pairs-ignored": (
        "Pairs that both partitions separate not counted",
        "Two partitions also agree on a pair when both keep it apart.",
    ),
    "units-ignored": (
        "Units thought not to matter",
        "A feature with a wide range dominates the distances unless the features are scaled.",
    ),
    "tree-as-evidence": (
        "A tree taken as evidence of clusters",
        "Every method returns a tree for any data, pure noise included.",
    ),
}


def register() -> None:
    """Add these mistakes to the registry."""
    for id, (name, explanation) in _MISTAKES.items():
        register_mistake(id, name, explanation)
