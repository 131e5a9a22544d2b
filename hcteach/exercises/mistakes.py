"""The mistakes that feedback and the class report know by name."""

from dataclasses import dataclass

from hcteach.core.registry import Registry


@dataclass(frozen=True)
class Mistake:
    """A misconception: its id, a short name for reports, and what is true instead."""

    id: str
    name: str
    explanation: str


MISTAKES: Registry[Mistake] = Registry("mistake", __name__)


def register_mistake(id: str, name: str, explanation: str) -> Mistake:
    """Give a mistake a name, so that a `Result` can cite its id."""
    return MISTAKES.add(id, Mistake(id, name, explanation))


_BUILT_IN = {
    "wpgma-for-upgma": (
        "WPGMA computed for UPGMA",
        "UPGMA weighs each of the two rows by its cluster's size, so every object counts once.",
    ),
    "upgma-for-wpgma": (
        "UPGMA computed for WPGMA",
        "Despite its name, WPGMA gives each of the two rows one half, whatever the sizes.",
    ),
    "divided-by-size-sum": (
        "The average divided by Nj + Nk",
        "A mean divides by the number of its terms, and two clusters have a distance for each "
        "pair: the product of their sizes.",
    ),
    "total-for-average": (
        "A total in place of the average",
        "A total grows with the sizes of the clusters. Divide it by the number of pairs.",
    ),
    "average-centroid-confused": (
        "Average linkage confused with centroid linkage",
        "The mean of the distances is not the distance between the means.",
    ),
    "centroid-median-confused": (
        "UPGMC confused with WPGMC",
        "UPGMC's centre is the mean of all the objects. WPGMC's is midway between the two old "
        "centres, whatever the sizes.",
    ),
    "single-complete-confused": (
        "Single linkage confused with complete linkage",
        "Single linkage measures two clusters by their closest pair of objects, and complete "
        "linkage by their farthest.",
    ),
    "other-linkage": (
        "Another linkage's rule used",
        "The linkages share one loop and differ only in how they fill in the new row.",
    ),
    "median-of-distances": (
        "Median linkage thought to use medians",
        "No median is taken: the name comes from the median of a triangle, which ends at the "
        "midpoint of a side.",
    ),
    "not-squared": (
        "Plain distances where squared ones belong",
        "The formula is one of squared distances, and does not hold for plain ones.",
    ),
    "squared-twice": (
        "Distances squared twice",
        "Numbers that are squared distances already go into the recurrence as they stand.",
    ),
    "smallest-variance": (
        "Ward read as the smallest variance",
        "Ward makes the merge that raises the squared error least, so the error that the two "
        "clusters already had is subtracted.",
    ),
    "ward-scales": (
        "ΔJ, 2ΔJ and √(2ΔJ) mixed up",
        "ΔJ is the rise in the squared error, the recurrence gives 2ΔJ, and SciPy reports √(2ΔJ).",
    ),
    "total-for-rise": (
        "The total J given for its rise ΔJ",
        "A merge costs only what it adds to the squared error: J after it, less J before it.",
    ),
    "size-factor-dropped": (
        "Ward's size factor left out",
        "Larger clusters cost more to merge: the factor is the sizes' product over their sum.",
    ),
    "similarity-as-distance": (
        "Similarities treated as distances",
        "A larger similarity means closer, so the largest entry merges first.",
    ),
    "heights-halved": (
        "Heights halved",
        "Biologists draw each branch as half of the distance. Here a height is the whole of it.",
    ),
    "height-as-distance": (
        "A join height confused with the original distance",
        "A tree keeps one height for each merge, which all the pairs that first meet there share.",
    ),
    "adjacent-leaves": (
        "Adjacent leaves read as similar",
        "Any branch can be flipped, so only the height at which two leaves join says how alike "
        "they are.",
    ),
    "unique-under-ties": (
        "The tree taken to be unique under ties",
        "When options tie, each is right, and they can lead to different trees.",
    ),
    "inversion-as-bug": (
        "An inversion taken for a bug",
        "A new centre can be nearer to a third cluster than its two parts were to each other.",
    ),
    "monotone-thought-to-invert": (
        "Average or Ward thought able to invert",
        "Their coefficients meet Milligan's conditions, so their heights never fall.",
    ),
    "square-matrix-to-scipy": (
        "A square matrix passed to SciPy's linkage",
        "SciPy reads the rows of a square array as points. Distances go in as a condensed vector.",
    ),
    "test-as-proof": (
        "A test between found clusters taken as proof",
        "The clusters were chosen to differ, so such a test succeeds on pure noise too.",
    ),
    "milligan-as-necessary": (
        "Failing Milligan's test read as proof of an inversion",
        "His conditions are sufficient. Failing them means only that nothing is guaranteed.",
    ),
    "farthest-pair-merged": (
        "The farthest pair merged",
        "Every linkage merges the closest two clusters. A maximum appears only in how complete "
        "linkage measures them.",
    ),
    "beta-dropped": (
        "The β term dropped",
        "The update has a third term, β times the entry of the two clusters that merge.",
    ),
    "beta-sign": (
        "The sign of β flipped",
        "Where β is negative, as for centroid, median and Ward, the term is subtracted.",
    ),
    "stale-sizes": (
        "Stale cluster sizes",
        "After a merge the new cluster holds the objects of both parts, and later coefficients "
        "must use that size.",
    ),
    "weights-swapped": (
        "αj and αk swapped",
        "Each part is weighed by its own size, so the larger one counts for more.",
    ),
    "db-counts-itself": (
        "DIANA's DB counts the object itself",
        "DB is the mean distance to the other objects of B, so the divisor is one less than B's "
        "size.",
    ),
    "all-positive-move": (
        "Every positive object moved at once",
        "Only the object with the largest DB - DA moves. Then the whole table is worked again.",
    ),
    "db-not-updated": (
        "DIANA's DB not worked out again",
        "An object that has moved to the splinter group is no longer part of B.",
    ),
    "splinter-stops-early": (
        "The splinter group not grown",
        "Objects keep moving, one at a time, until no DB - DA is positive.",
    ),
    "difference-reversed": (
        "DA and DB swapped",
        "DA is to the splinter group and DB to the rest, so DB - DA is positive for an object "
        "that is nearer to the splinter group.",
    ),
    "height-not-diameter": (
        "A split's height not taken as the diameter",
        "DIANA draws a split at the largest distance within the cluster that is split.",
    ),
    "largest-cluster-split": (
        "The cluster with most objects split",
        "The next cluster to split is the most spread out, which need not have most objects.",
    ),
    "one-round-only": (
        "2-means stopped after one round",
        "Centres move to their means and objects are assigned again, until nothing changes.",
    ),
    "mean-for-sum": (
        "The SSE divided by the number of objects",
        "The squared distances to the centre are added up, and the sum is not divided.",
    ),
    "error-before-split": (
        "The SSE before a split given for the SSE after it",
        "The dendrogram draws a split at the SSE of the whole cluster, but a split is judged by "
        "the SSE that is left in its two halves.",
    ),
    "root-not-taken": (
        "A squared distance given for a plain one",
        "A diameter is a plain distance, though the SSE is made of squared ones.",
    ),
    "prim-newest-vertex": (
        "Prim extended only from the newest vertex",
        "The next edge may leave from any object that is already in the tree.",
    ),
    "kruskal-cycle": (
        "Kruskal closing a cycle",
        "An edge whose ends are already connected is skipped, however short it is.",
    ),
    "prim-not-updated": (
        "Prim's best edge not updated",
        "When an object joins the tree, its edges may be better than those known so far.",
    ),
    "prim-kruskal-confused": (
        "Prim confused with Kruskal",
        "Prim grows one tree from its start. Kruskal takes edges by length, wherever they are.",
    ),
    "cut-off-by-one": (
        "A cut one merge too high or too low",
        "Undoing the last k - 1 merges leaves k clusters, one for each line that the cut crosses.",
    ),
    "weight-power-dropped": (
        "Ward_p's weights not raised to the power p",
        "A weight rescales its feature, so it is raised to the power p along with the gap.",
    ),
    "weights-follow-spread": (
        "Ward_p's weights made to rise with the spread",
        "A feature on which the cluster's objects agree gets the larger weight.",
    ),
}


def register() -> None:
    """Add the syllabus's mistakes to the registry."""
    for id, (name, explanation) in _BUILT_IN.items():
        register_mistake(id, name, explanation)
