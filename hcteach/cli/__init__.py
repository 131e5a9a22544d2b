"""The ``hcteach`` command. Each module here whose name has no underscore is one subcommand."""

import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from cyclopts import App, Parameter

import hcteach


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a subcommand. A user's mistake ends in one message on standard error, and status 1."""
    app = App(
        name="hcteach",
        help="A course kit for hierarchical clustering.",
        version=hcteach.__version__,
        default_parameter=Parameter(negative=()),
    )
    arguments = sys.argv[1:] if arguments is None else arguments
    names = [module.name for module in pkgutil.iter_modules(__path__) if "_" not in module.name]
    for name in set(arguments[:1]) & set(names) or names:  # all are loaded only to describe them
        app.command(getattr(import_module(f"{__name__}.{name}"), name))
    if hasattr(sys.stdout, "reconfigure"):  # on Windows a pipe would refuse Greek letters
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(arguments)
    except BrokenPipeError:  # as in ``hcteach solve ... | head``
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError) as error:
        sys.exit(f"hcteach: {error}")
