"""What every widget shares: settings, a scene drawn from them, and a picture to fall back on."""

import json
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, overload

import anywidget
import traitlets
from jupyter_client.jsonutil import json_default
lazy from matplotlib.figure import Figure

from hcteach.widgets.bundle import bundle
lazy from hcteach.views.figures.axes import png

type Scene = dict[str, Any]
"""Plain JSON for the browser to draw."""


class Setting[T](traitlets.TraitType[T, Any]):
    """An input of a widget. Assigning to it redraws, or raises and leaves all as it was.

    ``convert`` checks a new value, and returns it in the form to keep. ``default`` is the value
    of a new widget that is given none.
    """

    allow_none = True
    default_value = None

    @overload
    def __init__(self: Setting[Any]) -> None: ...
    @overload
    def __init__(self, convert: Callable[[Any], T], default: Any = None) -> None: ...
    def __init__(
        self, convert: Callable[[Any], Any] = lambda value: value, default: Any = None
    ) -> None:
        super().__init__(allow_none=True)
        self.convert, self.initial = convert, default

    def __set__(self, widget: Any, value: Any) -> None:
        widget.update(**{str(self.name): value})


def action[Action: Callable[..., Any]](method: Action) -> Action:
    """Let the widget's script call this method, by ``ui.request(name, arguments)``."""
    method.is_action = True  # type: ignore[attr-defined]
    return method


class Widget(anywidget.AnyWidget):
    """A widget whose picture is a function of its settings.

    A subclass names its `script`, declares each `Setting`, and writes `build`, `describe` and
    `draw_figure`. State that the browser changes by itself is an ordinary synced trait.

    Attributes
    ----------
    scene
        What `build` last returned.
    error
        Why the last thing done in the browser was refused. Empty if it was not.
    """

    script: ClassVar[Path | str]
    figure_size: ClassVar[tuple[float, float]] = (8.0, 3.4)

    error = traitlets.Unicode().tag(sync=True)
    live = traitlets.Bool(True).tag(sync=True)
    # As one string, which spares ipywidgets a walk through the scene on either side.
    _scene_json = traitlets.Unicode().tag(sync=True)
    _answered = traitlets.Float().tag(sync=True)  # the id of the last request

    def __init__(self, **settings: Any) -> None:
        self.scene: Scene = {}
        defaults = {
            name: t.initial for name, t in self._settings().items() if t.initial is not None
        }
        self.update(**defaults | settings)  # first, so that bad input opens nothing in the browser
        self._esm, self._css = bundle(Path(self.script))
        super().__init__()
        self.on_msg(self._on_request)

    def build(self) -> Scene:
        """Compute what to draw from the settings. A ValueError refuses them."""
        raise NotImplementedError

    def describe(self) -> str:
        """What the widget shows, in a sentence that is the same in every run."""
        raise NotImplementedError

    def draw_figure(self, figure: Figure) -> None:
        """Draw the still picture that stands in where widgets do not run."""
        raise NotImplementedError

    @action
    def update(self, **settings: Any) -> None:
        """Change several settings at once. If they are refused, none changes."""
        known = self._settings()
        if unknown := settings.keys() - known.keys():
            raise ValueError(f"There is no setting {min(unknown)!r}. Try: {', '.join(known)}.")
        new = {name: known[name].convert(value) for name, value in settings.items()}
        old = {name: getattr(self, name) for name in settings}
        with self.hold_sync():
            # Silently, so that observers never hear of a value that is then refused.
            self._trait_values.update(new)
            try:
                scene = self.build()
                text = json.dumps(
                    scene, separators=(",", ":"), default=json_default, allow_nan=False
                )
            except BaseException:
                self._trait_values.update(old)
                raise
            self.scene, self._scene_json, self.error = scene, text, ""
        for name in settings:
            self._notify_trait(name, old[name], getattr(self, name))

    def offline_state(self) -> Scene:
        """The traits with which the script runs in a page that has no kernel.

        The script is under ``_esm`` and its style sheet under ``_css``.
        """
        state = {key: value for key, value in self.get_state().items() if key[0] != "_"}
        state.pop("layout")
        own = {name: getattr(self, name) for name in ("_scene_json", "_esm", "_css")}
        return state | own | {"live": False, "error": ""}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.describe()}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Scene, Scene] | None:
        if (output := super()._repr_mimebundle_(**kwargs)) is None:
            return None
        figure, alt = Figure(self.figure_size, layout="constrained"), self.describe()
        self.draw_figure(figure)
        about = {"image/png": {"alt": alt, "width": round(figure.get_figwidth() * 96)}, "alt": alt}
        return output[0] | {"image/png": b64encode(png(figure)).decode()}, output[1] | about

    def _settings(self) -> dict[str, Setting[Any]]:
        return {name: t for name, t in self.traits().items() if isinstance(t, Setting)}

    def _on_request(self, _: object, request: Scene, buffers: object) -> None:
        with self.hold_sync():  # one message carries the whole answer
            self.error, self._answered = "", request["id"]
            try:
                method: Any = getattr(self, name := request["hcteach_action"], None)
                if not getattr(method, "is_action", False):
                    raise ValueError(f"This widget has no action {name!r}.")
                method(**request["arguments"])
            except Exception as error:  # a plugin may raise anything, and the log is unseen
                is_ours = isinstance(error, ValueError)
                self.error = str(error) if is_ours else f"{type(error).__name__}: {error}"
