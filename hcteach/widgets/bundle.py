"""Join a widget's ES modules into one, since anywidget's modules cannot import each other.

A module says ``import { a, b } from "./neighbour.js"``, or ``from "hcteach/dom.js"`` for a shared
part, and puts ``export`` before a function, class or const. A ``.css`` file of the same name as a
module comes along with it.
"""

import re
from pathlib import Path
from typing import NamedTuple

from hcteach.views import palette

SCRIPTS = Path(__file__).parent / "js"

_SHARED = "hcteach/"
_IMPORT = re.compile(r"""^import\s*(\{[^}]*\})\s*from\s*["']([^"']+)["'];?""", re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


class Bundle(NamedTuple):
    """One self-contained ES module, and its style sheet."""

    script: str
    style: str


def bundle(entry: Path) -> Bundle:
    """The module at ``entry`` with all that it imports, each in a scope of its own."""
    names: dict[Path, str] = {}
    scripts, styles = [], [_palette_style()]

    def linked(path: Path) -> str:
        def local(match: re.Match[str]) -> str:
            bindings = re.sub(r"\s+as\s+", ": ", match[1])
            return f"const {bindings} = {include(_resolve(match[2], path))};"

        source = _IMPORT.sub(local, path.read_text(encoding="utf-8"))
        if (sheet := path.with_suffix(".css")).exists():
            styles.append(sheet.read_text(encoding="utf-8"))
        return source

    def include(path: Path) -> str:
        if path not in names:
            names[path] = f"module{len(names)}$"
            source = linked(path)
            exported = ", ".join(name for _, name in _EXPORT.findall(source))
            body = _EXPORT.sub(r"\1", source)
            scripts.append(
                f"const {names[path]} = (() => {{\n{body}return {{ {exported} }};\n}})();"
            )
        return names[path]

    main = linked(entry)
    return Bundle("\n".join([*scripts, main]), "\n".join(styles))


def _resolve(name: str, importer: Path) -> Path:
    folder = SCRIPTS / "parts" if name.startswith(_SHARED) else importer.parent
    path = (folder / name.removeprefix(_SHARED)).resolve()
    if not path.is_file():
        raise ValueError(
            f"{importer.name} imports {name!r}, which is not there. Import a file beside it, as "
            f"'./name.js', or a shared part, as '{_SHARED}dom.js'."
        )
    return path


def _palette_style() -> str:
    """The figures' colours, lifted to the least lightness that the theme needs."""
    colours = "".join(
        f"--hc-cluster-{number}: oklch(from {colour} max(l, var(--hc-least-lightness)) c h);"
        for number, colour in enumerate(palette.COLOURS)
    )
    return f".hc-widget {{{colours}}}"
