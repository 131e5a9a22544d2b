"""The arguments that choose a method, shared by the subcommands that run one."""

import ast
from typing import Annotated, Any

from cyclopts import Parameter

from hcteach.steps import Method, find_method

type MethodName = Annotated[
    str, Parameter(name=["--method", "-m"], help="A method, such as upgma, ward or diana.")
]
type Settings = Annotated[
    tuple[str, ...],
    Parameter(
        name="--set",
        show_default=False,
        help="An option of the method, such as `--set p=3`. May be repeated.",
    ),
]


def configured_method(name: str, settings: tuple[str, ...]) -> Method:
    """The method with its NAME=VALUE settings applied."""
    options = {}
    for setting in settings:
        option, equals, value = setting.partition("=")
        if not equals:
            raise ValueError(f"--set needs NAME=VALUE, such as --set trials=10, not {setting!r}.")
        options[option.strip()] = _value(value.strip())
    return find_method(name, **options)


def _value(text: str) -> Any:
    try:
        return ast.literal_eval(text.capitalize())  # so that true and false count as well
    except ValueError, SyntaxError:
        return text
