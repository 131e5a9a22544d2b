"""Every cut of a tree, and its two matrices, worked out in advance so that no kernel is needed."""

from base64 import b64encode
from io import BytesIO

import numpy as np
lazy from matplotlib.image import imsave

from hcteach.analysis.silhouette import silhouettes
from hcteach.core.arithmetic import TOLERANCE, Floats, Integers
from hcteach.data.dataset import Dataset
from hcteach.data.hierarchy import Hierarchy, UndefinedError
from hcteach.steps import Heading, Table
from hcteach.views.document import MarkedTable
from hcteach.views.layout import cut_height
from hcteach.widgets import drawing
from hcteach.widgets.base import Scene

_EVERY_CUT_UP_TO = 200
_CUTS_OF_LARGER_DATA = 50
_LARGEST_TABLE = 10
_PIXELS = 240
_BELOW_ALL = -1e308  # JSON has no infinity


def most_clusters(tree: Hierarchy) -> int:
    """The largest k that is worked out."""
    limit = len(tree) if len(tree) <= _EVERY_CUT_UP_TO else _CUTS_OF_LARGER_DATA
    return min(limit, len(tree) - tree.unsplit)


def cuts(data: Dataset, tree: Hierarchy) -> Scene:
    """The partitions, and where to find the one for a k or for a height.

    The first ``most`` partitions are those for k = 1, 2, 3... Each of ``levels``, from the top
    down, is the least ``direction * height`` that gives a partition, and that partition's place.
    """
    most, scale = most_clusters(tree), tree.scale
    places = {tuple(tree.cut(k).tolist()): k - 1 for k in range(1, most + 1)}
    direction = -1 if scale.is_similarity else 1
    levels = []
    for level in [*np.unique(direction * tree.heights)[::-1].tolist(), _BELOW_ALL]:
        numbers = tree.cut(height=direction * level)
        if numbers.max() >= most:
            break
        least = level - TOLERANCE * max(abs(level), abs(scale.floor))
        levels.append((least, places.setdefault(tuple(numbers.tolist()), len(places))))
    return {
        "most": most,
        "partitions": described(data, [np.array(numbers) for numbers in places]),
        "lines": [cut_height(tree, k) for k in range(1, most + 1)],
        "direction": direction,
        "levels": levels,
    }


def described(data: Dataset, partitions: list[Integers]) -> list[Scene]:
    """Each partition with its clusters' sizes, and its silhouette as a whole and by cluster."""
    scenes: list[Scene] = [
        {"groups": numbers.tolist(), "sizes": np.bincount(numbers).tolist(), "silhouette": None}
        for numbers in partitions
    ]
    defined = [scene for scene in scenes if 1 < len(scene["sizes"]) < len(data)]
    if not defined:
        return scenes
    scores = silhouettes(data, [scene["groups"] for scene in defined])
    for scene, by_object in zip(defined, scores, strict=True):
        by_cluster = np.bincount(scene["groups"], by_object) / scene["sizes"]
        scene["silhouette"] = f"{by_object.mean():z.3f}"
        scene["silhouettes"] = [f"{score:z.2f}" for score in by_cluster]
    return scenes


def correlation(data: Dataset, tree: Hierarchy) -> str:
    """The cophenetic correlation, as it is written."""
    try:
        return f"{tree.cophenetic_correlation(data):z.3f}"
    except UndefinedError:
        return "undefined"


def matrices(data: Dataset, tree: Hierarchy) -> list[Scene]:
    """The given and the cophenetic matrix: tables if they are small, else shaded pictures."""
    given = f"Given matrix {'S' if data.scale.is_similarity else 'D'}: {data.scale.name}"
    pair = [
        (given, data.proximities(), data.scale),
        ("Cophenetic matrix", tree.cophenetic(), tree.scale),
    ]
    if len(data) <= _LARGEST_TABLE:
        return [{"title": title, "table": _table(title, data, matrix)} for title, matrix, _ in pair]
    sample = tree.leaf_order[
        np.linspace(0, len(tree) - 1, min(len(tree), _PIXELS)).round().astype(int)
    ]
    return [
        {"title": title, "image": _shaded(scale.as_distance(matrix[np.ix_(sample, sample)]))}
        for title, matrix, scale in pair
    ]


def _table(title: str, data: Dataset, matrix: Floats) -> Scene:
    headings = tuple(Heading.of(data, (index,)) for index in range(len(data)))
    cells = np.vectorize(drawing.brief, otypes=[object])(matrix)
    return drawing.table(MarkedTable(Table(title, headings, headings, cells, triangular=True)))


def _shaded(distances: Floats) -> str:
    image = BytesIO()
    imsave(image, distances, cmap="Blues_r", format="png")
    return f"data:image/png;base64,{b64encode(image.getvalue()).decode()}"
