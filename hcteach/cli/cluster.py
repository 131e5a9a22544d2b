"""``hcteach cluster``."""

import csv
import sys
from pathlib import Path
from typing import Annotated

import numpy as np
from cyclopts import Parameter
lazy from matplotlib.figure import Figure

from hcteach.cli.file_options import FileOptions, check_outputs
from hcteach.cli.method_options import MethodName, Settings, configured_method
from hcteach.core.arithmetic import whole_number
from hcteach.core.spreadsheet import inert
from hcteach.data.hierarchy import Hierarchy
from hcteach.methods.cluster import cluster as build_tree
lazy from hcteach.views.figures.dendrogram import plot_dendrogram

_PICTURES = (".png", ".svg", ".pdf")


def cluster(
    source: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    method: MethodName = "average",
    settings: Settings = (),
    k: Annotated[int | None, Parameter(name=["--clusters", "-k"])] = None,
    height: float | None = None,
    plot: Path | None = None,
    newick: Path | None = None,
    scipy: Path | None = None,
    reading: FileOptions = FileOptions(),  # noqa: B008 (it is frozen)
) -> None:
    """Cluster a file. Prints `label,cluster` as CSV, with clusters numbered from 0.

    Parameters
    ----------
    source
        A CSV, TSV, text or xlsx file; `-` for standard input; or a data set such as iris.
    k
        Cut the tree into this many clusters.
    height
        Cut the tree at this height.
    plot
        Draw the dendrogram in this PNG, SVG or PDF file.
    newick
        Write the tree to this file in Newick format.
    scipy
        Write SciPy's linkage matrix to this file: NumPy's format if it ends in .npy, else CSV.
    """
    is_cut = k is not None or height is not None
    if (k is not None and height is not None) or not (is_cut or plot or newick or scipy):
        raise ValueError(
            "Say where to cut the tree, with one of -k and --height, such as -k 3. Or keep it "
            "whole, with --plot, --newick or --scipy."
        )
    if plot and plot.suffix.lower() not in _PICTURES:
        raise ValueError(f"--plot needs a file that ends in {', '.join(_PICTURES)}, not {plot}.")
    check_outputs(source, plot, newick, scipy)
    chosen, data = configured_method(method, settings), reading.read(source)
    if k is not None:
        whole_number(k, "k", 1, len(data))

    tree = build_tree(data, chosen)
    numbers = tree.cut(k, height).tolist() if is_cut else None
    if newick:
        newick.write_text(tree.to_newick() + "\n", encoding="utf-8")
    if scipy and scipy.suffix == ".npy":
        np.save(scipy, tree.to_scipy())
    elif scipy:
        np.savetxt(scipy, tree.to_scipy(), fmt="%.17g", delimiter=",")
    if plot:
        _save_dendrogram(tree, plot, k, height)
    if numbers is not None:
        table = csv.writer(sys.stdout, lineterminator="\n")
        table.writerow(["label", "cluster"])
        table.writerows(zip(map(inert, tree.labels), numbers, strict=True))


def _save_dendrogram(tree: Hierarchy, path: Path, k: int | None, height: float | None) -> None:
    # Unlike a notebook's figure, a file can be as wide as its labels need.
    width = 4 + 0.11 * len(tree) if len(tree) <= 200 else 12
    figure = Figure(figsize=(width, 5), layout="constrained")
    plot_dendrogram(tree, figure.subplots(), k=k, height=height)
    figure.savefig(path, dpi=150)
