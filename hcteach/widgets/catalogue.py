"""Widgets by name."""

from collections.abc import Callable
from typing import Any

from hcteach.core.registry import Registry, checked_name

WIDGETS: Registry[Callable[..., Any]] = Registry("widget", "hcteach.widgets.built_in")


def register_widget[Maker: Callable[..., Any]](name: str) -> Callable[[Maker], Maker]:
    """A decorator that lists a widget class, or a function that makes a widget, under ``name``."""
    checked_name(name, "widget")

    def register(maker: Maker) -> Maker:
        WIDGETS.add(name, maker)
        return maker

    return register
