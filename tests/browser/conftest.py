"""One browser, one JupyterLab and one kernel serve all the tests in this folder."""

import pytest

from tests.browser.lab import CHROMIUM, chromium, jupyterlab


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not on PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def _session_lab(browser):
    with jupyterlab(browser) as running:
        yield running


@pytest.fixture
def lab(_session_lab):
    """JupyterLab. A console error or an outside request fails the test."""
    _session_lab.problems.clear()
    yield _session_lab
    assert _session_lab.problems == []


@pytest.fixture(scope="session")
def _session_notebook(_session_lab):
    scratch = _session_lab.open()
    scratch.evaluate("0", after="import hcteach as hc")
    return scratch


@pytest.fixture
def notebook(_session_notebook, lab):
    """A notebook of one cell, in which `hc` is imported. Its kernel outlives the test."""
    return _session_notebook
