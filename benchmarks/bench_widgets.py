"""Each widget in JupyterLab, beside `interact` drawing the same points and trees."""

from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any

from benchmarks.harness import SEED, Row
from benchmarks.latency import by_dragging, by_keys, latency
from tests.browser.lab import chromium, jupyterlab

_MANY, _FEW = 26, 7  # a run on 30 points has 29 steps
_ROUNDS = 5
_NO_EXTENSION = "--ServerApp.jpserver_extensions=hcteach.widgets.prompt_socket=False"

_SET_UP = f"""
import hcteach as hc, matplotlib.pyplot as plt
from IPython.display import display
from ipywidgets import IntSlider, interact
from scipy.cluster.hierarchy import dendrogram, fcluster, linkage

def blobs(n):
    return hc.load("blobs", n=n, seed={SEED})

def baseline(n, moves_a_point=False, methods=("average",), reuses_figure=False):
    X, shape = blobs(max(n, 6)).points[:n].copy(), dict(nrows=len(methods), ncols=2, squeeze=False)
    trees, kept = [linkage(X, m) for m in methods], plt.subplots(**shape, figsize=(9, 3.5))
    plt.close(kept[0])

    @interact(at=IntSlider(1, 1, 29))
    def draw(at):
        X[0, 0] += 0.1 * moves_a_point
        figure, rows = kept if reuses_figure else plt.subplots(**shape, figsize=(9, 3.5))
        for method, tree, (left, right) in zip(methods, trees, rows):
            Z, k = linkage(X, method) if moves_a_point else tree, min(30 - at, n - 1)
            left.clear(), right.clear()
            left.scatter(*X.T, c=fcluster(Z, k, "maxclust"))
            dendrogram(Z, ax=right, color_threshold=Z[-k, 2], no_labels=n > 50)
        display(figure) if reuses_figure else plt.show()
"""


def _interact(notebook: Any, count: int, repeats: int = _FEW, **options: Any) -> float:
    notebook.write(f"baseline({count}, **{options})")
    notebook.run_all()
    notebook.element.locator("img").wait_for()
    return by_keys(notebook, notebook.element.locator(".noUi-handle"), "img", repeats)


def _step(notebook: Any, count: int, method: str) -> float:
    widget = notebook.show(f"w = hc.explore(blobs({count}), {method!r}, step={count // 2 - 14}); w")
    return by_keys(notebook, widget.get_by_role("slider"), ".hc-says", _MANY)


def _drag(notebook: Any, count: int, method: str, repeats: int = _MANY) -> float:
    widget = notebook.show(f"w = hc.explore(blobs({count}), {method!r}, step={count // 2}); w")
    # The point can move sooner. The tree changes only when Python has answered.
    return by_dragging(notebook, widget.locator(".hc-point").last, ".hc-link", repeats)


def _echo(notebook: Any) -> float:
    """A slider whose callback only changes a word."""
    notebook.write(
        "from ipywidgets import HTML; slider, word = IntSlider(), HTML(); display(slider, word)\n"
        "slider.observe(lambda change: setattr(word, 'value', f'<b>{change.new}</b>'), 'value')"
    )
    notebook.run_all()
    return by_keys(notebook, notebook.element.locator(".noUi-handle"), "b", _MANY)


def _sent(notebook: Any) -> str:
    size = notebook.evaluate("len(__import__('json').dumps(w.scene))")
    return f"{size / 1000:,.0f} kB for the whole run"


def _stepper(notebook: Any) -> Iterator[Row]:
    for work, timed, target in (("a step", _step, "15x"), ("a drag", _drag, "5x")):
        options = {"moves_a_point": timed is _drag}
        rounds = [  # in turns, so that a slow spell of the machine falls on all three
            (
                _interact(notebook, 30, **options),
                _interact(notebook, 30, **options, reuses_figure=True),
                timed(notebook, 30, "average"),
            )
            for _ in range(_ROUNDS)
        ]
        usual, reusing, ours = map(median, zip(*rounds, strict=True))
        work = f"Stepper, {work}, 30 points"
        yield Row(work, ours, "interact", usual, target, _sent(notebook))
        yield Row(work, ours, "interact, reusing its figure", reusing)
    usual = _interact(notebook, 200)
    for method in ("ward", "diana", "prim"):
        work, ours = f"Stepper, a step of {method}, 200 points", _step(notebook, 200, method)
        yield Row(work, ours, "interact", usual, "50 ms", _sent(notebook))
    usual = _interact(notebook, 200, moves_a_point=True)
    yield Row(
        "Stepper, a drag, 200 points", _drag(notebook, 200, "average", _FEW), "interact", usual
    )


def _sliders(notebook: Any) -> Iterator[Row]:
    again, both = {"moves_a_point": True}, {"moves_a_point": True, "methods": ("single", "ward")}
    for work, call, slider, drawn, counts, options in (
        ("Cut, another k", "explore_cut({})", "Clusters k", ".hc-says", (30, 2000), {}),
        (
            "Compare, more noise",
            "compare({}, ['single', 'ward'])",
            "Noise",
            ".hc-thread",
            (30, 500),
            both,
        ),
        ("Coefficients, another β", "explore_coefficients({})", "β", ".hc-link", (30, 200), again),
        ("Centres, another size", "explore_centres(nj=2)", "Size Nj", "dl", (3,), again),
    ):
        for count in counts:
            widget = notebook.show(f"hc.{call.format(f'blobs({count})')}")
            ours = by_keys(notebook, widget.get_by_role("slider", name=slider), drawn, _FEW)
            usual = _interact(notebook, count, **options)
            yield Row(f"{work}, {count:,} points", ours, "interact", usual)


def _others(notebook: Any) -> Iterator[Row]:
    point = notebook.show("hc.hunt_inversion()").locator(".hc-movable")
    ours = by_dragging(notebook, point, ".hc-hunt-lines", _FEW)
    yield Row(
        "Inversion hunt, a drag", ours, "interact", _interact(notebook, 3, moves_a_point=True)
    )

    cells = notebook.show("hc.perform(blobs(12))").locator("td[data-about]")
    texts = cells.all_text_contents()
    wrong = sorted(range(len(texts)), key=lambda at: -float(texts[at]))
    ours = latency(
        notebook, "keydown", ".hc-feedback", lambda at: cells.nth(wrong[at]).press("Enter"), _FEW
    )
    yield Row("You be the algorithm, a pick judged, 12 points", ours)
    yield Row("A round trip of ipywidgets that computes nothing", _echo(notebook))


@contextmanager
def _notebook(*server_arguments: str) -> Iterator[Any]:
    with chromium() as browser, jupyterlab(browser, *server_arguments) as lab:
        notebook = lab.open()
        notebook.evaluate("0", after=_SET_UP)
        yield notebook


def measure() -> Iterator[Row]:
    """Median times from an input to its paint."""
    with _notebook() as notebook:
        for rows in (_stepper, _sliders, _others):
            yield from rows(notebook)
    with _notebook(_NO_EXTENSION) as notebook:
        ours, usual = _drag(notebook, 30, "average"), _interact(notebook, 30, moves_a_point=True)
        yield Row("Stepper, a drag, 30 points, no server extension", ours, "interact", usual)
