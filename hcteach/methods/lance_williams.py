"""Every linkage as one algorithm: the bottom-up loop with the Lance-Williams update."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from hcteach.core import formulas
from hcteach.core.arithmetic import Floats, Number, Numbers, root, show_with_decimal, tied
from hcteach.core.linkage import Linkage
from hcteach.core.symbols import Formula, symbolic
from hcteach.data.dataset import Cluster, Dataset
from hcteach.data.scale import DISTANCE, Scale
from hcteach.methods.agglomeration import Merge, agglomerate, with_new_row
from hcteach.steps import Board, Choose, Method, Overlay, Quantity, Step, Working


def linkage_method(
    name: str, title: str, summary: str, linkage: Linkage, aliases: tuple[str, ...] = ()
) -> Method:
    """The method that runs a coefficient rule."""
    return Method(
        name,
        title,
        summary,
        generate=partial(lance_williams, linkage, title),
        scale=partial(_height_scale, linkage),
        aliases=aliases,
        linkage=linkage,
        preface=partial(_preface, linkage),
    )


def lance_williams(linkage: Linkage, title: str, data: Dataset, choose: Choose) -> Iterator[Step]:
    """The steps of a linkage."""
    check_suits(linkage, title, data)
    update = partial(updated_matrix, linkage, data.scale)
    matrix = data.working_matrix(linkage.squared)
    history: tuple[tuple[Cluster, Cluster], ...] = ()
    total: Number = 0 * matrix.item(0, 0)
    for merge in agglomerate(matrix, update, choose, data.scale.is_similarity):
        history += ((merge.clusters[merge.j], merge.clusters[merge.k]),)
        total += merge.score
        height = root(merge.score) if takes_roots(linkage, data) else merge.score
        yield merge.step(height, partial(_board, linkage, data, merge, history, total))


def updated_matrix(
    linkage: Linkage, scale: Scale, matrix: Numbers, clusters: tuple[Cluster, ...], j: int, k: int
) -> Numbers:
    """The matrix after clusters j and k merge."""
    others = [i for i in range(len(clusters)) if i not in (j, k)]
    if not others:
        return matrix[:1, :1]
    sizes = [len(clusters[i]) for i in others]
    exact = matrix.dtype == object
    by_size = {
        ni: scaled_coefficients(linkage, scale, ni, len(clusters[j]), len(clusters[k]), exact)
        for ni in set(sizes)
    }
    coefficients, *differing = set(by_size.values())
    if differing:
        coefficients = tuple(np.array([by_size[ni] for ni in sizes]).T)
    d_ij, d_ik = matrix.take((j, k), axis=0).take(others, axis=1)
    row = formulas.row_recurrence(coefficients, d_ij, d_ik, matrix.item(j, k))
    return with_new_row(matrix, j, k, row)


def check_suits(linkage: Linkage, title: str, data: Dataset) -> None:
    """Refuse data on which a rule for squared Euclidean distances would mean nothing."""
    if linkage.squared and data.scale.is_similarity:
        raise ValueError(
            f"{title} works on squared Euclidean distances, and these are similarities. "
            "Use single, complete, average or weighted, or convert them to distances."
        )
    if linkage.squared and data.points is not None:
        data.euclidean_points(title)


def takes_roots(linkage: Linkage, data: Dataset) -> bool:
    """Whether the run squares the distances that went in, and so reports square roots."""
    return linkage.squared and not data.scale.is_squared


def scaled_coefficients(
    linkage: Linkage, scale: Scale, ni: int, nj: int, nk: int, exact: bool
) -> formulas.Coefficients:
    """The rule's coefficients at these sizes, for distances or for similarities."""
    alpha_j, alpha_k, beta, gamma = linkage.coefficients(ni, nj, nk, exact)
    if not scale.is_similarity:
        return alpha_j, alpha_k, beta, gamma
    if not tied(float(alpha_j + alpha_k + beta), 1.0):
        raise ValueError(
            "On similarities a rule needs αj + αk + β = 1, or its result would depend on how "
            "they were scaled. Convert them with Dataset.from_distances(data.distances())."
        )
    return alpha_j, alpha_k, beta, -gamma  # the nearer cluster has the larger similarity


def _height_scale(linkage: Linkage, data: Dataset) -> Scale:
    if linkage.rule is formulas.ward:
        return Scale("2ΔJ", is_squared=True) if data.scale.is_squared else Scale("distance √(2ΔJ)")
    return DISTANCE if takes_roots(linkage, data) else data.scale


