import subprocess
import sys

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

import hcteach as hc
from hcteach.analysis.silhouette import silhouettes


@pytest.mark.parametrize("count", [12, 700])
@pytest.mark.parametrize("metric", ["euclidean", "cityblock", "cosine", "seuclidean"])
def test_every_object_scores_as_in_scikit_learn(count, metric):
    random = np.random.default_rng(count)
    data = hc.Dataset.from_points(random.normal(size=(count, 3)), metric=metric)
    partitions = [random.integers(k, size=count) for k in (2, 3, 9)]
    expected = [silhouette_samples(data.distances(), p, metric="precomputed") for p in partitions]
    assert silhouettes(data, partitions) == pytest.approx(np.array(expected))
    matrix = hc.Dataset.from_distances(data.condensed())
    assert silhouettes(matrix, partitions) == pytest.approx(np.array(expected))


def test_similarities_count_from_the_diagonal():
    data = hc.Dataset.from_similarities([[1, 0.9, 0.2], [0.9, 1, 0.6], [0.2, 0.6, 1]])
    assert hc.silhouette(data, ["x", "x", "y"]) == pytest.approx((7 / 8 + 3 / 4 + 0) / 3)


def test_identical_points_score_zero():
    assert hc.silhouette([1, 1, 1, 1], [0, 0, 1, 1]) == 0


@pytest.mark.parametrize("clusters", [[0, 0, 0], [0, 1, 2]])
def test_one_cluster_or_only_singletons_is_undefined(clusters):
    with pytest.raises(hc.UndefinedError):
        hc.silhouette([0, 1, 5], clusters)


def test_too_many_objects_are_refused():
    with pytest.raises(ValueError, match="limit is 100,000"):
        hc.silhouette(np.arange(100_001), np.arange(100_001) % 2)


def test_a_small_input_loads_no_heavy_library():
    script = "import sys, hcteach as hc; hc.silhouette([0, 1, 5], [0, 0, 1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"scipy", "sklearn", "numba", "pandas"} & set(loaded)
