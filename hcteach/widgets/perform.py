"""You be the algorithm: the student takes each step, and the exercises' coach judges it."""

from ast import literal_eval
from collections.abc import Iterable, Sequence
from typing import Any

lazy from matplotlib.figure import Figure

from hcteach.data.dataset import Cluster
from hcteach.data.hierarchy import Hierarchy
from hcteach.exercises.answers import read_cluster
from hcteach.exercises.coach import Coach
from hcteach.exercises.problem import Problem
from hcteach.exercises.result import Result
from hcteach.steps import Join, Method, Option, Step, as_option, find_method, follow
from hcteach.steps.step import hierarchy_from_joins
from hcteach.views.document import MarkedTable, Paragraph
from hcteach.views.solution import MAX_WRITTEN_OBJECTS, marked_table
from hcteach.views.trace import Trace, trace
from hcteach.widgets import drawing
from hcteach.widgets.base import Scene, Setting, action
from hcteach.widgets.bundle import SCRIPTS
from hcteach.widgets.chooser import DataWidget
from hcteach.widgets.excerpt import coordinates, proximities
from hcteach.widgets.film import Film, first_partition, readable
lazy from hcteach.views.figures.matrix import plot_matrix
lazy from hcteach.views.figures.scatter import plot_clusters

_AFTER_STEP = {
    "prim": "For each object outside the tree, give the length of its best edge into the tree.",
    "bisecting": "Now work out the SSE of each half.",
}


def _as_picks(picks: Iterable[Iterable[Cluster]]) -> tuple[Option, ...]:
    return tuple(as_option(*pick) for pick in picks)