def _preface(linkage: Linkage, data: Dataset) -> Iterator[str]:
    d = "d²" if linkage.squared else data.scale.symbol
    *weights, gamma = symbolic(linkage.rule) or map(Formula, ("αj", "αk", "β", "γ"))
    factors = (f"{d}(i,j)", f"{d}(i,k)", f"{d}(j,k)", f"|{d}(i,j) - {d}(i,k)|")
    coefficients = (*weights, -gamma if data.scale.is_similarity else gamma)
    terms = [
        str(coefficient * Formula(factor))
        for coefficient, factor in zip(coefficients, factors, strict=True)
        if isinstance(coefficient, Formula) or coefficient
    ]
    update = " + ".join(terms).replace("+ -", "- ") or "0"
    if linkage.rule in (formulas.single, formulas.complete):
        update = f"{_extreme(linkage, data)}({d}(i,j), {d}(i,k)), which is {update}"
    sizes = ", where N is a cluster's size" * ("N" in update)
    yield f"When j and k merge, each other cluster i gets {d}(i, j∪k) = {update}{sizes}."
    if takes_roots(linkage, data):
        yield "The tables hold squared distances, and each height is the square root of an entry."
    elif linkage.squared:
        yield "The numbers are taken as squared distances, so the recurrence runs on them as given."
    if linkage.squared and not data.is_euclidean():
        yield (
            "These numbers are not Euclidean: no points in space have such distances. The "
            "recurrence still runs, but its results are not distances between centres."
        )


def _board(
    linkage: Linkage,
    data: Dataset,
    merge: Merge,
    history: tuple[tuple[Cluster, Cluster], ...],
    total: Number,
) -> Board:
    d = "d²" if linkage.squared else data.scale.symbol
    left, right = map(data.name, history[-1])
    says = f"Merge {left} and {right} at {d} = {show_with_decimal(merge.score)}"
    if takes_roots(linkage, data):
        says += f", a height of {show_with_decimal(root(merge.score))}"
    is_ward = linkage.rule is formulas.ward
    if is_ward:
        says += f". J rises by half of {d}, to {show_with_decimal(total / 2)}"
    caption = {"d": "Distances", "d²": "Squared distances", "s": "Similarities"}[d]
    return Board(
        merge.table(data, "Merge costs d² = 2ΔJ" if is_ward else caption),
        f"{says}.",
        tuple(_new_row(linkage, data, merge, d)),
        Overlay(
            centres=_centres(linkage, data, history),
            readouts={"ΔJ": merge.score / 2, "J": total / 2} if is_ward else {},
        ),
    )


def _new_row(linkage: Linkage, data: Dataset, merge: Merge, d: str) -> Iterator[Working]:
    j, k, union = merge.j, merge.k, merge.union
    nj, nk, union_name = len(merge.clusters[j]), len(merge.clusters[k]), data.name(union)
    written = cache(lambda ni: _signed(scaled_coefficients(linkage, data.scale, ni, nj, nk, True)))

    def entry(a: int, b: int) -> Quantity:
        return Quantity(merge.matrix.item(a, b), (a, b) if a > b else (b, a))

    d_jk = _bracketed(entry(j, k))
    for i, value in merge.new_row().items():
        cluster, d_ij, d_ik = merge.clusters[i], entry(i, j), entry(i, k)
        factors = (
            _bracketed(d_ij),
            _bracketed(d_ik),
            d_jk,
            ("|", d_ij, " - ", *_bracketed(d_ik), "|"),
        )
        expression: tuple[str | Quantity, ...] = ()
        for place, coefficient in written(len(cluster)).items():
            expression += (*coefficient, *factors[place])
        if linkage.rule in (formulas.single, formulas.complete):
            expression = f"{_extreme(linkage, data)}(", d_ij, ", ", d_ik, ")"
        name = f"{d}({data.name(cluster)}, {union_name})"
        yield Working(name, expression, value, tuple(sorted((cluster, union))))


def _signed(coefficients: formulas.Coefficients) -> dict[int, tuple[str, Quantity, str]]:
    """Each coefficient that is not zero, by its place, as it is written before its factor."""
    terms: dict[int, tuple[str, Quantity, str]] = {}
    for place, value in enumerate(coefficients):
        if value:
            sign = (" - " if value < 0 else " + ") if terms else "-" * (value < 0)
            terms[place] = sign, Quantity(abs(value), is_coefficient=True), " · "
    return terms


def _extreme(linkage: Linkage, data: Dataset) -> str:
    return "min" if (linkage.rule is formulas.single) != data.scale.is_similarity else "max"


def _bracketed(quantity: Quantity) -> tuple[str | Quantity, ...]:
    return ("(", quantity, ")") if quantity.value < 0 else (quantity,)


def _centres(
    linkage: Linkage, data: Dataset, history: tuple[tuple[Cluster, Cluster], ...]
) -> dict[Cluster, Floats]:
    if linkage.centre_rule is None or data.points is None:
        return {}
    centres: dict[Cluster, Floats] = {}
    for left, right in history:
        weight_j, weight_k, _, _ = linkage.centre_rule(1, len(left), len(right))
        centre_j, centre_k = (centres.pop(part, data.points[part[0]]) for part in (left, right))
        centres[tuple(sorted(left + right))] = weight_j * centre_j + weight_k * centre_k
    return centres
