"""Run a list of rules, and report every one that is broken."""

from collections.abc import Callable, Iterable, Mapping


class ConformanceError(AssertionError):
    """Something registered does not behave as the rest of the kit assumes."""


def require(condition: object, otherwise: str) -> None:
    """Like ``assert``, but not switched off by ``python -O``."""
    if not condition:
        raise ConformanceError(otherwise)


def enforce[T](subject: str, rules: Iterable[Callable[[T], None]], cases: Mapping[str, T]) -> None:
    """Try each rule on each named case. The error gives each broken rule with its first failure.

    A rule's name says what it asks, so ``def has_a_title`` is reported as "has a title".
    """
    broken: dict[str, tuple[str, Exception]] = {}
    for rule in rules:
        for case, value in cases.items():
            try:
                rule(value)
            except Exception as error:
                broken[rule.__name__.replace("_", " ")] = case, error
                break
    if broken:
        lines = [f"  - {rule} ({case}): {_reason(error)}" for rule, (case, error) in broken.items()]
        _, first_error = next(iter(broken.values()))
        raise ConformanceError(
            "\n".join([f"{subject} fails these checks:", *lines])
        ) from first_error


def _reason(error: Exception) -> str:
    return str(error) if isinstance(error, ConformanceError) else f"{type(error).__name__}: {error}"