class Performance(DataWidget):
    """A run that the student carries out.

    Attributes
    ----------
    data, method, picks
        What is run, and the options taken so far. Each can be assigned.
    pending
        The lines of the new row that are still to be typed.
    mistakes
        The id of each mistake that was recognised, in order.
    """

    script = SCRIPTS / "perform.js"
    most_objects = MAX_WRITTEN_OBJECTS

    method = Setting(find_method)
    picks = Setting(_as_picks)
    pending: Setting[tuple[int, ...]] = Setting(tuple)
    message: Setting[Scene] = Setting(dict)

    def __init__(self, problem: Problem | None = None, **settings: Any) -> None:
        self.problem = problem
        self.mistakes: list[str] = []
        self._hints_given: dict[int | None, int] = {}
        super().__init__(**settings)

    @property
    def is_finished(self) -> bool:
        """Whether every step has been taken."""
        return self._coach.upcoming is None

    @property
    def answer(self) -> list[Any]:
        """The steps so far, in the form that a problem's ``check`` takes."""
        return literal_eval(self._coach.answer_source())

    @action
    def update(self, **settings: Any) -> None:
        """Change several settings at once. New data or a new method starts the run again."""
        if settings.keys() & {"data", "method", "picks"}:
            settings = {"picks": (), "pending": (), "message": {}} | settings
            self._hints_given = {}
        super().update(**settings)

    def pick(self, *clusters: Any) -> Result:
        """Try the next step, naming its clusters by their labels: ``pick("A", ["B", "C"])``."""
        labels = self.data.labels
        return self.pick_option([read_cluster(cluster, labels) for cluster in clusters])

    @action
    def pick_option(self, clusters: Sequence[Cluster]) -> Result:
        """`pick`, by the objects' positions."""
        if self.pending:
            raise ValueError("Finish the new row first.")
        option = as_option(*clusters)
        result = self._coach.judge_pick(option)
        if result.score != 1:
            return self._tell(result)
        after = self._coach.after(option)
        row = _row_coach(after)
        return self._tell(result, picks=after.picks, pending=range(len(row.workings) if row else 0))

    @action
    def pick_objects(self, objects: Sequence[int]) -> Result:
        """`pick`, where each object stands for its cluster if the step is about clusters."""
        step, clusters = self._coach.upcoming, self._film.partitions[-1]
        if step and step.kind in ("merge", "select"):
            return self.pick_option([next(c for c in clusters if i in c) for i in objects])
        return self.pick_option([(i,) for i in objects])

    @action
    def enter(self, line: int, value: Any) -> Result:
        """Try a value for one line of the new row, counting from 0."""
        if line not in self.pending:
            raise ValueError(f"Line {line} is not waiting for a value. These are: {self.pending}.")
        result = self._row.judge_value(line, value)
        pending = [other for other in self.pending if other != line or result.score != 1]
        return self._tell(result, line, pending=pending)

    @action
    def hint(self, line: int | None = None) -> str:
        """The next hint for the pick or, while the new row is typed, for one of its lines."""
        if self.pending:
            line = line if line in self.pending else self.pending[0]
            hints = self._row.value_hints(line)
        else:
            line, hints = None, self._coach.pick_hints()
        level = self._hints_given[line] = min(self._hints_given.get(line, 0) + 1, len(hints))
        headline = f"Hint {level} of {len(hints)}."
        self.message = {"status": "hint", "headline": headline, "text": [hints[level - 1]]}
        return hints[level - 1]

    @action
    def undo(self) -> None:
        """Take back the last pick."""
        self.picks = self.picks[:-1]

    def build(self) -> Scene:
        """The steps so far, and what is asked next."""
        if len(self.data) > self.most_objects:
            raise ValueError(
                f"{len(self.data):,} objects are too many to cluster by hand; the limit is "
                f"{self.most_objects}. Take a sample, or watch the run with hc.explore."
            )
        data = self.data if self.problem else readable(self.data)
        whole = trace(data, self.method, choose=follow(self.picks))
        coach = Coach(data, self.method, self.picks)
        if tuple(s.choice for s in coach.steps if s.choice in s.decision.best) != self.picks:
            raise ValueError(f"{self.method.title} does not allow these picks: {self.picks}.")
        start = first_partition(whole.steps, len(data))
        film = Film(data, start, coach.steps, _tree_so_far(whole, start, coach.steps))
        row = _row_coach(coach) or coach
        scene = film.scene()
        axis = drawing.dendrogram(whole.hierarchy)  # the finished tree's, so that it stays still
        scene["tree"] |= {"limits": axis["limits"], "ticks": axis["ticks"]}
        scene |= self._task(coach) | {
            "title": self.problem.exercise.title if self.problem else "",
            "method": self.method.name,
            "methods": drawing.method_menu(self.method),
            "menu": self.data_menu(),
            "rule": [self.method.summary, *self.method.preface(data)],
            "row": [film.working(line, row.steps[-1].table) for line in row.workings],
            "pending": self.pending,
            "message": self.message,
        }
        self._coach, self._row, self._film = coach, row, film
        return scene

    def describe(self) -> str:
        """The task, and how far it has got."""
        subject = self.data.title or f"{len(self.data)} objects"
        step = self._coach.upcoming
        state = f"Step {len(self.picks) + 1}: {step.decision.question}" if step else "Finished."
        return f"Be {self.method.title} on {subject}. {state}"

    def draw_figure(self, figure: Figure) -> None:
        """The objects and their proximities, which give nothing away."""
        left, right = figure.subplots(1, 2)
        plot_clusters(self.data, self._film.groups(len(self.picks)), left)
        plot_matrix(self.data, right)

    def _task(self, coach: Coach) -> Scene:
        step = coach.upcoming
        if step and not self.pending:
            return {
                "question": f"Step {len(self.picks) + 1}. {step.decision.question}",
                "table": drawing.table(MarkedTable(step.table)),
                "pointsToPick": _points_to_pick(step),
            }
        if not coach.steps:
            raise ValueError("One object is a cluster already, so there is nothing to do.")
        last = coach.steps[-1]
        task = {"table": drawing.table(marked_table(last)), "pointsToPick": 0}
        if step is None:
            return task | self._ending(coach)
        if last.kind == "merge":
            return task | {"question": f"{last.board.says} Now work out the new row."}
        question = f"The next table is “{step.table.caption}”. Work out its first row."
        if _row_coach(coach) is coach:
            question = _AFTER_STEP.get(self.method.name, "Now work out what follows from the step.")
        uses_points = self.method.needs_points and last.kind == "split"
        given = coordinates(coach.data) if uses_points else proximities(coach.data)
        return task | {"question": question, "table": drawing.table(MarkedTable(given))}

    def _ending(self, coach: Coach) -> Scene:
        source, finished = coach.answer_source(), f"Finished, in {len(self.picks)} steps."
        if self.problem is None:
            return {"question": f"{finished} Here they are as Python.", "answer": source}
        if self.problem.check_json(self.problem.to_json(literal_eval(source))).score == 1:
            return {"question": f"{finished} Copy this into your answer cell.", "answer": source}
        more = "The problem asks for something else, which you can work out from these."
        return {"question": f"{finished} {more}", "answer": source}

    def _tell(self, result: Result, line: int | None = None, **settings: Any) -> Result:
        text = [block.text for block in result.feedback if isinstance(block, Paragraph)]
        headline = "Type a number first." if result.status == "not attempted" else result.headline
        message = {"status": result.status, "headline": headline, "text": text, "line": line}
        self.update(message=message, **settings)
        self.mistakes += result.mistakes
        return result


