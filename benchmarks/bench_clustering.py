"""`hc.cluster` beside the fastest other implementation, with every answer checked against its.

Our times include the validation of the raw array, and exclude compilation, which has its own rows.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import BisectingKMeans
from sklearn.datasets import load_digits, make_blobs
from threadpoolctl import threadpool_limits

import hcteach as hc
from benchmarks.harness import SEED, Row, fastest

LINKAGES = ("complete", "average", "weighted", "ward", "single", "centroid", "median")
ON_POINTS = ("ward", "centroid", "median", "single")
_WITH_FASTCLUSTER = find_spec("fastcluster") is not None
_RANDOM = np.random.default_rng(SEED)

_IN_R = """
X <- as.matrix(read.csv(commandArgs(TRUE), header = FALSE)); D <- dist(X); library(cluster)
seconds <- system.time(tree <- diana(D, keep.diss = FALSE))[["elapsed"]]
cat(seconds, sprintf("%.17g", sort(tree$height)))
"""
_FIRST_CALL = """
import time, numpy
X = numpy.random.default_rng({seed}).normal(size=({count}, 4))
start = time.perf_counter()
{call}
print(time.perf_counter() - start)
"""
_MILLION = """
import time, tracemalloc, numpy, hcteach as hc
X = numpy.random.default_rng({seed}).normal(size=(1_000_000, 2))
hc.cluster(X[:2000], "ward")
for count in (100_000, 1_000_000):
    start = time.perf_counter()
    tree = hc.cluster(X[:count], "ward")
    print(time.perf_counter() - start)
