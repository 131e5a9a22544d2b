"""A widget's data: given in Python, chosen from the menu, uploaded or pasted."""

from base64 import b64decode
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from hcteach.data.catalogue import DATASETS, as_dataset, load
from hcteach.data.dataset import Dataset
from hcteach.widgets import editing
from hcteach.widgets.base import Scene, Setting, Widget, action


class DataWidget(Widget):
    """A widget with a `data` setting, for js/parts/chooser.js. Put `data_menu` in its scene."""

    most_objects: ClassVar[int]
    """The chooser takes a sample of any larger data, under a title that says so."""

    data = Setting(as_dataset)

    def __init__(self, **settings: Any) -> None:
        self._own: dict[str, Dataset] = {}
        self._chosen: Dataset | None = None
        super().__init__(**settings)

    def data_menu(self) -> Scene:
        """The title of the data in use and of all that can be chosen, and how it was read."""
        title, listed = _title(self.data), list(DATASETS)
        unlisted = (name for name in dict.fromkeys([*self._own, title]) if name not in listed)
        notes = self.data.notes if self.data is self._chosen else ()  # others were printed already
        return {"title": title, "titles": [*unlisted, *listed], "notes": " ".join(notes)}

    @action
    def update(self, **settings: Any) -> None:
        """Change several settings at once. Data stays on the menu, so that edits can be undone."""
        super().update(**settings)
        if not self.data.title.endswith(editing.EDITED):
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
    ) -> None:
        """Use a pasted ``text``, or an upload in ``base64``, as one of the form's kinds."""
        from hcteach.reading import files

        scale = "zscore" if standardise else None
        readers: dict[str, Callable[..., Dataset]] = {
            "points": partial(files.read_points, scale=scale, drop_incomplete=drop_incomplete),
            "distances": files.read_distances,
            "squared": partial(files.read_distances, squared=True),
            "similarities": files.read_similarities,
        }
        # Without a line break, the readers would take the text for a path.
        source = f"{text}\n" if base64 is None else b64decode(base64)
        self._use(readers[kind](source, name=name, quiet=True))

    def _use(self, data: Dataset) -> None:
        if len(data) > self.most_objects:
            share = f"{self.most_objects:,} of {len(data):,}"
            notes = (*data.notes, f"Showing a sample of {share} objects.")
            sample = data.sample(self.most_objects)
            data = replace(sample, title=f"{data.title}, {share}", notes=notes)
        self._chosen = data
        self.data = data


def _title(data: Dataset) -> str:
    return data.title or editing.UNTITLED
