"""Checks for the author of a plugin. Each raises a ConformanceError that lists what is wrong."""

from hcteach.conformance.datasets import check_dataset
from hcteach.conformance.exercises import check_exercise
from hcteach.conformance.methods import check_method
from hcteach.conformance.rules import ConformanceError
from hcteach.conformance.widgets import check_widget

__all__ = ["ConformanceError", "check_dataset", "check_exercise", "check_method", "check_widget"]
