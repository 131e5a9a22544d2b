"""A clustering method, and the registry of them."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, get_args, get_origin

from hcteach.core.linkage import Linkage
from hcteach.core.registry import Registry
from hcteach.core.signatures import signature_of
from hcteach.data.dataset import Dataset
from hcteach.data.hierarchy import Hierarchy
from hcteach.data.scale import Scale
from hcteach.steps.decision import Choose, lowest_numbers
from hcteach.steps.step import Step, hierarchy_from_joins


@dataclass(frozen=True, eq=False, repr=False)
class Method:
    """An algorithm that builds a hierarchy step by step.

    Attributes
    ----------
    name, title, summary, aliases
        What to type, what to print, the rule in a sentence, and other names to accept.
    generate
        ``generate(data, choose, **options)`` yields the steps. Its keyword-only parameters are
        the method's options.
    scale
        What the heights measure, for given data.
    needs_points
        Whether a matrix alone is not enough.
    linkage
        The coefficient rule, if this is a Lance-Williams method.
    preface, epilogue
        Sentences for the start and the end of a worked solution.
    options
        The options set by `with_options`.
    """

    name: str
    title: str
    summary: str
    generate: Callable[..., Iterator[Step]]
    scale: Callable[[Dataset], Scale] = lambda data: data.scale
    aliases: tuple[str, ...] = ()
    needs_points: bool = False
    linkage: Linkage | None = None
    preface: Callable[[Dataset], Iterable[str]] = lambda data: ()
    epilogue: Callable[[Hierarchy], Iterable[str]] = lambda tree: ()
    options: Mapping[str, Any] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Method: {self.title}>"

    @cached_property
    def _parameters(self) -> Mapping[str, inspect.Parameter]:
        return dict(signature_of(self.generate).parameters)

    @property
    def defaults(self) -> dict[str, Any]:
        """Every option that the method has, with its default."""
        parameters = self._parameters.values()
        return {p.name: p.default for p in parameters if p.kind is p.KEYWORD_ONLY}

    def choices(self, option: str) -> tuple[Any, ...]:
        """The values that an option may take, if its type is a `Literal`."""
        annotation = self._parameters[option].annotation
        annotation = getattr(annotation, "__value__", annotation)  # named by a type statement
        return get_args(annotation) if get_origin(annotation) is Literal else ()

    def with_options(self, **options: Any) -> Method:
        """The same method with some options set."""
        for name in options:
            if name not in self.defaults:
                known = ", ".join(self.defaults) or "none"
                raise ValueError(f"{self.title} has no option {name!r}. Its options: {known}.")
        return replace(self, options={**self.options, **options}) if options else self

    def steps(self, data: Dataset, choose: Choose = lowest_numbers) -> Iterator[Step]:
        """Run the method, asking ``choose`` at each step."""
        return self.generate(data, choose, **self.options)

    def hierarchy(self, data: Dataset, steps: Iterable[Step]) -> Hierarchy:
        """The tree that a whole run of steps builds."""
        joins, top_down, unsplit = [], False, None
        for step in steps:
            unsplit = step.unsplit or unsplit
            if step.join is not None:
                joins.append(step.join)
                top_down = step.kind == "split"
        bottom_up = joins[::-1] if top_down else joins
        return hierarchy_from_joins(data, bottom_up, self.scale(data), self.title, unsplit)


METHODS: Registry[Method] = Registry("method", "hcteach.methods.built_in")


def register_method(method: Method) -> Method:
    """Offer a method under its name to `cluster`, `trace`, every widget and every command."""
    if not isinstance(method, Method):
        raise ValueError(f"Expected a Method, such as custom_linkage returns, not {method!r}.")
    return METHODS.add(method.name, method, method.aliases)


def find_method(method: str | Method, **options: Any) -> Method:
    """A method, given by name or as itself, with these options set."""
    found = method if isinstance(method, Method) else METHODS.find(method)
    return found.with_options(**options)
