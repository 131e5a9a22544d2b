"""Checks for the author of a plugin. Each raises a ConformanceError that lists what is wrong."""

from hcteach.conformance.datasets import check_dataset
from hcteach.conformance.methods import check_method
from hcteach.conformance.rules import ConformanceError

__all__ = ["ConformanceError", "check_dataset", "check_method"]
