"""The known ways to get a spanning tree wrong, each as a procedure that can be run."""

from collections.abc import Iterator, Sequence

from hcteach.data.dataset import Dataset
from hcteach.exercises.by_hand.procedures import Misconception, edges_of, shortest_edges, union
from hcteach.methods.spanning_tree import KRUSKAL, PRIM
from hcteach.steps import Method, Option


def wrong_edges(method: Method, data: Dataset) -> Iterator[Misconception]:
    """The misconceptions of Prim or of Kruskal."""
    if method.generate is KRUSKAL.generate:
        doing = "taking the shortest edge that is left, although it closes a cycle"
        yield Misconception("kruskal-cycle", shortest_edges(data, lambda taken, edge: True), doing)
        doing = "growing a single tree from the first object, which is Prim's algorithm"
        yield Misconception("prim-kruskal-confused", edges_of(PRIM, data), doing)
        return

    def from_newest(taken: Sequence[Option], edge: Option) -> bool:
        inside = [method.options.get("start", 1) - 1]
        for earlier in taken:
            inside += [end for end in union(earlier) if end not in inside]
        return [end for end in union(edge) if end in inside] == inside[-1:]

    doing = "looking only at the edges of the object that joined last"
    yield Misconception("prim-newest-vertex", shortest_edges(data, from_newest), doing)
    doing = "taking the edges in order of length, which is Kruskal's algorithm"
    yield Misconception("prim-kruskal-confused", edges_of(KRUSKAL, data), doing)
