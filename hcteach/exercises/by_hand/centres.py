"""Calculations with the centres of clusters: where they are, and what a merge or a split costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from statistics import median
from typing import ClassVar

from hcteach.core import formulas
from hcteach.core.arithmetic import Number, root, show
from hcteach.data.dataset import Cluster
from hcteach.exercises.answers import agrees
from hcteach.exercises.by_hand.sheet import Note, Place, Sheet
from hcteach.exercises.wording import ROUNDING, bracketed, given, point
from hcteach.methods.bisecting import diameter
from hcteach.methods.lloyd import squared_error
from hcteach.views.document import Block


@dataclass(eq=False, repr=False)
class Centres(Sheet):
    """The UPGMC and WPGMC centres as a cluster takes in one object after another."""

    slips: ClassVar = {
        "centroid-median-confused": "using each method's weights for the other",
        "weights-swapped": "giving the single object the larger weight",
        "median-of-distances": "taking the median of the coordinates",
    }

    def question(self) -> Iterator[Block | str]:
        a, b, c, d = self.data.labels
        yield f"{a} and {b} merge first. Then {c} joins them, and last of all {d}."
        yield from given(self.data)
        yield (
            f"Give the centre (x, y) of {{{a},{b},{c}}} and then of all four, by UPGMC and by "
            f"WPGMC. {ROUNDING}"
        )

    def hints(self) -> tuple[str, str, str]:
        first = self.data.working_points("A centre")[:2].sum(axis=0) / 2
        return (
            "A new centre lies on the line between the two old ones. The methods differ in where.",
            "UPGMC takes (Nj·cj + Nk·ck)/(Nj + Nk), and WPGMC takes (cj + ck)/2.",
            f"Both put the centre of {self.data.name((0, 1))} at {point(first)}. UPGMC moves a "
            f"third of the way from there to {self.data.labels[2]}, and WPGMC half of the way.",
        )

    def calculate(self, note: Note, mistake: str) -> None:
        points = self.data.working_points("A centre")
        rules = [formulas.centroid, formulas.median][
            :: -1 if mistake == "centroid-median-confused" else 1
        ]
        for method, rule in zip(("UPGMC", "WPGMC"), rules, strict=True):
            centre = (points[:2].sum(axis=0) / 2).tolist()
            for size in (2, 3):
                old, new = map(Fraction, rule(1, Fraction(size), Fraction(1))[:2])
                if mistake == "weights-swapped":
                    old, new = new, old
                members = "".join(self.data.labels[: size + 1])
                for v, axis in enumerate("xy"):
                    value = old * centre[v] + new * points[size, v]
                    if mistake == "median-of-distances" and method == "WPGMC":
                        value = median(points[: size + 1, v])
                    how = f"{old} · {bracketed(centre[v])} + {new} · {bracketed(points[size, v])}"
                    name = f"{method}'s {axis} of {self.data.name(tuple(range(size + 1)))}"
                    centre[v] = note(f"{method} {members}", name, value, how)

    def advice(self, place: Place) -> str:
        return "take the centre before this merge and the object that joins, and weigh the two."


@dataclass(eq=False, repr=False)
class WardCost(Sheet):
    """The cost of merging the first two objects with the others, on each of Ward's scales."""

    slips: ClassVar = {
        "ward-scales": "giving 2ΔJ as ΔJ, and so taking every scale from it",
        "size-factor-dropped": "taking the squared distance between the centres as it is",
        "smallest-variance": "taking the whole squared error of the new cluster",
        "not-squared": "not squaring the distance between the centres",
    }

    @property
    def _parts(self) -> tuple[Cluster, Cluster]:
        return (0, 1), tuple(range(2, len(self.data)))

    def question(self) -> Iterator[Block | str]:
        j, k = map(self.data.name, self._parts)
        yield f"Suppose that Ward's method has the clusters j = {j} and k = {k}, and merges them."
        yield from given(self.data)
        yield (
            "Give the squared distance between their centres, and the cost of the merge on its "
            "three scales: the rise ΔJ in the squared error, the entry that the Lance-Williams "
            f"recurrence holds, and the height that SciPy reports. {ROUNDING}"
        )

    def is_fair(self, margin: float) -> bool:
        return self.values[""]["squared gap", "‖cj - ck‖²"] > 8 and super().is_fair(margin)

    def hints(self) -> tuple[str, str, str]:
        centre = self.data.working_points("Ward")[:2].sum(axis=0) / 2
        return (
            "The cost depends only on the two means and the two sizes.",
            "ΔJ = Nj·Nk/(Nj + Nk) · ‖cj - ck‖². The recurrence holds twice that, and SciPy "
            "reports the square root of the recurrence's entry.",
            f"The centre of j is {point(centre)}, and the factor for the sizes is {self._factor}.",
        )

    @property
    def _factor(self) -> Fraction:
        nj, nk = map(len, self._parts)
        return Fraction(nj * nk, nj + nk)

    def calculate(self, note: Note, mistake: str) -> None:
        points = self.data.working_points("Ward")
        cj, ck = (points[list(part)].sum(axis=0) / len(part) for part in self._parts)
        square = ((cj - ck) ** 2).sum()
        how = f"‖{point(cj)} - {point(ck)}‖²"
        square = note(
            "squared gap", "‖cj - ck‖²", root(square) if mistake == "not-squared" else square, how
        )
        rise = {
            "ward-scales": 2 * self._factor * square,
            "size-factor-dropped": square,
            "smallest-variance": squared_error(points),
        }.get(mistake, self._factor * square)
        how = f"{self._factor} · {show(square)}"
        rise = note("delta J", "ΔJ", rise, how)
        entry = note("recurrence", "the recurrence's entry", 2 * rise, f"2 · {show(rise)}")
        note("SciPy", "SciPy's height", root(entry), f"√({show(entry)})")

    def mix_up(self, place: Place, typed: Number) -> tuple[str, str] | None:
        _, *scales = self.values[""].items()
        others = [name for (_, name), value in scales if agrees(typed, value)]
        if others and place[0] != "squared gap":
            return "ward-scales", f"giving {others[0]} in its place"
        return None

    def advice(self, place: Place) -> str:
        if place[0] == "squared gap":
            return "find the mean of each cluster, and add up the squared differences in x and y."
        if place[0] == "delta J":
            return "check it from the definition: the SSE of the union, less the SSE of each part."
        return "try it on the points 0 and 4, where ΔJ is 8, the recurrence has 16 and SciPy 4."


