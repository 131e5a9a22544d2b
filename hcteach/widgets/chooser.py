"""A widget's data: given in Python, chosen from the menu, uploaded or pasted."""

import ast
import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from hcteach.data.catalogue import DATASETS, as_dataset, load
from hcteach.data.dataset import Dataset
from hcteach.widgets import editing
from hcteach.widgets.base import Scene, Setting, Widget, action
lazy from hcteach.reading import files

_FOR_ANY = ("labels", "skip_rows", "decimal", "separator", "sheet", "encoding")
_FOR_POINTS = (
    *_FOR_ANY,
    *("header", "columns", "leave_out", "classes", "metric"),
    *("keep_totals", "allow_square"),
)


class DataWidget(Widget):
    """A widget with a `data` setting, for js/parts/chooser.js. Put `data_menu` in its scene."""

    most_objects: ClassVar[int]
    """The chooser takes a sample of any larger data, under a title that says so."""

    data = Setting(as_dataset)

    def __init__(self, **settings: Any) -> None:
        self._own: dict[str, Dataset] = {}
        self._notes: dict[str, str] = {}
        super().__init__(**settings)

    def data_menu(self) -> Scene:
        """The title of the data in use and of all that can be chosen, and how it was read."""
        title, listed = _title(self.data), list(DATASETS)
        unlisted = (name for name in dict.fromkeys([*self._own, title]) if name not in listed)
        origin = title.removesuffix(editing.EDITED)
        # The notes on data from a cell were printed there.
        notes = self._notes.get(origin, "")
        return {"title": title, "origin": origin, "titles": [*unlisted, *listed], "notes": notes}

    @action
    def update(self, **settings: Any) -> None:
        """Change several settings at once. Data stays on the menu, as given and as last edited."""
        super().update(**settings)
        self._own[_title(self.data)] = self.data

    @action
    def choose_data(self, title: str) -> None:
        """Use an entry of the menu."""
        self._use(self._own[title] if title in self._own else load(title))

    @action
    def read_data(
        self,
        kind: str,
        text: str = "",
        base64: str | None = None,
        name: str = "the pasted table",
        standardise: bool = False,
        drop_incomplete: bool = False,
        options: str = "",
    ) -> None:
        """Use a pasted ``text``, or an upload in ``base64``, as one of the form's kinds.

        ``options`` are the reader's, as typed in a call, so that its advice can be followed here.
        """
        scale = "zscore" if standardise else None
        readers: dict[str, Callable[..., Dataset]] = {
            "points": partial(files.read_points, scale=scale, drop_incomplete=drop_incomplete),
            "distances": files.read_distances,
            "squared": partial(files.read_distances, squared=True),
            "similarities": files.read_similarities,
        }
        # Without a line break, the readers would take the text for a path.
        source = f"{text}\n" if base64 is None else b64decode(base64)
        given = _typed_options(options, _FOR_POINTS if kind == "points" else _FOR_ANY)
        try:
            data = readers[kind](source, name=name, quiet=True, **given)
        except ValueError as error:
            raise ValueError(_for_the_form(str(error))) from None
        self._use(data)

    def _use(self, data: Dataset) -> None:
        if len(data) > self.most_objects:
            share = f"{self.most_objects:,} of {len(data):,}"
            notes = (*data.notes, f"Showing a sample of {share} objects.")
            sample = data.sample(self.most_objects)
            data = replace(sample, title=f"{data.title}, {share}", notes=notes)
        self._notes[_title(data)] = " ".join([*data.notes, *_on_units(data)])
        self.data = data


def _typed_options(text: str, known: tuple[str, ...]) -> dict[str, Any]:
    try:
        call = ast.parse(f"read({text})", mode="eval").body
        if not isinstance(call, ast.Call) or call.args:
            raise ValueError(text)
        options = {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
    except SyntaxError, ValueError:
        raise ValueError('Write options as name=value, such as skip_rows=2, decimal=",".') from None
    if unknown := options.keys() - set(known):
        raise ValueError(f"This data has no option {min(unknown)}. Try: {', '.join(known)}.")
    return options


def _for_the_form(message: str) -> str:
    """A reader's refusal, pointing to the form's controls and not to Python."""
    message = message.replace("drop_incomplete=True", "“Drop incomplete rows”")
    message = re.sub(r"hc\.read_(\w+)", r"“\1” under “It holds”", message)
    return message + " Such a setting goes in “Options”." * bool(re.search(r"\w=\S", message))


def _on_units(data: Dataset) -> Iterator[str]:
    """Why the map is a line, if it is."""
    if data.points is not None and len(data.features) > 2:
        spreads = data.points.var(axis=0)
        if spreads.max() > 0.99 * spreads.sum():
            yield (
                f"Over 99% of the variance is in {data.features[spreads.argmax()]}, so it decides "
                "the distances. In a cell, data.scaled() puts the features on one scale."
            )


def _title(data: Dataset) -> str:
    return data.title or editing.UNTITLED
