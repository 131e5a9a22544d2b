"""Named methods, data sets, exercises and widgets, from the kit and from plugins alike.

A plugin package names a module, or a function to call, in the entry-point group
``hcteach.plugins``. Each registry names the kit's own such function. Both load on first use.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from typing import Any
lazy from difflib import get_close_matches
lazy from importlib.metadata import entry_points

ENTRY_POINT_GROUP = "hcteach.plugins"
BUILT_IN = "built-in"
THIS_PROGRAM = "this program"
_MOST_LISTED = 40  # more names than this would bury the message

REGISTRIES: dict[str, Registry[Any]] = {}
"""Every registry that has been imported, by the kind of thing that it holds."""

_origins = [THIS_PROGRAM]  # a stack: the last item is whoever is registering now


class BrokenPluginWarning(UserWarning):
    """An installed plugin failed to load, so none of its entries are offered."""


@dataclass(frozen=True)
class Entry[T]:
    """A registered thing, its names, and the package that it came from."""

    name: str
    value: T
    aliases: tuple[str, ...]
    origin: str


class Registry[T](Mapping[str, T]):
    """Things of one kind by name, in any letter case.

    Parameters
    ----------
    kind
        What the things are called in messages, such as ``"method"``.
    built_ins
        A module whose ``register()`` adds the kit's own entries.
    """

    def __init__(self, kind: str, built_ins: str) -> None:
        self.kind = kind
        self._built_ins: str | None = built_ins
        self._entries: dict[str, Entry[T]] = {}  # under each name and alias
        REGISTRIES[kind] = self

    def add(self, name: str, value: T, aliases: Iterable[str] = ()) -> T:
        """Register ``value``. Adding a name again replaces it, so a cell can be run twice."""
        self._load_built_ins()
        load_plugins()  # so that who holds a name never depends on what was looked up before
        aliases = [aliases] if isinstance(aliases, str) else list(aliases)
        for text in (name, *aliases):
            checked_name(text, self.kind)
        entry = Entry(_key(name), value, tuple(map(_key, aliases)), _origins[-1])
        for key in (entry.name, *entry.aliases):
            holder = self._entries.get(key)
            if holder and (holder.origin, holder.name) != (entry.origin, entry.name):
                raise ValueError(
                    f"The {self.kind} name {key!r} {_claim(holder, key)}. Choose another name."
                )
        self.remove(entry.name)
        self._entries.update(dict.fromkeys((entry.name, *entry.aliases), entry))
        return value

    def remove(self, name: str) -> None:
        """Forget an entry that this program added."""
        self._forget(lambda entry: (entry.name, entry.origin) == (_key(name), _origins[-1]))

    def find(self, name: str) -> T:
        """The thing called ``name``, or a ValueError that lists what there is."""
        if name in self:
            return self[name]
        close = get_close_matches(_key(name), self._entries, n=1)
        guess = f" Did you mean {close[0]!r}?" if close else ""
        listed = f" Choose from: {', '.join(self)}." if len(self) <= _MOST_LISTED else ""
        raise ValueError(f"Unknown {self.kind} {name!r}.{guess}{listed}")

    def entries(self) -> list[Entry[T]]:
        """Every entry once: built-ins first, then in the order of registration."""
        self._load_built_ins()
        load_plugins()
        return [entry for key, entry in self._entries.items() if key == entry.name]

    def __getitem__(self, name: str) -> T:
        self._load_built_ins()
        if _key(name) not in self._entries:
            load_plugins()
        return self._entries[_key(name)].value

    def __iter__(self) -> Iterator[str]:
        return (entry.name for entry in self.entries())

    def __len__(self) -> int:
        return len(self.entries())

    def __repr__(self) -> str:
        return f"<{self.kind}s: {', '.join(self)}>"

    def _forget(self, is_unwanted: Callable[[Entry[T]], bool]) -> None:
        self._entries = {k: entry for k, entry in self._entries.items() if not is_unwanted(entry)}

    def _load_built_ins(self) -> None:
        if self._built_ins is not None:
            register = _register_as(BUILT_IN, partial(import_module, self._built_ins)).register
            self._built_ins = None
            _register_as(BUILT_IN, register)


def checked_name(name: object, kind: str) -> str:
    """``name`` if it is one. A decorator that is used without a name gets a function instead."""
    if not isinstance(name, str) or not name.strip():
        raise ValueError(f"The {kind}'s name must be some text, such as 'mine', not {name!r}.")
    return name


def load_plugins() -> Mapping[str, str]:
    """Load the installed plugins, once. Returns why each broken one was skipped, by package."""
    # A plugin may look a name up while it registers, which must not start the loading again.
    return _load_installed() if _origins == [THIS_PROGRAM] else {}


@cache
def _load_installed() -> dict[str, str]:
    broken: dict[str, str] = {}
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name):
        package = point.dist.name if point.dist else point.name
        try:
            if package not in broken and callable(hook := _register_as(package, point.load)):
                _register_as(package, hook)
        except (Exception, SystemExit) as error:
            broken[package] = f"{type(error).__name__}: {error}"
            for registry in REGISTRIES.values():
                registry._forget(lambda entry: entry.origin in broken)
    for package, reason in broken.items():
        warnings.warn(f"Skipped the plugin {package}. {reason}", BrokenPluginWarning, stacklevel=2)
    return broken


def _claim(holder: Entry[Any], key: str) -> str:
    if holder.origin == BUILT_IN:
        return "is built in"
    role = "" if key == holder.name else f", as another name for {holder.name!r}"
    return f"is already registered by {holder.origin}{role}"


def _register_as(origin: str, register: Callable[[], Any]) -> Any:
    _origins.append(origin)
    try:
        return register()
    finally:
        _origins.pop()


def _key(name: str) -> str:
    return str(name).strip().casefold()
