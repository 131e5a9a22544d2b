"""A method's whole run, which displays as its worked solution."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hcteach.core.arithmetic import Number
from hcteach.data.catalogue import as_dataset
from hcteach.data.dataset import Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.steps import Choose, Method, Step, find_method, lowest_numbers
from hcteach.views import document, solution
lazy from hcteach.views.as_html import as_html
lazy from hcteach.views.as_latex import as_latex
lazy from hcteach.views.as_text import as_text

MAX_TRACE_OBJECTS = 200
"""The most objects whose steps are recorded."""


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """Every step of a method on a data set."""

    data: Dataset
    method: Method
    steps: tuple[Step, ...]

    @cached_property
    def hierarchy(self) -> Hierarchy:
        """The tree that the steps build."""
        return self.method.hierarchy(self.data, self.steps)

    @property
    def heights(self) -> list[Number]:
        """The heights in the order of the steps, as fractions where the input allows."""
        return [step.join.height for step in self.steps if step.join]

    @cached_property
    def remarks(self) -> list[list[str]]:
        """For each step, what a lecturer would point out: a tie, an inversion."""
        return solution.remarks(self.data, self.steps, self.hierarchy)

    @cached_property
    def blocks(self) -> list[document.Block]:
        """The worked solution, before it is written in any format."""
        return list(solution.worked_solution(self.data, self.method, self.steps, self.hierarchy))

    def to_text(self) -> str:
        """The worked solution as plain text."""
        return as_text(self.blocks)

    def to_html(self, whole_page: bool = True) -> str:
        """The worked solution as a page that needs no network, or as part of one."""
        return as_html(self.blocks, whole_page)

    def to_latex(self, whole_document: bool = True) -> str:
        """The worked solution as a LaTeX document, or as part of one."""
        return as_latex(self.blocks, whole_document)

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return self.to_html(whole_page=False)


def trace(
    data: Any, method: str | Method = "average", *, choose: Choose = lowest_numbers, **options: Any
) -> Trace:
    """Run a method and keep every step. It takes what `cluster` takes, up to 200 objects.

    Parameters
    ----------
    choose
        Picks the option at each step. By default, the best with the lowest object numbers.

    Examples
    --------
    >>> run = trace("lecture5", "upgma")
    >>> run.heights[-1]
    Fraction(47, 6)
    >>> print(run.steps[2].board.workings[0])
    d({1,2}, {3,4,5}) = 1/3 · 5.5 + 2/3 · 9 = 47/6 ≈ 7.8333
    """
    dataset, chosen = as_dataset(data), find_method(method, **options)
    if len(dataset) > MAX_TRACE_OBJECTS:
        raise ValueError(
            f"A trace of {len(dataset):,} objects is too large to read; the limit is "
            f"{MAX_TRACE_OBJECTS}. Trace a sample, or use hc.cluster for the tree alone."
        )
    return Trace(dataset, chosen, tuple(chosen.steps(dataset, choose)))
