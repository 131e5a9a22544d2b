"""What lessons, stored notebooks and the offline export assume of a widget."""

import json
import re
from base64 import b64decode
from collections.abc import Callable
from functools import partial
from typing import Any

from hcteach.conformance.rules import enforce, require
from hcteach.core.signatures import signature_of
from hcteach.widgets.base import Setting, Widget
from hcteach.widgets.catalogue import WIDGETS

type Make = Callable[[], Widget]

_ADDRESS = re.compile(r"""["'`(](https?://(?!www\.w3\.org/)[^\s"'`)]+)""")


def check_widget(name: str, *arguments: Any, **options: Any) -> None:
    """Make a registered widget with these arguments, and raise a ConformanceError if it misbehaves.

    Its script is read but not run.

    >>> check_widget("cut", "lecture5", k=3)
    """
    subject = f"The widget {name!r}"
    cases = {"as made": partial(WIDGETS.find(name), *arguments, **options)}
    enforce(subject, [can_be_made], cases)
    enforce(subject, [is_built_on_the_base_class], cases)
    rules = (
        has_a_stable_repr,
        has_a_picture_to_fall_back_on,
        has_a_state_of_plain_json,
        needs_no_network,
        keeps_its_state_when_a_setting_is_refused,
    )
    enforce(subject, rules, cases)


def needs_arguments(name: str) -> bool:
    """Whether a registered widget cannot be made from its name alone."""
    try:
        signature_of(WIDGETS.find(name)).bind()
    except TypeError:
        return True
    return False


def can_be_made(make: Make) -> None:
    """Making it builds its scene, which must be plain JSON."""
    make()


def is_built_on_the_base_class(make: Make) -> None:
    """The export and Predict can host nothing else."""
    made = make()
    require(isinstance(made, Widget), f"a {type(made).__name__} is no hcteach.widgets.base.Widget")


def has_a_stable_repr(make: Make) -> None:
    """A stored notebook is tested by comparing it."""
    first, second = make(), make()
    require(repr(first) == repr(second), f"{first!r} and then {second!r}")


def has_a_picture_to_fall_back_on(make: Make) -> None:
    """It is all that a reader sees until the notebook is run."""
    output = make()._repr_mimebundle_()
    require(output and b64decode(output[0]["image/png"]).startswith(b"\x89PNG"), "there is no PNG")


def has_a_state_of_plain_json(make: Make) -> None:
    """No arrays, fractions or NaN, which a page cannot hold."""
    json.dumps(make().offline_state(), allow_nan=False)


def needs_no_network(make: Make) -> None:
    """A classroom may have none."""
    state = make().offline_state()
    addresses = _ADDRESS.findall(state["_esm"] + state["_css"])
    require(not addresses, f"it refers to {', '.join(addresses)}")


def keeps_its_state_when_a_setting_is_refused(make: Make) -> None:
    """A bad edit must cost the student nothing."""
    widget = make()
    for name, trait in widget.traits().items():
        before = repr(widget), widget.offline_state()
        try:
            if isinstance(trait, Setting):
                setattr(widget, name, "no such value")
        except ValueError:
            require(before == (repr(widget), widget.offline_state()), f"a bad {name} changed it")
