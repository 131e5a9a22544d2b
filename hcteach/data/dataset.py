"""The objects to cluster, checked once."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from hcteach.core.arithmetic import Floats, Numbers, as_exact, exact_array, whole_number
from hcteach.core.plurals import counted
from hcteach.data import cells, columns, matrices, scaling
from hcteach.data.points import checked_metric, exact_pair_distances, pair_distances, read_table
from hcteach.data.scale import DISTANCE, SQUARED_DISTANCE, Scale

type Cluster = tuple[int, ...]
"""The positions of a cluster's objects in the data, from 0, in rising order."""

_MEMBERS_NAMED = 8


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Objects with coordinates, or with a proximity for each pair.

    Make one with `from_points`, `from_distances` or `from_similarities`.

    Attributes
    ----------
    scale
        What the proximities measure.
    points, features, metric
        The coordinates, a name for each column and SciPy's name for the distance.
        ``points`` is None when only a matrix was given.
    pairs
        The matrix that was given, as SciPy's condensed vector. None for points.
    title, credit, classes
        For bundled data: what it is, where it is from, and each object's known group.
    exact
        Whether methods work in fractions where the numbers allow.
    label_column, left_out
        For a file or a DataFrame: the column that gave the labels, and the columns not used.
    scaling
        How `scaled` changed the features, if it did.
    notes
        All that the user was told about reading and scaling, in sentences.
    """

    scale: Scale
    points: Floats | None = None
    features: tuple[str, ...] = ()
    metric: str = ""
    pairs: Floats | None = None
    given_labels: tuple[str, ...] | None = None
    title: str = ""
    credit: str = ""
    classes: tuple[str, ...] | None = None
    exact: bool = True
    label_column: str | None = None
    left_out: tuple[str, ...] = ()
    scaling: str = ""
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for array in (self.points, self.pairs):
            if array is not None:
                array.flags.writeable = False

    @classmethod
    def from_points(
        cls,
        X: Any,
        labels: Iterable[object] | None = None,
        metric: str = "euclidean",
        *,
        allow_square: bool = False,
    ) -> Dataset:
        """Objects given by their coordinates.

        Parameters
        ----------
        X
            An array, list or DataFrame with a row per object. A 1-D list is points on a line.
            A DataFrame's columns of text or of identifiers are not features, and a note says so.
        labels
            A name per object. By default a DataFrame's index or column of names, or 1, 2, 3...
        metric
            Any name that `scipy.spatial.distance.pdist` knows.
        allow_square
            Take ``X`` as points although it looks like a distance matrix.

        Examples
        --------
        >>> Dataset.from_points([[0, 0], [3, 4]]).distances().tolist()
        [[0.0, 5.0], [5.0, 0.0]]
        """
        if cells.is_frame(X) and hasattr(X, "iloc") and X.size:
            return cls._from_frame(X, labels, metric, allow_square)
        return cls._from_numbers(X, labels, metric, allow_square)

    @classmethod
    def _from_numbers(cls, X: Any, labels: Any, metric: str, allow_square: bool) -> Dataset:
        table = read_table(X, labels, allow_square)
        metric = checked_metric(metric)
        scale = {"euclidean": DISTANCE, "sqeuclidean": SQUARED_DISTANCE}.get(metric)
        scale = scale or Scale(f"{metric} distance")
        return cls(scale, table.values, table.features, metric, given_labels=table.labels)

    @classmethod
    def _from_frame(cls, frame: Any, labels: Any, metric: str, allow_square: bool) -> Dataset:
        is_unlabelled = labels is None and frame.index.dtype.kind in "iu" and not frame.index.name
        roles = columns.frame_roles(frame, find_label=is_unlabelled)
        if not roles.features:
            raise ValueError(f"The DataFrame has no numbers to cluster. {roles.notes()[-1]}")
        if roles.label:
            labels = columns.distinct_labels(roles.label.texts, range(1, len(frame) + 1))
        numbers = frame.iloc[:, [column.position for column in roles.features]]
        data = cls._from_numbers(numbers, labels, metric, allow_square)
        if len(roles.features) < frame.shape[1]:
            data = replace(data, **roles.fields(), notes=tuple(roles.notes()))
            columns.tell(data.notes)
        return data

    @classmethod
    def from_distances(
        cls, D: Any, labels: Iterable[object] | None = None, squared: bool = False
    ) -> Dataset:
        """Objects given by the distance between each pair.

        Parameters
        ----------
        D
            A square matrix, one triangle of it (the other zero, blank or left out), or SciPy's
            condensed vector. A DataFrame's columns are matched to its rows by label.
        labels
            A name per object.
        squared
            The numbers are squared distances already. Centroid, median and Ward then run on them
            as they stand, which is how the lecture works by hand.

        Examples
        --------
        >>> Dataset.from_distances([[2], [7, 5]], labels="abc")
        <Dataset: 3 objects, given by distance>
        """
        given = matrices.read_pairs(D, labels, similarities=False)
        scale = SQUARED_DISTANCE if squared else DISTANCE
        return cls(scale, pairs=given.condensed, given_labels=given.labels)

    @classmethod
    def from_similarities(cls, S: Any, labels: Iterable[object] | None = None) -> Dataset:
        """Objects given by how alike each pair is, in any layout that `from_distances` takes."""
        given = matrices.read_pairs(S, labels, similarities=True)
        scale = Scale("similarity", is_similarity=True, floor=given.diagonal)
        return cls(scale, pairs=given.condensed, given_labels=given.labels)

    def __len__(self) -> int:
        return len(self.points) if self.pairs is None else matrices.object_count(self.pairs)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        given = f"given by {self.scale.name}"
        if self.points is not None:
            given = f"{counted(len(self.features), 'feature')}, {self.metric} metric"
        title = f" {self.title!r}" if self.title else ""
        return f"<Dataset{title}: {counted(len(self), 'object')}, {given}>"

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The name of each object."""
        return self.given_labels or cells.numbered(len(self))

    def name(self, cluster: Cluster) -> str:
        """A cluster as written on the board, shortened if it is large.

        >>> Dataset.from_points([0, 1, 5], labels="ABC").name((0, 2))
        '{A,C}'
        """
        if len(cluster) > _MEMBERS_NAMED:
            return f"{{{self.labels[cluster[0]]} and {len(cluster) - 1} more}}"
        names = [self.labels[member] for member in cluster]
        separator = "," if all(len(name) <= 3 for name in names) else ", "
        return names[0] if len(names) == 1 else f"{{{separator.join(names)}}}"

    def condensed(self) -> Floats:
        """The proximity of each pair in `scale`, in SciPy's condensed order."""
        return self.pairs if self.points is None else pair_distances(self.points, self.metric)  # type: ignore[return-value]

    def proximities(self) -> Floats:
        """The square matrix in `scale`: distances, squared distances or similarities."""
        return matrices.to_square(self.condensed(), self.scale.floor)

    def distances(self) -> Floats:
        """The square matrix of distances, in input order.

        Squared distances stay as given. A similarity s becomes 1 - s, or the diagonal's value
        minus s where that is not 1.
        """
        return np.asarray(self.scale.as_distance(self.proximities()))

    def working_matrix(self, squared: bool = False) -> Numbers:
        """The matrix that a method starts from: fractions where the input allows, else floats.

        With ``squared``, plain distances are squared first.
        """
        must_square = squared and not self.scale.is_squared
        if self.points is None:
            values = exact_array(self.condensed()) if self.exact else self.condensed()
            values = values * values if must_square else values
        else:
            if must_square:
                self.euclidean_points("Squaring the distances")
            metric = "sqeuclidean" if must_square else self.metric
            exact = exact_pair_distances(self.points, metric) if self.exact else None
            values = pair_distances(self.points, metric) if exact is None else exact
        floor = Fraction(as_exact(self.scale.floor)) if values.dtype == object else self.scale.floor
        return matrices.to_square(values, floor)

    def euclidean_points(self, needed_by: str) -> Floats:
        """The coordinates, or a ValueError that says why ``needed_by`` cannot run without."""
        if self.points is None:
            raise ValueError(
                f"{needed_by} computes cluster centres, so it needs coordinates, and this data is "
                "only a matrix. Use Dataset.from_points, or a method such as average or diana."
            )
        if self.metric not in ("euclidean", "sqeuclidean"):
            raise ValueError(
                f"{needed_by} rests on cluster means, which fit Euclidean distance only, and this "
                f"data uses the {self.metric} metric. Use metric='euclidean', or a method such as "
                "average or complete."
            )
        return self.points

    def working_points(self, needed_by: str) -> Numbers:
        """`euclidean_points` as fractions where the input allows."""
        points = self.euclidean_points(needed_by)
        return exact_array(points) if self.exact else points

    def as_squared(self) -> Dataset:
        """The same numbers, read as squared distances, as the lecture reads its matrices."""
        if self.pairs is None or self.scale.is_similarity:
            raise ValueError("Only a matrix of distances can be read as squared distances.")
        return replace(self, scale=SQUARED_DISTANCE)

    def scaled(self, how: str = "zscore", *, quiet: bool = False) -> Dataset:
        """The same objects with every feature on one scale, so that units no longer matter.

        Parameters
        ----------
        how
            ``"zscore"`` gives each feature mean 0 and standard deviation 1 (dividing by n, as
            SciPy and scikit-learn do). ``"range"`` makes it run from 0 to 1.
        quiet
            Do not print that a feature is constant. It becomes 0, and is still in `notes`.

        Examples
        --------
        >>> Dataset.from_points([[1, 100], [2, 500], [5, 300]]).scaled("range").points.tolist()
        [[0.0, 0.0], [0.25, 1.0], [1.0, 0.5]]
        """
        if self.points is None:
            raise ValueError("Scaling changes features, and this data is only a matrix.")
        points, name, constant = scaling.scale(self.points, how)
        names = columns.listed(self.features[column] for column in constant)
        notes = (f"Constant, and so of no effect on the distances: {names}.",) * bool(constant)
        if not quiet:
            columns.tell(notes)
        return replace(
            self, points=points, scaling=name, notes=(*self.notes, *notes, f"Scaled by {name}.")
        )

    def subset(self, objects: Any) -> Dataset:
        """Some of the objects, by position or by a mask. They keep their labels and classes.

        >>> Dataset.from_points([0, 1, 5]).subset([2, 0]).labels
        ('3', '1')
        """
        try:
            kept = np.arange(len(self))[np.asarray(objects)]
        except IndexError:
            raise ValueError(
                f"Give one or more positions from 0 to {len(self) - 1}, or True or False for each "
                "object."
            ) from None
        if not kept.size:
            raise ValueError("No object is chosen. Keep at least one.")
        part = replace(
            self,
            given_labels=cells.checked_labels((self.labels[i] for i in kept), len(kept)),
            classes=self.classes and tuple(self.classes[i] for i in kept),
        )
        if self.points is not None:
            return replace(part, points=self.points[kept])
        rows = [self.pairs_between(kept[i], kept[i + 1 :]) for i in range(len(kept))]
        return replace(part, pairs=np.concatenate(rows))

    def sample(self, size: int, seed: int = 0) -> Dataset:
        """A random `subset`, in input order."""
        size = whole_number(size, "size", 1, len(self))
        return self.subset(np.sort(np.random.default_rng(seed).choice(len(self), size, False)))

    def pairs_between(self, first: Any, second: Any) -> Floats:
        """The entries of a given matrix for objects at these positions, which may broadcast."""
        assert self.pairs is not None
        low, high = np.minimum(first, second), np.maximum(first, second)
        entries = self.pairs.take(low * (2 * len(self) - low - 3) // 2 + high - 1, mode="clip")
        return np.where(low == high, self.scale.floor, entries)

    def in_floats(self) -> Dataset:
        """The same data, for runs that need speed and not fractions."""
        return replace(self, exact=False) if self.exact else self

    def is_euclidean(self) -> bool:
        """Whether some points in space have exactly these distances (or squared distances)."""
        if self.metric in ("euclidean", "sqeuclidean"):
            return True
        spectrum = np.linalg.eigvalsh(self.inner_products())
        return bool(spectrum[0] >= -1e-9 * spectrum[-1])

    def inner_products(self) -> Floats:
        """The inner products that centred points with these distances would have."""
        squares = self.distances() if self.scale.is_squared else self.distances() ** 2
        means = squares.mean(axis=0)
        return np.asarray((means[:, None] + means - means.mean() - squares) / 2)
