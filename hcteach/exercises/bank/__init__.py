"""The kit's own exercises. Each module here has a ``register()`` that adds some."""

from importlib import import_module
from pkgutil import iter_modules


def register() -> None:
    """Add every module's exercises to the registry."""
    for name in sorted(module.name for module in iter_modules(__path__)):
        import_module(f"{__name__}.{name}").register()
