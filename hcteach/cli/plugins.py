"""``hcteach plugins``."""

import sys
import textwrap
import warnings
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import hcteach
from hcteach.core.registry import BUILT_IN, BrokenPluginWarning, Registry, load_plugins
lazy from hcteach import conformance
lazy from hcteach.conformance.widgets import needs_arguments


def plugins(*, check: bool = False) -> None:
    """List the methods, data sets, exercises and widgets, and the package that each comes from.

    Parameters
    ----------
    check
        Instead, run the conformance checks on all that plugins add. The status is 1 if a check
        fails or a plugin does not load.
    """
    with warnings.catch_warnings(action="ignore", category=BrokenPluginWarning):
        broken = load_plugins()
    registries = (hcteach.METHODS, hcteach.DATASETS, hcteach.EXERCISES, hcteach.WIDGETS)
    if check:
        passed = [outcome for registry in registries for outcome in _checked(registry)]
        print(f"{sum(passed)} of {len(passed)} passed." if passed else "There is nothing to check.")
    else:
        print("\n\n".join("\n".join(_listing(registry)) for registry in registries))
    for package, reason in broken.items():
        print(f"\nSkipped the plugin {package}. {reason}")
    if check and (broken or not all(passed)):
        sys.exit(1)


def _listing(registry: Registry[Any]) -> Iterator[str]:
    yield f"{registry.kind.capitalize()}s"
    for origin, entries in groupby(registry.entries(), key=lambda entry: entry.origin):
        names = ", ".join("/".join((entry.name, *entry.aliases)) for entry in entries)
        yield from textwrap.wrap(
            f"  {origin}: {names}", 96, subsequent_indent="    ", break_on_hyphens=False
        )


def _checked(registry: Registry[Any]) -> Iterator[bool]:
    run_checks = getattr(conformance, f"check_{registry.kind.replace(' ', '')}")
    for entry in registry.entries():
        if entry.origin == BUILT_IN:
            continue
        subject = f"{entry.origin}: {registry.kind} {entry.name}"
        if registry is hcteach.WIDGETS and needs_arguments(entry.name):
            print(f"not run  {subject} needs arguments; give them to check_widget in Python")
            continue
        try:
            run_checks(entry.name)
        except conformance.ConformanceError as error:
            print(f"FAILED   {subject}\n{textwrap.indent(str(error), '  ')}")
            yield False
        else:
            print(f"ok       {subject}")
            yield True