@dataclass(eq=False, repr=False)
class SplitCriteria(Sheet):
    """The measures by which bisecting k-means could choose between two clusters."""

    slips: ClassVar = {
        "mean-for-sum": "dividing by the number of objects",
        "not-squared": "adding up plain distances to the centre",
    }

    @property
    def _parts(self) -> dict[str, Cluster]:
        return {"P": (0, 1), "Q": tuple(range(2, len(self.data)))}

    def question(self) -> Iterator[Block | str]:
        p, q = map(self.data.name, self._parts.values())
        yield f"Bisecting k-means has to choose whether to split P = {p} or Q = {q} next."
        yield from given(self.data)
        yield f"For each, give its SSE, its SSE per object and its diameter. {ROUNDING}"

    def hints(self) -> tuple[str, str, str]:
        centre = self.data.working_points("The SSE")[2:].sum(axis=0) / (len(self.data) - 2)
        return (
            "The first two measures start from the cluster's mean. The diameter needs no centre.",
            "The SSE is the sum of the squared distances to the mean. The diameter is the plain "
            "distance between the two objects that are farthest apart.",
            f"The mean of Q is {point(centre)}. Add up the squared distance from each of its "
            "objects to that point.",
        )

    def calculate(self, note: Note, mistake: str) -> None:
        for name, part in self._parts.items():
            points = self.data.working_points("The SSE")[list(part)]
            terms = ((points - points.sum(axis=0) / len(part)) ** 2).sum(axis=1).tolist()
            error = sum(map(root, terms)) if mistake == "not-squared" else sum(terms)
            error /= len(part) if mistake == "mean-for-sum" else 1
            error = note(name, f"the SSE of {name}", error, " + ".join(map(show, terms)))
            how = f"{bracketed(error, True)}/{len(part)}"
            note(name, f"the SSE per object of {name}", error / len(part), how)
            width = diameter(points)
            note(name, f"the diameter of {name}", width, f"√{round(width * width)}")

    def mix_up(self, place: Place, typed: Number) -> tuple[str, str] | None:
        if "diameter" in place[1] and agrees(typed, self.values[""][place] ** 2):
            return "root-not-taken", "leaving the distance squared"
        return None

    def advice(self, place: Place) -> str:
        if "diameter" in place[1]:
            return (
                "find the largest squared distance between two of its objects, and take the root."
            )
        return "find the cluster's mean, and the squared distance from each object to it."
