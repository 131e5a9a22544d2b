"""Plugins as their users meet them: installed by pip, in a fresh program."""

import json
import os
import subprocess
import sys

import pytest

from tests.plugins.installing import EXAMPLE, ROOT, install

# Flexible UPGMA on lecture5, by hand: 1.1 · (the mean by size) - 0.1 · (the height of the merge).
HEIGHTS = [2, 3, 4.65, 9.284667]


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    return install(EXAMPLE, tmp_path_factory.mktemp("example"))


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    """A plugin that fails halfway, one that wants Ward's name, and one that fails a check."""
    sources = {
        "broken": "hc.register_dataset('half')(lambda: hc.load('mst5'))\nimport no_such_library",
        "greedy": "hc.register_linkage('Ward')(lambda ni, nj, nk: (1, 0, 0, 0))",
        "sloppy": "hc.register_dataset('numbers')(lambda: [1, 2, 3])",
    }
    targets = []
    for name, code in sources.items():
        project = tmp_path_factory.mktemp(name)
        (project / f"{name}.py").write_text(f"import hcteach as hc\n{code}\n")
        (project / "pyproject.toml").write_text(
            '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n'
            f'[project]\nname = "{name}"\nversion = "1"\n'
            f'entry-points."hcteach.plugins".main = "{name}"\n'
        )
        targets.append(install(project, tmp_path_factory.mktemp(name)))
    return targets


def python(targets, *arguments):
    path = os.pathsep.join(map(str, [ROOT, *targets]))
    environment = os.environ | {"PYTHONPATH": path, "PYTHONUTF8": "1"}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def command(targets, *arguments):
    return python(targets, "-m", "hcteach", *arguments)


USE_THE_LINKAGE = """
import json
import hcteach as hc

NAME = "flexible_upgma"
task = hc.problem(f"{NAME}-merges", student="ana")
uses = {
    "stepper": lambda make: make("lecture5", NAME),
    "perform": lambda make: make("lecture5", NAME),
    "cut": lambda make: make("lecture5", NAME),
    "compare": lambda make: make("lecture5", ["single", NAME]),
    "centres": lambda make: make(methods=[NAME, "median"]),
    "coefficients": lambda make: make("lecture5", NAME),
    "inversion": lambda make: make(NAME),
    "heights": lambda make: make("lecture5", NAME),
}
makers = {name: make for name, make in hc.WIDGETS.items() if name != "predict"}
print(json.dumps({
    "heights": hc.cluster("lecture5", NAME).heights.tolist(),
    "solution": hc.trace("lecture5", NAME).to_text(),
    "verdict": repr(hc.monotonicity(NAME)),
    "score": task.check(task.model_answer()).score,
    "menus": {name: json.dumps(make().scene) for name, make in makers.items()},
    "in use": {name: repr(uses[name](make)) for name, make in makers.items()},
}))
"""


def test_the_linkage_is_in_every_widget_the_solution_the_verdict_and_the_exercises(example):
    done = python([example], "-W", "error::UserWarning", "-c", USE_THE_LINKAGE)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert found["heights"] == pytest.approx(HEIGHTS)
    assert "d(3, {1,2}) = 11/20 · 6 + 11/20 · 5 - 1/10 · 2 = 5.85" in found["solution"]
    assert found["verdict"].startswith("Flexible UPGMA is monotone, by Milligan's result 1.")
    assert found["score"] == 1
    assert {"stepper", "cut", "heights"} < found["menus"].keys()
    for name, scene in found["menus"].items():
        assert '["flexible_upgma", "Flexible UPGMA"]' in scene, name
        assert "Flexible UPGMA" in found["in use"][name], name


def test_the_commands_know_the_linkage_and_the_data_set(example, tmp_path):
    solution = command([example], "solve", "planets", "--method", "FLEXIBLE_UPGMA").stdout
    assert "Flexible UPGMA" in solution
    assert "Merge Venus and Earth at d = 0.28" in solution
    (tmp_path / "d.csv").write_text("a,b,c\n0,2,6\n2,0,5\n6,5,0\n")
    arguments = [tmp_path / "d.csv", "--distances", "--method", "flexible_upgma", "-k", 2]
    _, *rows = command([example], "cluster", *arguments).stdout.splitlines()
    a, b, c = (row.split(",")[1] for row in rows)
    assert a == b != c


def test_the_example_passes_the_conformance_checks(example):
    done = command([example], "plugins", "--check")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "4 of 4 passed."), done.stdout


def test_the_listing_names_each_source_and_each_skipped_plugin(example, faulty):
    done = command([example, *faulty], "plugins")
    assert (done.returncode, done.stderr) == (0, "")
    for name in ("flexible_upgma", "planets", "root-height", "heights"):
        assert f"  hcteach-example: {name}\n" in done.stdout
    assert "  built-in: single, complete, average/upgma" in done.stdout
    assert "plugin broken. ModuleNotFoundError: No module named 'no_such_library'" in done.stdout
    assert "plugin greedy. ValueError: The method name 'ward' is built in." in done.stdout
    assert "broken: half" not in done.stdout


def test_a_failed_check_is_explained_and_sets_the_status(faulty):
    done = command(faulty[2:], "plugins", "--check")
    assert done.returncode == 1
    assert "FAILED   sloppy: data set numbers" in done.stdout
    assert "it gave a list, not a Dataset" in done.stdout


def test_ward_stays_ward_beside_a_plugin_that_wants_its_name(faulty):
    code = "import hcteach as hc; list(hc.METHODS); print(hc.trace('lecture5', 'ward').heights[-1])"
    done = python(faulty[:2], "-c", code)
    assert float(done.stdout) == pytest.approx(11.7927, abs=1e-4)
    assert "Skipped the plugin greedy" in done.stderr
