"""A widget's data: given in Python, chosen from the menu, uploaded or pasted."""

from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from hcteach.data.catalogue import DATASETS, as_dataset, load
from hcteach.data.dataset import Dataset
from hcteach.widgets import editing
from hcteach.widgets.base import Scene, Setting, Widget, action


class DataWidget(Widget):
    """A widget with a `data` setting, for js/parts/chooser.js. Put `data_menu` in its scene."""

    most_objects: ClassVar[int]
    """The menu offers a sample of any larger data set, under a title that says so."""

    data = Setting(as_dataset)

    def __init__(self, **settings: Any) -> None:
        self._own: dict[str, Dataset] = {}
        super().__init__(**settings)

    def data_menu(self) -> Scene:
        """The title of the data in use, and of all that can be chosen."""
        title, listed = _title(self.data), list(DATASETS)
        unlisted = (name for name in dict.fromkeys([*self._own, title]) if name not in listed)
        return {"title": title, "titles": [*unlisted, *listed]}

    @action
    def update(self, **settings: Any) -> None:
        """Change several settings at once. Data stays on the menu, so that edits can be undone."""
        super().update(**settings)
        if not self.data.title.endswith(editing.EDITED):
            self._own[_title(self.data)] = self.data

    @action
    def choose_data(self, title: str) -> None:
        """Use an entry of the menu."""
        data = self._own[title] if title in self._own else load(title)
        if len(data) > self.most_objects:
            spread = np.linspace(0, len(data) - 1, self.most_objects).round().astype(int)
            title = f"{title}, {self.most_objects:,} of {len(data):,}"
            data = replace(editing.subset(data, spread.tolist()), title=title)
        self.data = data


def _title(data: Dataset) -> str:
    return data.title or editing.UNTITLED
