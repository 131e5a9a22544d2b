"""One browser, one JupyterLab and one kernel serve all the tests in this folder."""

import pytest

from hcteach.export.markup import widget_html
from hcteach.export.pages import document
from tests.browser.lab import CHROMIUM, chromium, jupyterlab, watch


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


@pytest.fixture
def offline_page(browser, tmp_path_factory):
    """A page with no network. A console error or an outside request fails the test."""
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        problems = watch(page, tmp_path_factory.getbasetemp().as_uri())
        yield page
    assert problems == []


@pytest.fixture
def offline(offline_page, tmp_path):
    """Show a widget as the export does, in a file that has no kernel behind it."""

    def show(widget):
        path = tmp_path / "page.html"
        path.write_text(document("A widget", widget_html(widget.offline_state())), "utf-8")
        offline_page.goto(path.as_uri())
        return offline_page.locator(".hc-widget").first

    return show
