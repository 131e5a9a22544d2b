"""What the numbers in a matrix, or the heights of a tree, measure."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Scale:
    """A unit of proximity or height.

    Attributes
    ----------
    name
        The words for an axis.
    is_similarity
        Whether larger means closer.
    is_squared
        Whether the numbers are squared distances.
    floor
        The value between an object and itself, where a dendrogram's leaves stand.
    """

    name: str
    is_similarity: bool = False
    is_squared: bool = False
    floor: float = 0.0

    @property
    def symbol(self) -> str:
        """The letter that stands for one entry in a formula."""
        return "s" if self.is_similarity else "d²" if self.is_squared else "d"

    def as_distance(self, values: Any) -> Any:
        """``values`` measured from the floor, so that larger means farther."""
        return self.floor - values if self.is_similarity else values


DISTANCE = Scale("distance")
SQUARED_DISTANCE = Scale("squared distance", is_squared=True)
