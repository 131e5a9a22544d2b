"""The kit's own widgets, registered as a plugin's would be."""

from hcteach.widgets.catalogue import register_widget
from hcteach.widgets.centres import explore_centres
from hcteach.widgets.coefficients import explore_coefficients
from hcteach.widgets.compare import compare
from hcteach.widgets.cut import explore_cut
from hcteach.widgets.inversion import hunt_inversion
from hcteach.widgets.perform import perform
from hcteach.widgets.predict import predict
from hcteach.widgets.stepper import explore


def register() -> None:
    """Add the course's widgets to the registry."""
    register_widget("stepper")(explore)
    register_widget("perform")(perform)
    register_widget("cut")(explore_cut)
    register_widget("compare")(compare)
    register_widget("centres")(explore_centres)
    register_widget("coefficients")(explore_coefficients)
    register_widget("inversion")(hunt_inversion)
    register_widget("predict")(predict)