print((tree.heights**2).sum() / 2 / ((X - X.mean(axis=0)) ** 2).sum())
tracemalloc.start()
hc.cluster(X, "ward")
print(tracemalloc.get_traced_memory()[1])
"""


def measure() -> Iterator[Row]:
    """The small sizes come first, while no kernel is loaded."""
    yield from _small("")
    yield from _matrices()
    yield from _points()
    yield from _spanning_trees()
    yield from _diana()
    yield from _bisecting()
    yield from _digits()
    yield from _small(", kernels loaded")
    yield from _first_calls()


def _normal(count: int, features: int) -> Any:
    return _RANDOM.normal(size=(count, features))


def _warmed_up(run: Callable[[Any], hc.Hierarchy], given: Any, repeats: int) -> tuple[float, Any]:
    """The first of two or more runs may compile, and is then not the fastest."""
    return fastest(partial(run, given), max(2, repeats))


def _from_matrix(method: str, matrix: Any) -> hc.Hierarchy:
    return hc.cluster(hc.Dataset.from_distances(matrix), method)


def _peers(given: Any, method: str, is_matrix: bool) -> dict[str, Callable[[], Any]]:
    """SciPy has no algorithm in linear memory, so it is left out where that would take minutes."""

    def condensed() -> Any:
        return squareform(given) if is_matrix and given.ndim == 2 else given

    peers = {}
    if is_matrix or len(given) <= 2000 or (len(given) <= 10_000 and not _WITH_FASTCLUSTER):
        peers["SciPy"] = lambda: linkage(condensed(), method)
    if _WITH_FASTCLUSTER:
        fastcluster = import_module("fastcluster")
        if is_matrix or len(given) <= 10_000:
            peers["fastcluster"] = lambda: fastcluster.linkage(condensed(), method)
        if not is_matrix and method in ON_POINTS:
            peers["fastcluster (vector)"] = lambda: fastcluster.linkage_vector(given, method)
    return peers


def _linkage_row(
    work: str, given: Any, method: str, is_matrix: bool, target: str = "", repeats: int = 3
) -> Row:
    run = partial(_from_matrix, method) if is_matrix else partial(hc.cluster, method=method)
    seconds, tree = _warmed_up(run, given, repeats)
    work, note = f"{method}, {work}", "" if _WITH_FASTCLUSTER else "fastcluster is not installed"
    peers = _peers(given, method, is_matrix)
    if not peers:
        return Row(work, seconds, target=target, note=note)
    timed = {}
    for name, peer in peers.items():  # the runs that take many seconds are made once
        is_slow = given.size > 10**7 if name == "SciPy" else len(given) > 10_000 and not is_matrix
        timed[name] = fastest(peer, 1 if is_slow and _WITH_FASTCLUSTER else repeats)
    name = min(timed, key=lambda name: timed[name][0])
    peer_seconds, expected = timed[name]
    note = "; ".join(filter(None, [_compared(tree, expected, given, is_matrix), note]))
    return Row(work, seconds, name, peer_seconds, target, note)


def _compared(tree: hc.Hierarchy, expected: Any, given: Any, is_matrix: bool) -> str:
    if np.allclose(tree.to_scipy(), expected, rtol=1e-9, atol=0):
        return "same tree"
    if is_matrix or not np.array_equal(given, np.rint(given)):
        raise AssertionError(f"{tree} differs from the peer's tree.")
    gap = abs(tree.heights.sum() / expected[:, 2].sum() - 1)
    assert gap < 0.01, f"{tree} differs from the peer's tree by more than ties can explain."
    return f"ties go otherwise; the sums of the heights differ by {gap:.4%}"


def _small(state: str) -> Iterator[Row]:
    for count in (10, 100, 1000):
        points = _normal(count, 4)
        for method in ("average", "ward", "single"):
            yield _linkage_row(f"{count:,} × 4 points{state}", points, method, False, repeats=20)


def _matrices() -> Iterator[Row]:
    matrix = pdist(_normal(10_000, 10))
    for method in LINKAGES:
        yield _linkage_row("10,000-object matrix", matrix, method, True, "2x")
    yield _linkage_row("10,000-object square matrix", squareform(matrix), "average", True, "2x", 2)


def _points() -> Iterator[Row]:
    points = _normal(10_000, 32)
    for method in ("ward", "centroid", "median"):
        yield _linkage_row("10,000 × 32 points", points, method, False, "3x")
    yield _linkage_row("10,000 × 32 points", points, "average", False, "2x", 2)
    yield _linkage_row("50,000 × 2 points", _normal(50_000, 2), "ward", False, "20x")
    tenth, seconds, share, peak = _python(_MILLION.format(seed=SEED))
    assert abs(share - 1) < 1e-9, "Ward's rises in J do not add up to the total SSE."
    growth = f"{seconds / tenth:.1f} times the time for 100,000 (N log N: 12)"
    note = f"{peak / 1e6:.0f} MB of arrays; {growth}; the rises add up to the SSE"
    yield Row("ward, 1,000,000 × 2 points", seconds, target="under 1 GB, N log N", note=note)


def _spanning_trees() -> Iterator[Row]:
    for count, features, target in ((10_000, 32, "2x"), (1_000_000, 2, "1x")):
        points, work = _normal(count, features), f"single, {count:,} × {features} points"
        seconds, tree = _warmed_up(partial(hc.cluster, method="single"), points, 3)
        if find_spec("quitefastmst") is None:
            yield Row(work, seconds, target=target, note="quitefastmst is not installed")
            continue
        peer, (lengths, _) = fastest(partial(import_module("quitefastmst").mst_euclid, points))
        np.testing.assert_allclose(tree.heights, lengths, rtol=1e-9)
        yield Row(work, seconds, "quitefastmst", peer, target, "same lengths; its edges only")


def _diana() -> Iterator[Row]:
    points, work = _normal(2000, 8), "diana, 2,000-object matrix"
    seconds, tree = _warmed_up(partial(_from_matrix, "diana"), pdist(points), 3)
    if (rscript := shutil.which("Rscript")) is None:
        yield Row(work, seconds, target="30x", note="Rscript is not on the PATH")
        return
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(table := Path(folder, "points.csv"), points, delimiter=",")
        (script := Path(folder, "diana.R")).write_text(_IN_R, encoding="utf-8")
        peer, *heights = _numbers([rscript, str(script), str(table)])
    np.testing.assert_allclose(tree.heights, heights, rtol=1e-9)
    yield Row(work, seconds, "R's diana", peer, "30x", "same heights")


def _bisecting() -> Iterator[Row]:
    blobs = make_blobs(100_000, 16, centers=40, cluster_std=3, random_state=SEED)[0]
    cases = (("", _normal(2000, 8), 2000), ("", _normal(100_000, 16), 64), (" in blobs", blobs, 64))
    for kind, points, k in cases:
        run = partial(hc.cluster, method="bisecting", k=k, trials=5)
        seconds, tree = _warmed_up(run, points, 2)
        model = BisectingKMeans(k, n_init=5, random_state=SEED)
        with threadpool_limits(_best_threads(points)):
            peer, _ = fastest(partial(model.fit, points), 2)
        if k == len(points):  # every SSE is 0 at the bottom, so compare higher up
            with threadpool_limits(1):
                model = BisectingKMeans(64, n_init=5, random_state=SEED).fit(points)
        ratio = _sse(points, tree.cut(k=64)) / _sse(points, model.labels_)
        work = f"bisecting, {len(points):,} × {points.shape[1]}{kind} to k = {k:,}, 5 trials"
        note = f"SSE at k = 64 is {ratio:.4f} of its"
        yield Row(work, seconds, "scikit-learn", peer, "2x, SSE no worse", note)


def _best_threads(points: Any) -> int | None:
    """One or all, whichever suits scikit-learn: on a busy machine its threads hold it up."""

    def seconds(threads: int | None) -> float:
        with threadpool_limits(threads):
            return fastest(partial(BisectingKMeans(4, random_state=SEED).fit, points), 2)[0]

    return min((1, None), key=seconds)


def _sse(points: Any, numbers: Any) -> float:
    groups = (points[numbers == number] for number in np.unique(numbers))
    return sum(group.var(axis=0).sum() * len(group) for group in groups)


def _digits() -> Iterator[Row]:
    points = load_digits().data
    for method in ("single", "complete", "average", "centroid", "ward"):
        yield _linkage_row("digits (1,797 × 64)", points, method, False, repeats=5)


def _first_calls() -> Iterator[Row]:
    peer = "fastcluster" if _WITH_FASTCLUSTER else "scipy.cluster.hierarchy"
    ours = 'import hcteach; hcteach.cluster(X, "ward")'
    theirs = f'import {peer}; {peer}.linkage(X, "ward")'
    for count in (10, 100, 1000, 10_000):
        codes = (_FIRST_CALL.format(seed=SEED, count=count, call=call) for call in (ours, theirs))
        seconds, peer_seconds = (min(_python(code)[0] for _ in range(2)) for code in codes)
        work = f"ward, {count:,} × 4 points, import and first call in a new process"
        yield Row(work, seconds, peer, peer_seconds)
    with tempfile.TemporaryDirectory() as empty:
        start = time.perf_counter()
        _python(_FIRST_CALL.format(seed=SEED, count=10_000, call=ours), NUMBA_CACHE_DIR=empty)
        seconds = time.perf_counter() - start
    yield Row("ward, 10,000 × 4 points, first process after installing", seconds, note="compiles")


def _python(code: str, **environment: str) -> list[float]:
    return _numbers([sys.executable, "-c", code], **environment)


def _numbers(command: list[str], **environment: str) -> list[float]:
    output = subprocess.check_output(command, env=os.environ | environment, text=True)
    return [float(word) for word in output.split()]
