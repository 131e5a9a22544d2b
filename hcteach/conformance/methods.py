"""What worked solutions, widgets and feedback assume of a method."""

from typing import NamedTuple

import numpy as np

from hcteach.conformance.rules import enforce, require
from hcteach.data.catalogue import load
from hcteach.data.dataset import Dataset
from hcteach.methods.cluster import cluster
from hcteach.steps import Decision, Method, Option, find_method
from hcteach.views.trace import trace


class Run(NamedTuple):
    """A method, and data to try it on."""

    method: Method
    data: Dataset


def check_method(method: str | Method) -> None:
    """Run a method on small data of every kind, and raise a ConformanceError if it misbehaves.

    >>> import hcteach as hc
    >>> check_method(hc.flexible(-1 / 4))
    """
    method = find_method(method)
    samples = {
        "one point": Dataset.from_points([[1, 2]]),
        "two points": Dataset.from_points([0, 4]),
        "tied distances": Dataset.from_points([[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [2, 1]]),
        "repeated points": Dataset.from_points([0, 0, 0, 5, 5]),
        "measured points": Dataset.from_points(np.sin(np.arange(27.0) ** 2).reshape(9, 3)),
    }
    matrices = {"a distance matrix": load("splinter7"), "similarities": load("similarity5")}
    for case, data in matrices.items():
        may_refuse = method.needs_points or data.scale.is_similarity
        if not (may_refuse and _refuses(Run(method, data))):
            samples[case] = data
    rules = (
        has_a_title_and_a_summary,
        asks_choose_once_per_step_and_obeys,
        keeps_each_object_in_one_cluster,
        shows_each_choice_in_its_table,
        builds_a_tree_that_can_be_cut_anywhere,
        gives_the_same_tree_traced_or_not,
        has_a_worked_solution,
    )
    cases = {case: Run(method, data) for case, data in samples.items()}
    enforce(f"The method {method.name!r}", rules, cases)


def _refuses(run: Run) -> bool:
    try:
        list(run.method.steps(run.data))
    except Exception as error:
        return isinstance(error, ValueError)
    return False


def has_a_title_and_a_summary(run: Run) -> None:
    """Menus and worked solutions print both."""
    require(run.method.title.strip() and run.method.summary.strip(), "one of them is empty")


def asks_choose_once_per_step_and_obeys(run: Run) -> None:
    """Feedback follows a student through a tie by choosing for the method."""
    picks: list[Option] = []

    def last_of_the_best(decision: Decision) -> Option:
        picks.append(decision.best[-1])
        return picks[-1]

    made = [step.choice for step in run.method.steps(run.data, last_of_the_best)]
    require(made == picks, f"choose returned {picks}, but the steps took {made}")


def keeps_each_object_in_one_cluster(run: Run) -> None:
    """Widgets colour the points by ``step.clusters``."""
    for number, step in enumerate(run.method.steps(run.data), start=1):
        members = sorted(member for group in step.clusters for member in group)
        require(members == list(range(len(run.data))), f"step {number} has {step.clusters}")


def shows_each_choice_in_its_table(run: Run) -> None:
    """A student picks an option by its cell."""
    for number, step in enumerate(run.method.steps(run.data), start=1):
        require(step.table.cells_of(step.choice), f"step {number} has no cell for {step.choice}")


def builds_a_tree_that_can_be_cut_anywhere(run: Run) -> None:
    """The joins make one tree, with finite heights."""
    tree = trace(run.data, run.method).hierarchy
    require(np.isfinite(tree.heights).all(), f"the heights are {tree.heights.tolist()}")
    for k in range(1, len(tree) - tree.unsplit + 1):
        require(len(tree.clusters(k)) == k, f"k = {k} gives {tree.clusters(k)}")


def gives_the_same_tree_traced_or_not(run: Run) -> None:
    """`trace` works in fractions and `cluster` in floats. Anything random needs a fixed seed."""
    traced, fast = trace(run.data, run.method).hierarchy, cluster(run.data, run.method)
    require(
        np.allclose(traced.cophenetic(), fast.cophenetic()),
        f"trace gave {traced.to_newick()} and cluster gave {fast.to_newick()}",
    )


def has_a_worked_solution(run: Run) -> None:
    """Every step can be written out."""
    traced = trace(run.data, run.method)
    require(all(step.board.says.strip() for step in traced.steps), "a step says nothing")
    for write in (traced.to_text, traced.to_html, traced.to_latex):
        write()
