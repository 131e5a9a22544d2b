"""Settings for the tests, the doctests and nbval alike."""

import os

import matplotlib
import pytest
from hypothesis import HealthCheck, settings

matplotlib.use("agg")
settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With HCTEACH_NO_SKIPS set, as in CI, a test that lacks its program fails."""
    report = yield
    if report.skipped and os.environ.get("HCTEACH_NO_SKIPS"):
        report.outcome = "failed"
    return report
