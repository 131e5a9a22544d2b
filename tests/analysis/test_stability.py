import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, linkage
from sklearn.metrics import adjusted_rand_score

import hcteach as hc

POINTS = np.random.default_rng(3).normal(size=(25, 2))


def test_the_measures_follow_their_definitions():
    def cut(objects):
        return cut_tree(linkage(POINTS[objects], "ward"), 3).ravel()

    whole, random, scores, overlaps = cut(range(25)), np.random.default_rng(7), [], []
    for _ in range(10):
        kept = np.sort(random.choice(25, 20, replace=False))
        before, after = ([set(kept[c == i]) for i in range(3)] for c in (whole[kept], cut(kept)))
        scores.append(adjusted_rand_score(whole[kept], cut(kept)))
        overlaps.append([max(len(a & b) / len(a | b) for b in after) for a in before])
    result = hc.stability(POINTS, "ward", 3, resamples=10, seed=7)
    assert result.scores == pytest.approx(scores)
    assert result.jaccard == pytest.approx(np.mean(overlaps, axis=0))
    assert result.adjusted_rand < 1


def test_a_matrix_is_as_stable_as_its_points():
    matrix = hc.Dataset.from_distances(hc.Dataset.from_points(POINTS).distances())
    first, second = (hc.stability(data, "average", 3, resamples=5) for data in (POINTS, matrix))
    assert first.scores.tolist() == second.scores.tolist()


def test_an_outlier_is_judged_only_when_it_is_drawn():
    assert hc.stability([0, 1, 2, 3, 4, 5, 99], "single", 2).jaccard[1] == 1


@pytest.mark.parametrize(
    "bad", [{"k": 1}, {"k": 20}, {"share": 80}, {"share": 0.01}, {"resamples": 0}]
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        hc.stability(POINTS, "ward", **{"k": 2, **bad})
