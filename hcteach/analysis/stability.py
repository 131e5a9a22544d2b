"""Whether clusters come back when some of the objects are left out."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from hcteach.analysis.agreement import adjusted_rand
from hcteach.core.arithmetic import Floats, Integers, whole_number
from hcteach.data.catalogue import as_dataset
from hcteach.kernels.progress import Progress
from hcteach.methods.cluster import cluster
from hcteach.steps import Method, find_method


@dataclass(frozen=True, eq=False, repr=False)
class Stability:
    """The result of `stability`. Clusters are numbered as in the cut of the whole data.

    Attributes
    ----------
    sizes
        The number of objects in each cluster.
    jaccard
        For each cluster, its mean overlap with the most similar cluster of a resample: the objects
        in both, over the objects in either. NaN if no resample held any of its objects.
    scores
        For each resample, the adjusted Rand index of its cut and that of the whole data.
    """

    method: str
    sizes: Integers
    jaccard: Floats
    scores: Floats

    @property
    def adjusted_rand(self) -> float:
        """The mean of `scores`: 1 if every resample gave the same clusters."""
        return float(self.scores.mean())

    def __repr__(self) -> str:
        rows = enumerate(zip(self.sizes, self.jaccard, strict=True))
        return "\n".join(
            [
                f"{self.method} at k = {len(self.sizes)}, over {len(self.scores)} resamples: "
                f"adjusted Rand index {self.adjusted_rand:.2f}",
                "cluster  objects  Jaccard",
                *(f"{number:7}  {size:7}  {overlap:7.2f}" for number, (size, overlap) in rows),
            ]
        )


def stability(
    data: Any,
    method: str | Method,
    k: int,
    *,
    resamples: int = 50,
    share: float = 0.8,
    seed: int = 0,
) -> Stability:
    """Cluster random parts of the data, and compare each cut with that of the whole.

    The Jaccard measure for each cluster is Hennig's (2007). A stable cluster need not be a real
    one: an outlier is split off every time.

    Parameters
    ----------
    resamples, share
        How many parts to draw, and the share of the objects in each, without replacement.

    Examples
    --------
    >>> stability([0, 1, 2, 3, 4, 50, 51, 52, 53, 54], "ward", k=2)
    Ward at k = 2, over 50 resamples: adjusted Rand index 1.00
    cluster  objects  Jaccard
          0        5     1.00
          1        5     1.00
    """
    data, chosen = as_dataset(data), find_method(method)
    resamples = whole_number(resamples, "resamples", 1)
    if not 0 < share < 1:
        raise ValueError(f"share must lie between 0 and 1, such as 0.8, not {share!r}.")
    size = min(round(share * len(data)), len(data) - 1)
    if size < 3:
        raise ValueError(f"A share of {share} of {len(data)} objects is too few to cluster.")
    k = whole_number(k, "k", 2, size - 1)
    whole = cluster(data, chosen).cut(k)

    random, scores = np.random.default_rng(seed), []
    overlaps, times_present = np.zeros(k), np.zeros(k)
    with Progress(f"Resampling {chosen.title}", len(data)) as report:
        for _ in range(resamples):
            kept = np.sort(random.choice(len(data), size, replace=False))
            before, after = whole[kept], cluster(data.subset(kept), chosen).cut(k)
            scores.append(adjusted_rand(before, after))
            overlaps += _best_overlaps(before, after, k)
            times_present += np.bincount(before, minlength=k) > 0
            report(len(scores) / resamples)
    jaccard = overlaps / np.where(times_present, times_present, np.nan)
    return Stability(chosen.title, np.bincount(whole), jaccard, np.array(scores))


def _best_overlaps(before: Integers, after: Integers, k: int) -> Floats:
    """For each cluster before, its largest Jaccard index with a cluster after."""
    pairs, in_both = np.unique(before * k + after, return_counts=True)
    old, new = np.divmod(pairs, k)
    in_either = np.bincount(before)[old] + np.bincount(after)[new] - in_both
    best = np.zeros(k)
    np.maximum.at(best, old, in_both / in_either)
    return best
