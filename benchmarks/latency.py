"""The time from a real key press or pointer move to the next paint, in JupyterLab."""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

# A task queued from an animation frame runs once that frame has been painted.
_START_CLOCK = """(element, [input, selector]) => {
    const began = new Promise(done => document.addEventListener(
        input, event => done(event.timeStamp), {once: true, capture: true}));
    const painted = new Promise((done, fail) => {
        setTimeout(fail, 60_000, `${selector} did not change`);
        new MutationObserver(async (changes, observer) => {
            const drawn = changes.flatMap(({target, addedNodes}) => [
                (target.closest ? target : target.parentElement)?.closest(selector),
                ...[...addedNodes].map(node =>
                    node.matches?.(selector) ? node : node.querySelector?.(selector)),
            ]).find(Boolean);
            if (!drawn) return;
            observer.disconnect();
            await drawn.decode?.();
            requestAnimationFrame(() => setTimeout(() => done(performance.now())));
        }).observe(element, {
            subtree: true, childList: true, characterData: true, attributeFilter: ["d"],
        });
    });
    window.latency = Promise.all([began, painted]).then(([start, end]) => (end - start) / 1000);
}"""


def latency(
    notebook: Any, event: str, drawn: str, act: Callable[[int], object], repeats: int
) -> float:
    """The median time from the ``event`` that ``act`` causes until a change in ``drawn`` shows."""
    times = []
    for repeat in range(repeats + 1):
        notebook.evaluate("0")  # the kernel is idle again
        notebook.element.evaluate(_START_CLOCK, [event, drawn])
        time.sleep(random.uniform(0.1, 0.15))  # so that the input comes at any moment of a frame
        act(repeat)
        times.append(notebook.page.evaluate("latency"))
    return statistics.median(times[1:])


def by_keys(
    notebook: Any, control: Any, drawn: str, repeats: int, key: str = "ArrowRight"
) -> float:
    """The latency of a key on a control."""
    control.focus()
    return latency(notebook, "keydown", drawn, lambda _: control.press(key), repeats)


def by_dragging(notebook: Any, handle: Any, drawn: str, repeats: int) -> float:
    """The latency of a pointer that drags ``handle`` to the left."""
    handle.scroll_into_view_if_needed()
    box, mouse = handle.bounding_box(), notebook.page.mouse
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    mouse.move(x, y)
    mouse.down()
    stride = 110 / (repeats + 1)
    seconds = latency(
        notebook, "pointermove", drawn, lambda at: mouse.move(x - stride * (at + 1), y), repeats
    )
    mouse.up()
    return seconds
