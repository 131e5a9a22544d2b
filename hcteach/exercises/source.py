"""Write an answer as the Python that a student would type."""

import json
from collections.abc import Iterator
from fractions import Fraction
from itertools import cycle
from typing import Any

from hcteach.core.arithmetic import Numbers, show

_WIDTH = 72


def as_source(answer: object, tall: bool = False) -> str:
    """An expression that needs no import. A long or ``tall`` list gets a line for each item.

    >>> print(as_source([(["A", "B"], Fraction(47, 6)), ...]))
    [(["A", "B"], "47/6"), ...]
    """
    line = _on_one_line(answer)
    is_short = len(line) <= _WIDTH and not tall and not line.startswith("[[[")
    if is_short or not isinstance(answer, list | dict):
        return line
    return "\n".join([line[0], *(f"    {item}," for item in _items(answer)), line[-1]])


def _items(answer: list[object] | tuple[object, ...] | dict[object, object]) -> list[str]:
    if isinstance(answer, dict):
        return [f"{_on_one_line(key)}: {_on_one_line(value)}" for key, value in answer.items()]
    return [_on_one_line(item) for item in answer]


def _on_one_line(answer: object) -> str:
    match answer:
        case list():
            return f"[{', '.join(_items(answer))}]"
        case tuple():
            return f"({', '.join(_items(answer))}{',' * (len(answer) == 1)})"
        case dict():
            return f"{{{', '.join(_items(answer))}}}"
        case str():
            return json.dumps(answer, ensure_ascii=False)
        case Fraction() | float():
            text = show(answer)
            return f'"{text}"' if "/" in text else text
    return "..." if answer is ... else repr(answer)


def made_up() -> Iterator[float]:
    """Numbers for an example of an answer's shape."""
    return cycle((0.1, 0.4, 0.2, 0.7, 0.3, 0.9, 0.6))


def lower_triangle(matrix: Numbers) -> list[list[Any]]:
    """The rows of a symmetric matrix below its diagonal, as the lecture writes them."""
    return [row[:index] for index, row in enumerate(matrix.tolist()) if index]
