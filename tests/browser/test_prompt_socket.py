import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

LISTEN = """() => {
    const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
    const heard = window.heard = [];
    kernel.iopubMessage.connect((_, {parent_header, content}) => {
        if (content.execution_state) heard.push([parent_header.msg_type, content.execution_state]);
    });
}"""


def states(notebook, cause):
    """What the kernel's status has been on account of one type of message."""
    notebook.evaluate("0")
    return [state for kind, state in notebook.page.evaluate("heard") if kind == cause]


def test_a_request_of_ours_ends_in_idle_and_never_shows_busy(notebook):
    widget = notebook.show("w = hc.explore([[0, 0], [1, 0], [5, 5]]); w")
    notebook.page.evaluate(LISTEN)
    widget.get_by_role("button", name="Add a point").click()
    assert notebook.evaluate("len(w.data)") == 4
    notebook.page.wait_for_function("heard.some(([kind]) => kind === 'comm_msg')")
    assert states(notebook, "comm_msg") == ["idle"]


def test_other_widgets_and_cells_still_show_busy(notebook):
    notebook.page.evaluate(LISTEN)
    notebook.write("""import ipywidgets; ipywidgets.Button(description='"hcteach_action"')""")
    notebook.run_all()
    notebook.element.get_by_role("button", name="hcteach_action").click()
    notebook.page.wait_for_function("heard.some((each) => `${each}` === 'comm_msg,idle')")
    assert states(notebook, "comm_msg")[0] == states(notebook, "execute_request")[0] == "busy"


def test_a_slow_answer_is_announced_by_the_widget(notebook):
    widget = notebook.show(
        "import time; w = hc.explore([[0, 0], [1, 0], [5, 5]])\n"
        "w.observe(lambda change: time.sleep(2), 'data'); w"
    )
    widget.get_by_role("button", name="Add a point").click()
    sign = "widget => getComputedStyle(widget, '::before').content"
    expect(widget).to_contain_class("hc-waiting")
    assert "Waiting for Python" in widget.evaluate(sign)
    notebook.settle()
    assert widget.evaluate(sign) == "none"
