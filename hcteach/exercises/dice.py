"""The random source of personal variants, which gives the same numbers everywhere, for good."""

import hashlib
import json
import random
import unicodedata
from collections.abc import Iterable, Sequence

VARIANT_VERSION = 1
"""Part of every seed. Students' saved answers belong to their variants, so it must not change."""


def student_key(student: object) -> str:
    """A student's id without regard to letter case, spaces or invisible characters.

    >>> student_key(" Ana  Silva "), student_key(12345), student_key(None)
    ('anasilva', '12345', '')
    """
    text = "" if student is None or student is ... else unicodedata.normalize("NFKC", str(student))
    return "".join(
        c for c in text.casefold() if not c.isspace() and unicodedata.category(c) != "Cf"
    )


class Dice:
    """Random choices that depend on the seed words alone.

    All come from `random.Random.random`, the one stream that Python promises not to change.

    >>> dice = Dice("upgma-merges", "ana")
    >>> dice.integer(1, 6), dice.sample("ABCDE", 2)
    (3, ['B', 'D'])
    """

    def __init__(self, *words: str) -> None:
        digest = hashlib.sha256(json.dumps([VARIANT_VERSION, *words]).encode()).digest()
        self._next = random.Random(int.from_bytes(digest)).random

    def integer(self, low: int, high: int) -> int:
        """A whole number from ``low`` to ``high``, both included."""
        return low + int(self._next() * (high - low + 1))

    def choice[T](self, items: Sequence[T]) -> T:
        """One of the items."""
        return items[self.integer(0, len(items) - 1)]

    def sample[T](self, items: Iterable[T], count: int) -> list[T]:
        """``count`` of the items, none twice, in random order."""
        pool = list(items)
        return [pool.pop(self.integer(0, len(pool) - 1)) for _ in range(count)]

    def shuffled[T](self, items: Iterable[T]) -> list[T]:
        """All the items in random order."""
        pool = list(items)
        return self.sample(pool, len(pool))
