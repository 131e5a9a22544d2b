"""From a real key press or pointer move to the next paint, in JupyterLab, beside `interact`."""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

from benchmarks.harness import SEED, Row
from tests.browser.lab import chromium, jupyterlab

_REPEATS = 12

_SET_UP = f"""
import hcteach as hc, matplotlib.pyplot as plt
from IPython.display import display
from ipywidgets import IntSlider, interact
from scipy.cluster.hierarchy import dendrogram, fcluster, linkage

def blobs(n):
    return hc.load("blobs", n=n, seed={SEED})

def baseline(moves_a_point, reuses_figure):
    X = blobs(30).points.copy()
    tree, kept = linkage(X, "average"), plt.subplots(1, 2, figsize=(9, 3.5))
    plt.close(kept[0])

    @interact(at=IntSlider(1, 1, 29))
    def draw(at):
        X[0, 0] += 0.1 * moves_a_point
        Z = linkage(X, "average") if moves_a_point else tree
        figure, (left, right) = kept if reuses_figure else plt.subplots(1, 2, figsize=(9, 3.5))
        left.clear(), right.clear()
        left.scatter(*X.T, c=fcluster(Z, 30 - at, "maxclust"))
        dendrogram(Z, ax=right, color_threshold=Z[at - 1, 2])
        display(figure) if reuses_figure else plt.show()
"""

# A task queued from an animation frame runs once that frame has been painted.
_START_CLOCK = """(element, [input, selector]) => {
    const began = new Promise(done => document.addEventListener(
        input, event => done(event.timeStamp), {once: true, capture: true}));
    const painted = new Promise(done => new MutationObserver(async (changes, observer) => {
        const drawn = changes.flatMap(({target, addedNodes}) => [
            (target.closest ? target : target.parentElement)?.closest(selector),
            ...[...addedNodes].map(n => n.matches?.(selector) ? n : n.querySelector?.(selector)),
        ]).find(Boolean);
        if (!drawn) return;
        observer.disconnect();
        await drawn.decode?.();
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    }).observe(element, {
        subtree: true, childList: true, characterData: true, attributeFilter: ["d"],
    }));
    window.latency = Promise.all([began, painted]).then(([start, end]) => (end - start) / 1000);
}"""


def _latency(notebook: Any, event: str, drawn: str, act: Callable[[int], None]) -> float:
    times = []
    for repeat in range(_REPEATS + 1):
        notebook.evaluate("0")  # the kernel is idle again
        notebook.element.evaluate(_START_CLOCK, [event, drawn])
        time.sleep(random.uniform(0.1, 0.15))  # so the input comes at any moment of a frame
        act(repeat)
        times.append(notebook.page.evaluate("latency"))
    return statistics.median(times[1:])


def _interact(notebook: Any, moves_a_point: bool, reuses_figure: bool) -> float:
    notebook.write(f"baseline({moves_a_point}, {reuses_figure})")
    notebook.run_all()
    notebook.element.locator("img").wait_for()
    handle = notebook.element.locator(".noUi-handle")
    return _latency(notebook, "keydown", "img", lambda _: handle.press("ArrowRight"))


def _step(notebook: Any, count: int, method: str) -> float:
    widget = notebook.show(f"w = hc.explore(blobs({count}), {method!r}, step={count // 2}); w")
    scrubber = widget.get_by_role("slider")
    return _latency(notebook, "keydown", ".hc-says", lambda _: scrubber.press("ArrowRight"))


def _drag(notebook: Any, count: int, method: str) -> float:
    widget = notebook.show(f"w = hc.explore(blobs({count}), {method!r}, step={count // 2}); w")
    box, mouse = widget.locator(".hc-point").last.bounding_box(), notebook.page.mouse
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    mouse.move(x, y)
    mouse.down()
    # The point itself follows at once. The table and the tree change when Python has answered.
    seconds = _latency(
        notebook, "pointermove", ".hc-link", lambda at: mouse.move(x - 6 * at - 6, y)
    )
    mouse.up()
    return seconds


def _echo(notebook: Any) -> float:
    """The least that any drag can take: a slider whose callback only changes a word."""
    notebook.write(
        "from ipywidgets import HTML; slider, word = IntSlider(), HTML(); display(slider, word)\n"
        "slider.observe(lambda change: setattr(word, 'value', f'<b>{change.new}</b>'), 'value')"
    )
    notebook.run_all()
    handle = notebook.element.locator(".noUi-handle")
    return _latency(notebook, "keydown", "b", lambda _: handle.press("ArrowRight"))


def _sent(notebook: Any) -> str:
    size = notebook.evaluate("len(__import__('json').dumps(w.scene))")
    return f"{size / 1000:,.0f} kB for the whole run"


def measure() -> Iterator[Row]:
    """Median times to paint a step, and a drag that clusters again."""
    with chromium() as browser, jupyterlab(browser) as lab:
        notebook = lab.open()
        notebook.evaluate("0", after=_SET_UP)
        for work, timed, target in (("A step", _step, "15x"), ("A drag", _drag, "5x")):
            usual, reusing = (_interact(notebook, timed is _drag, reuse) for reuse in (False, True))
            ours = timed(notebook, 30, "average")
            yield Row(f"{work}, 30 points", ours, "interact", usual, target, _sent(notebook))
            yield Row(f"{work}, 30 points", ours, "interact, reusing its figure", reusing)
        for method in ("ward", "diana", "prim"):
            seconds = _step(notebook, 200, method)
            yield Row(
                f"A step of {method}, 200 points", seconds, target="50 ms", note=_sent(notebook)
            )
        yield Row("A drag, 200 points", _drag(notebook, 200, "average"))
        yield Row("A round trip to the kernel that computes nothing", _echo(notebook))
