"""A plugin's type hints give its options their menus, and never stop it from running."""

from dataclasses import replace
from typing import Literal

import hcteach as hc

type Side = Literal["left", "right"]


def test_an_option_s_choices_come_from_its_hint():
    def steps(data: Unknown, choose, *, side: Side = "left", end: Literal[1, 2] = 1):  # noqa: F821
        yield from ()

    method = replace(hc.METHODS["diana"], generate=steps)
    assert method.defaults == {"side": "left", "end": 1}
    assert (method.choices("side"), method.choices("end")) == (("left", "right"), (1, 2))
