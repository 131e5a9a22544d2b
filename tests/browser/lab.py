"""Real JupyterLab in Chromium, for tests and benchmarks."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)

_PATIENCE_MS = 90_000
_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}


@contextmanager
def chromium():
    """A headless browser."""
    with sync_playwright() as playwright:
        expect.set_options(timeout=20_000)
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@contextmanager
def jupyterlab(browser, *arguments):
    """A Lab on the loopback address, with an empty folder and no settings of the user's."""
    with TemporaryDirectory() as temporary:
        home, token = Path(temporary), secrets.token_hex()
        (home / "work").mkdir()
        for plugin, settings in _SETTINGS.items():
            path = home / "settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(settings), encoding="utf-8")
        folders = {
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
            "IPYTHONDIR": "ipython",
        }
        environment = os.environ | {name: str(home / folder) for name, folder in folders.items()}
        search = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
        environment |= {"PYTHONPATH": os.pathsep.join(search), "JUPYTER_TOKEN": token}
        environment["JUPYTER_CONFIG_PATH"] = str(ROOT / "jupyter-config")  # as installing does
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", "--port=0", "--LabApp.expose_app_in_browser=True"]
        command += ["--LabApp.extension_manager=readonly", *arguments]
        log = home / "log.txt"
        with log.open("wb") as output:
            server = subprocess.Popen(
                command, cwd=home / "work", env=environment, stdout=output, stderr=output
            )
        try:
            address = _address(server, home / "runtime", log)
            with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
                yield Lab(context.new_page(), address, token, home / "work")
        finally:
            server.terminate()
            server.wait()


def _address(server, runtime, log):
    deadline = time.monotonic() + _PATIENCE_MS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        for path in runtime.glob("jpserver-*.json"):
            if (text := path.read_text(encoding="utf-8")).rstrip().endswith("}"):
                return f"http://127.0.0.1:{json.loads(text)['port']}/"
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")


def watch(page, inside):
    """A list that gathers the page's errors, and its requests for addresses not under `inside`."""
    problems = []

    def on_request(request):
        if not request.url.startswith((inside, "blob:", "data:")):
            problems.append(f"outside request: {request.url}")

    page.on("request", on_request)
    page.on("pageerror", lambda error: problems.append(f"error: {error.stack or error}"))
    page.on("console", lambda m: m.type == "error" and problems.append(f"console: {m.text}"))
    return problems


def violations(element):
    """What axe-core finds within a locator."""
    if not AXE.exists():
        import pytest

        pytest.skip("axe-core is missing: run npm install")
    if not element.page.evaluate("'axe' in window"):
        element.page.evaluate(AXE.read_text(encoding="utf-8"))
    found = element.evaluate("element => axe.run(element, {resultTypes: ['violations']})")
    return [f"{v['id']}: {node['html'][:200]}" for v in found["violations"] for node in v["nodes"]]


class Lab:
    """One page of JupyterLab. `problems` gathers its errors and outside requests."""

    def __init__(self, page, address, token, folder):
        self.page, self.folder = page, folder
        self.problems = watch(page, address)
        page.set_default_timeout(_PATIENCE_MS)
        page.goto(f"{address}lab?token={token}")
        page.wait_for_function("window.jupyterapp")
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        """Run one of JupyterLab's commands."""
        run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(run, [name, arguments])

    def theme(self, name):
        """Change to the "Light" or "Dark" theme."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {name}"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def open(self, source=()):
        """Open a list of code cells, or a notebook (copied into `folder`), with a new kernel."""
        if not isinstance(source, Path):
            path = self.folder / f"{secrets.token_hex(4)}.ipynb"
            cells = [nbformat.v4.new_code_cell(code) for code in source or [""]]
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
        elif source.is_relative_to(self.folder):
            path = source
        else:
            path = Path(shutil.copy(source, self.folder))
        return Notebook(self, path)


class Notebook:
    """An open notebook."""

    def __init__(self, lab, path):
        self.lab, self.page, self.path = lab, lab.page, path
        self._panel = self.page.evaluate_handle(
            """async path => {
                const panel = await jupyterapp.commands.execute("docmanager:open", {path});
                await panel.context.ready;
                await panel.sessionContext.ready;
                await panel.sessionContext.session.kernel.info;
                return panel;
            }""",
            path.relative_to(lab.folder).as_posix(),
        )
        self.element = self.page.locator(f"[id='{self._panel.evaluate('panel => panel.id')}']")
        self.widgets = self.element.locator(".hc-widget")
        self.evaluate("0")

    def command(self, name):
        """Bring the notebook to the front, and run a command on it."""
        self._panel.evaluate("panel => jupyterapp.shell.activateById(panel.id)")
        self.page.wait_for_function("p => jupyterapp.shell.currentWidget === p", arg=self._panel)
        self.lab.command(name)

    def run_all(self):
        """Run every cell, and fail if one raises."""
        self.command("notebook:run-all-cells")
        errors = self._panel.evaluate(
            """panel => panel.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
                .filter(output => output.output_type === "error").flatMap(e => e.traceback)"""
        )
        assert not errors, "\n".join(errors)

    def write(self, code, cell=0):
        """Replace a cell's source."""
        change = "(panel, [code, cell]) => panel.model.cells.get(cell).sharedModel.setSource(code)"
        self._panel.evaluate(change, [code, cell])

    def show(self, code):
        """Run `code` as the first cell, and return the widget that it displays."""
        self.command("notebook:clear-all-cell-outputs")
        self.write(code)
        self.run_all()
        expect(self.widgets.first).to_be_visible()
        return self.widgets.first

    def evaluate(self, expression, after=""):
        """The value of a Python expression in the kernel, by way of JSON, `after` some code."""
        self.settle()
        reply = self._panel.evaluate(
            """async (panel, [code, value]) => (await panel.sessionContext.session.kernel
                .requestExecute({code, silent: true, user_expressions: {value}}).done).content""",
            [after, f"__import__('json').dumps({expression}).encode().hex()"],
        )
        result = reply.get("user_expressions", {}).get("value", reply)
        assert result["status"] == "ok", f"{result.get('ename')}: {result.get('evalue')}"
        return json.loads(bytes.fromhex(result["data"]["text/plain"].strip("'")))

    def settle(self):
        """Wait until Python has been sent all that the widgets changed, and has answered them."""
        self.page.wait_for_function("!document.querySelector('[data-asking], [data-unsaved]')")

    def save(self):
        """Write the notebook to `path`."""
        self._panel.evaluate("panel => panel.context.save()")

    def close(self):
        """Stop the kernel and close the tab, without saving."""
        self._panel.evaluate(
            "async panel => { await panel.sessionContext.shutdown(); panel.dispose() }"
        )
