"""For the widgets that are about coefficients, and so take Lance-Williams methods only."""

from hcteach.core.linkage import Linkage
from hcteach.steps import METHODS, Method, find_method
from hcteach.widgets import drawing


def as_linkage_method(method: str | Method) -> Method:
    """The method, or a ValueError if it has no coefficients."""
    linkage_of(found := find_method(method))
    return found


def linkage_of(method: Method) -> Linkage:
    """The method's coefficient rule."""
    if method.linkage is None:
        names = ", ".join(name for name, _ in linkage_menu())
        raise ValueError(
            f"{method.title} has no Lance-Williams coefficients. Choose from: {names}."
        )
    return method.linkage


def linkage_menu(*in_use: Method) -> list[tuple[str, str]]:
    """`drawing.method_menu`, less the methods that have no coefficients."""
    others = {method.name for method in METHODS.values() if method.linkage is None}
    return [(name, title) for name, title in drawing.method_menu(*in_use) if name not in others]
