"""The kit's own widgets, registered as a plugin's would be."""

from hcteach.widgets.catalogue import register_widget
from hcteach.widgets.stepper import explore


def register() -> None:
    """Add the course's widgets to the registry."""
    register_widget("stepper")(explore)
