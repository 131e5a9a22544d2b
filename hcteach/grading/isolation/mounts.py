"""Which files a sandbox can see: programs and Python's libraries, read-only, and nothing else."""

import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions, entry_points
from importlib.util import find_spec
from pathlib import Path

from hcteach.core.registry import ENTRY_POINT_GROUP

_SYSTEM = ("/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime")
_OF_A_PREFIX = ("bin", "lib", "lib64", "libexec", "share/fonts", "share/zoneinfo", "pyvenv.cfg")


def packages() -> list[Path]:
    """Where hcteach and its plugins are. Installed as editable, they lie beside other work."""
    plugins = (point.module.partition(".")[0] for point in entry_points(group=ENTRY_POINT_GROUP))
    specs = filter(None, map(find_spec, sorted({"hcteach", *plugins})))
    places = (spec.submodule_search_locations or [str(spec.origin)] for spec in specs)
    return [Path(place) for group in places for place in group]


def libraries() -> set[Path]:
    """The paths that running Python needs. No prefix is whole, since a course folder can be one."""
    prefixes = {"/usr", sys.prefix, sys.base_prefix, sys.exec_prefix, sys.base_exec_prefix}
    paths = {Path(prefix, part) for prefix in prefixes for part in _OF_A_PREFIX}
    paths |= {*map(Path, _SYSTEM), Path(sysconfig.get_path("stdlib")), *packages()}
    for entry in map(Path, sys.path):
        is_for_packages = entry.name in ("site-packages", "dist-packages")
        paths.update([entry] if is_for_packages else _installed_in(entry))
    present = {path.absolute() for path in paths if os.access(path, os.R_OK)}
    return present | {path.resolve() for path in present}


def _installed_in(folder: Path) -> Iterator[Path]:
    """What ``pip install --target`` put there, without whatever else the folder holds."""
    for distribution in distributions(path=[str(folder)]):
        if distribution.read_text("RECORD"):
            names = {file.parts[0] for file in distribution.files or ()}
            yield from (folder / name for name in names - {"..", "/"})


def mounts(private: Iterable[Path]) -> list[str]:
    """bubblewrap's arguments to show the libraries, and to cover ``private`` paths among them."""
    shown = {library: library.resolve() for library in libraries()}
    covered = {
        library / path.relative_to(source)
        for path in (path.resolve() for path in private if path.exists())
        for library, source in shown.items()
        if source in path.parents
    } - shown.keys()
    places = {*shown, *covered}
    arguments: list[str] = []
    last: list[str] = []
    for place in sorted(places):  # a folder comes before what is in it
        in_sight = next((parent for parent in place.parents if parent in places), None) in shown
        if place in shown and not in_sight:
            # Left to itself, bubblewrap would make the parents closed to others.
            arguments += ["--dir", str(place.parent), "--ro-bind", str(shown[place]), str(place)]
        elif place in covered and in_sight and place.is_dir():
            arguments += ["--tmpfs", str(place)]
            last += ["--remount-ro", str(place)]
        elif place in covered and in_sight:
            arguments += ["--ro-bind", os.devnull, str(place)]
    return arguments + last
