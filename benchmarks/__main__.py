"""Print a Markdown table for each module ``bench_NAME`` here, from its ``measure()``."""

import os
import pkgutil
import platform
import sys
from importlib import import_module

import benchmarks
from benchmarks.harness import HEADER, SEED


def main(asked: list[str]) -> None:
    """Run the benchmarks that are named, or all."""
    modules = (module.name for module in pkgutil.iter_modules(benchmarks.__path__))
    names = [name.removeprefix("bench_") for name in modules if name.startswith("bench_")]
    if unknown := set(asked) - set(names):
        sys.exit(f"Unknown benchmark {unknown.pop()!r}. Choose from: {', '.join(names)}.")
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{system}, Python {platform.python_version()}, seed {SEED}")
    for name in asked or names:
        print(f"\n## {name}\n\n{HEADER}")
        for row in import_module(f"benchmarks.bench_{name}").measure():
            print(row.markdown(), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