def _row_coach(coach: Coach) -> Coach | None:
    """The coach whose workings are a row of the next table, if that has one to work out.

    After a merge, an edge or a split it is what that step changed. Before a move it is the first
    candidate's, whether or not that one moves.
    """
    if coach.upcoming is None or not coach.steps:
        return None
    if coach.steps[-1].kind != "move" and coach.workings:
        return coach
    first = next(iter(coach.upcoming.options))
    return coach.after(first) if [len(cluster) for cluster in first] == [1] else None


def _points_to_pick(step: Step) -> int:
    """How many points name an option, or 0 if only the table can. It never hints at the best."""
    if step.kind in ("merge", "select"):
        return len(step.choice)
    return min((len(o) for o in step.options if all(len(c) == 1 for c in o)), default=0)


def _tree_so_far(whole: Trace, start: Sequence[Cluster], steps: Sequence[Step]) -> Hierarchy:
    """The joins made, completed anyhow: the true tree's leaf order would give the rest away."""
    joins = [step.join for step in steps if step.join]
    if len(joins) == len(whole.heights):
        return whole.hierarchy
    clusters, scale = steps[-1].clusters if steps else start, whole.hierarchy.scale
    if len(start) == 1:
        unsplit = dict.fromkeys(clusters, scale.floor)
        return hierarchy_from_joins(whole.data, joins[::-1], scale, "", unsplit)
    rest = [Join(clusters[0], cluster, whole.heights[-1]) for cluster in clusters[1:]]
    return hierarchy_from_joins(whole.data, joins + rest, scale, "")


def perform(
    data: Any = "lecture5", method: str | Method | None = None, **options: Any
) -> Performance:
    """Carry out a method yourself, on up to 12 objects, and hear about each mistake at once.

    Parameters
    ----------
    data
        What `cluster` takes, or a by-hand problem from `problem`, which brings its own method.
    method
        By default, ``"average"``.

    Examples
    --------
    >>> you = perform("lecture5", "upgma")
    >>> you.pick(1, 4).mistakes
    ('farthest-pair-merged',)
    >>> you.pick(1, 2).score, you.enter(0, "11/2").score, you.answer
    (1.0, 1.0, [(['1', '2'], 2)])
    """
    if not isinstance(data, Problem):
        return Performance(data=data, method=find_method(method or "average", **options))
    if method is not None or options:
        raise ValueError("A problem brings its own method, so give perform the problem alone.")
    own = getattr(data, "method", None)
    if data.data is None or not isinstance(own, Method):
        raise ValueError(
            f"{data.exercise.id} is not a run of a method, so there is nothing to perform. "
            "Try a problem such as upgma-merges, diana-splits or prim-edges."
        )
    return Performance(data, data=data.data, method=own)
