"""Reading files, the cluster command and the aids to choosing k, beside the usual tools."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score, silhouette_score

import hcteach as hc
from benchmarks.harness import SEED, Row, fastest

_PEER_SCRIPT = """
import sys, pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
table = pd.read_csv(sys.argv[1], index_col=0)
table["cluster"] = fcluster(linkage(table, "ward"), 3, "maxclust")
table["cluster"].to_csv(sys.stdout)
"""


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for count in (150, 10_000, 500_000):
            yield _reading(folder / "plain.csv", _table(count))
        yield _reading(folder / "commas.csv", _table(100_000), sep=";", decimal=",")
        gappy = _table(100_000)
        gappy.iloc[500::1000, 1] = np.nan
        yield _reading(folder / "gaps.csv", gappy)
        for count in (150, 20_000):
            yield _reading(folder / "table.xlsx", _table(count))
        yield _first_reading(folder / "plain.csv", 10_000)
        for count in (30, 1500):
            yield _matrix(folder / "matrix.csv", count)
        for count in (150, 3000, 20_000):
            yield _command(folder / "command.csv", count)
    for count in (30, 10_000):
        yield _silhouettes(count)


def _table(count: int) -> pd.DataFrame:
    random = np.random.default_rng(SEED)
    points = random.normal(size=(count, 4)) + 6 * random.integers(3, size=(count, 1))
    names = pd.Index([f"p{number}" for number in range(count)], name="name")
    return pd.DataFrame(points.round(4), names, list("abcd"))


def _reading(path: Path, table: pd.DataFrame, **dialect: str) -> Row:
    if path.suffix == ".xlsx":
        table.to_excel(path)
        read = partial(pd.read_excel, path, index_col=0, engine="calamine")
    else:
        table.to_csv(path, **dialect)
        read = partial(pd.read_csv, path, index_col=0, **dialect)
    ours, data = fastest(lambda: hc.read_points(path, drop_incomplete=True, quiet=True))
    theirs, expected = fastest(lambda: read().dropna().to_numpy())
    assert np.allclose(data.points, expected)
    work = f"read_points, {path.name}, {len(table):,} × 4"
    return Row(work, ours, "pandas", theirs, note="pandas is told the layout")


def _first_reading(path: Path, count: int) -> Row:
    def run(script: str) -> None:
        subprocess.run([sys.executable, "-c", script, path], check=True)

    _table(count).to_csv(path)
    ours, _ = fastest(
        lambda: run("import sys, hcteach; hcteach.read_points(sys.argv[1], quiet=True)")
    )
    theirs, _ = fastest(
        lambda: run("import sys, pandas; pandas.read_csv(sys.argv[1], index_col=0)")
    )
    return Row(f"read_points in a new process, {count:,} × 4", ours, "pandas", theirs)


def _matrix(path: Path, count: int) -> Row:
    table = _table(count)
    pd.DataFrame(squareform(pdist(table).round(4)), table.index, table.index).to_csv(path)
    ours, data = fastest(lambda: hc.read_distances(path, quiet=True))
    theirs, expected = fastest(lambda: squareform(pd.read_csv(path, index_col=0).to_numpy()))
    assert np.allclose(data.condensed(), expected)
    return Row(f"read_distances, {count:,} objects", ours, "pandas", theirs)


def _command(path: Path, count: int) -> Row:
    def clusters(*arguments: object) -> list[str]:
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, check=True, text=True)
        return [line.split(",")[1] for line in done.stdout.splitlines()[1:]]

    _table(count).to_csv(path)
    ours, found = fastest(lambda: clusters("-m", "hcteach", "cluster", path, "-m", "ward", "-k", 3))
    theirs, expected = fastest(
        lambda: clusters("-c", _PEER_SCRIPT, path), 3 if count < 10**4 else 1
    )
    assert adjusted_rand_score(found, expected) == 1
    return Row(f"hcteach cluster, Ward, {count:,} × 4", ours, "a pandas + SciPy script", theirs)


def _silhouettes(count: int) -> Row:
    points = _table(count).to_numpy()
    clusters = hc.cluster(points, "ward").cut(k=3)
    ours, score = fastest(lambda: hc.silhouette(points, clusters))
    theirs, expected = fastest(lambda: silhouette_score(points, clusters))
    assert np.isclose(score, expected)
    return Row(f"silhouette, {count:,} × 4", ours, "scikit-learn", theirs)
