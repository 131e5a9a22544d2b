"""Ward_p by hand: a cluster's feature weights, and the weighted cost of a merge."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from hcteach.core.arithmetic import show
from hcteach.exercises.by_hand.sheet import Note, Place, Sheet
from hcteach.exercises.wording import ROUNDING, bracketed, given, point
from hcteach.views.document import Block


@dataclass(eq=False, repr=False)
class FeatureWeights(Sheet):
    """Ward_p's dispersions and feature weights for one cluster, at p = 2."""

    slips: ClassVar = {
        "weights-follow-spread": "sharing the weight out in proportion to the dispersions",
        "not-squared": "adding up |x - c| without raising it to the power p",
        "mean-for-sum": "dividing the dispersion by the number of objects",
    }

    def question(self) -> Iterator[Block | str]:
        yield "These objects form one cluster of Ward_p, with p = 2. They are scaled already."
        yield from given(self.data)
        yield f"Give its centre, and each feature's dispersion and weight. Leave ε out. {ROUNDING}"

    def hints(self) -> tuple[str, str, str]:
        centre = self.data.working_points("Ward_p").sum(axis=0) / len(self.data)
        return (
            "At p = 2 the centre is the mean. The tighter feature gets the larger weight.",
            "Dv = Σ|x - cv|^p, and wv = 1/Σu (Dv/Du)^(1/(p - 1)). The weights add up to 1.",
            f"The centre is {point(centre)}. With two features and p = 2, wx = Dy/(Dx + Dy).",
        )

    def is_fair(self, margin: float) -> bool:
        spreads = self.data.euclidean_points("Ward_p").var(axis=0)
        return bool(spreads.min() > spreads.max() / 9.1) and super().is_fair(margin)

    def calculate(self, note: Note, mistake: str) -> None:
        points = self.data.working_points("Ward_p")
        features, centre, spreads = points.T.tolist(), [], []
        for axis, values in zip("xy", features, strict=True):
            how = f"({' + '.join(map(show, values))})/{len(values)}"
            centre.append(note("centre", f"c{axis}", sum(values) / len(values), how))
        for axis, values, middle in zip("xy", features, centre, strict=True):
            gaps = [abs(value - middle) for value in values]
            spread = sum(gap ** (1 if mistake == "not-squared" else 2) for gap in gaps)
            spread /= len(gaps) if mistake == "mean-for-sum" else 1
            how = " + ".join(f"{bracketed(gap, True)}²" for gap in gaps)
            spreads.append(note("dispersions", f"D{axis}", spread, how))
        total = sum(spreads) or 1  # a student's own two may cancel
        shares = spreads if mistake == "weights-follow-spread" else spreads[::-1]
        for axis, share in zip("xy", shares, strict=True):
            note(
                "weights",
                f"w{axis}",
                share / total,
                f"{bracketed(share, True)}/{bracketed(total, True)}",
            )

    def advice(self, place: Place) -> str:
        return {
            "centre": "average that feature over the objects.",
            "dispersions": "add up the squared gaps between that feature's values and its centre.",
            "weights": "check that the weights add up to 1, and that the tighter feature has more.",
        }[place[0]]


@dataclass(eq=False, repr=False)
class WeightedCost(Sheet):
    """Ward_p's cost of merging two clusters whose centres and weights are given, at p = 2.

    Attributes
    ----------
    sizes, x_weights
        For each of the two clusters, whose centres are the data.
    """

    sizes: tuple[int, int] = (2, 3)
    x_weights: tuple[Fraction, Fraction] = (Fraction(1, 2), Fraction(1, 2))

    slips: ClassVar = {
        "size-factor-dropped": "leaving out the factor Na·Nb/(Na + Nb)",
        "weight-power-dropped": "using the mean weight without raising it to the power p",
    }

    def question(self) -> Iterator[Block | str]:
        yield "Ward_p, with p = 2, considers merging two clusters."
        for name, size, centre, weight in zip(
            "ab", self.sizes, self.data.euclidean_points("Ward_p"), self.x_weights, strict=True
        ):
            yield (
                f"Cluster {name} has {size} objects, the centre {point(centre)}, and the weights "
                f"{show(weight)} for x and {show(1 - weight)} for y."
            )
        yield f"Give each feature's term of the weighted distance, and the cost. {ROUNDING}"

    def hints(self) -> tuple[str, str, str]:
        return (
            "The two clusters weigh the features differently, so first settle on one weight each.",
            "A feature's term is ((wav + wbv)/2)^p · |cav - cbv|^p, and the cost is the sum of the "
            "terms times Na·Nb/(Na + Nb).",
            f"The mean weight of x is {show(sum(self.x_weights) / 2)}. Multiply it by the gap "
            "between the centres in x, and square the product.",
        )

    def calculate(self, note: Note, mistake: str) -> None:
        a, b = self.data.working_points("Ward_p")
        of_x, terms = sum(self.x_weights) / 2, []
        for axis, weight, gap in zip("xy", (of_x, 1 - of_x), abs(a - b), strict=True):
            term = weight ** (1 if mistake == "weight-power-dropped" else 2) * gap**2
            how = f"{show(weight)}² · {show(gap)}²"
            terms.append(note("terms", f"the term of {axis}", term, how))
        factor = Fraction(self.sizes[0] * self.sizes[1], sum(self.sizes))
        cost = sum(terms) * (1 if mistake == "size-factor-dropped" else factor)
        note("cost", "the cost", cost, f"{factor} · ({' + '.join(map(show, terms))})")

    def advice(self, place: Place) -> str:
        if place[0] == "cost":
            return "add the terms, and multiply by Ward's factor for the two sizes."
        return "average the two weights, multiply by the gap between the centres, and square."
