"""What a large run promises besides its tree: limits, progress, Ctrl-C, the cache and forks."""

import copy
import io
import multiprocessing
import os
import subprocess
import sys
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import hcteach as hc
from hcteach.kernels import condensed, progress
from hcteach.methods import sizes
from tests.kernels.cases import assert_replays, assert_same, shape, textbook
from tests.oracles import LINKAGES


def in_new_process(code, folder, **environment):
    root = str(Path(hc.__file__).parents[1])
    environment = os.environ | {"PYTHONPATH": root} | environment
    command = [sys.executable, "-c", f"import sys, numpy as np, hcteach as hc\n{code}"]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).split()


def test_small_inputs_never_load_numba(tmp_path):
    code = f"""
X = np.random.default_rng(0).normal(size=({sizes.MAX_UNCOMPILED_OBJECTS}, 3))
for method in [*hc.METHODS, hc.flexible()]:
    hc.cluster(X, method).cut(k=3)
print("numba" in sys.modules)"""
    assert in_new_process(code, tmp_path) == ["False"]


def test_a_new_process_finds_the_cache_when_the_package_cannot_hold_it(tmp_path):
    package = tmp_path / "kit"
    package.mkdir()
    (package / "__pycache__").touch()  # a file in the folder's way stops even an administrator
    (package / "double.py").write_text(
        "from hcteach.kernels.compiling import kernel\n@kernel\ndef double(x):\n    return 2 * x\n"
    )
    code = "from kit.double import double\nprint(double(4), len(double.stats.cache_hits))"
    home = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / "home"))
    hits = [in_new_process(code, tmp_path, NUMBA_CACHE_DIR="", **home) for _ in range(2)]
    assert hits == [["8", "0"], ["8", "1"]]
    nowhere = dict.fromkeys(home, str(package / "__pycache__"))
    assert in_new_process(code, tmp_path, NUMBA_CACHE_DIR="", **nowhere)[0] == "8"


def heights_of_a_large_run(seed):
    return hc.cluster(shape("normal", 3000, 2, seed), "single").heights.tolist()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_a_process_can_fork_after_a_run_in_threads(monkeypatch):
    monkeypatch.setenv("NUMBA_NUM_THREADS", "2")
    expected = heights_of_a_large_run(1)
    context = multiprocessing.get_context("fork")
    answers = context.Queue()
    child = context.Process(target=lambda: answers.put(heights_of_a_large_run(1)))
    child.start()
    assert answers.get(timeout=120) == expected
    child.join()


@pytest.mark.parametrize(
    ("count", "method", "options", "message"),
    [
        (200_000, "average", {}, "limit is 30,000"),
        (200_000, "diana", {}, "limit is 30,000"),
        (200_000, "ward_p", {}, "limit is 30,000"),
        (200_000, hc.flexible(), {}, "limit is 30,000"),
        (200_000, "bisecting", {"split": "diameter"}, "limit is 50,000"),
        (2**24 + 1, "ward", {}, "limit is 16,777,216"),
        (1001, "nn_chain", {"linkage": "centroid"}, "step by step"),
        (1001, hc.ward_procedure(len), {}, "step by step"),
    ],
)
def test_limits_are_checked_before_memory_is_taken(count, method, options, message):
    data = hc.Dataset.from_points(shape("normal", count, 1))
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=message):
            hc.cluster(data, method, **options)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_a_matrix_that_is_too_large_is_refused_before_it_is_converted():
    with pytest.raises(ValueError, match="limit is 30,000"):
        hc.Dataset.from_distances(np.broadcast_to(np.int8(0), (10**6, 10**6)))


def test_a_rule_that_overflows_is_refused():
    with pytest.raises(ValueError, match="too large for a float"):
        hc.cluster(np.arange(40.0), hc.custom_linkage(1e100, 1e100))


def test_a_method_with_other_steps_keeps_them():
    impostor = replace(hc.METHODS["single"], generate=hc.METHODS["complete"].generate)
    assert hc.cluster("lecture5", impostor).heights.tolist() == [2, 3, 5, 10]


@pytest.mark.parametrize("method", [*LINKAGES, "diana", hc.flexible()])
def test_no_run_changes_or_shares_the_callers_matrix(method):
    given = pdist(shape("normal", 1100, 2))
    before, data = given.copy(), copy.deepcopy(hc.Dataset.from_distances(given))
    assert not np.shares_memory(hc.Dataset.from_distances(given).pairs, given)
    hc.cluster(data, method)
    assert np.array_equal(given, before) and np.array_equal(data.pairs, before)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    ("value", "message"),
    [(9.0, "not symmetric"), (np.nan, "301 and 1500 is missing"), (np.inf, "infinite")],
)
def test_a_large_square_matrix_is_checked_in_every_tile(order, value, message):
    pairs = pdist(shape("normal", 1500, 2))
    square = np.array(squareform(pairs), order=order)
    assert np.array_equal(hc.Dataset.from_distances(square).distances(), square)
    square[1499, 300] *= 1 + 1e-13
    before = square.copy()
    np.testing.assert_allclose(hc.Dataset.from_distances(square).condensed(), pairs, rtol=1e-12)
    assert np.array_equal(square, before)
    square[1499, 300] = value
    with pytest.raises(ValueError, match=message):
        hc.Dataset.from_distances(square)


@pytest.mark.usefixtures("as_if_large")
class TestTheChainAsLastResort:
    @pytest.mark.parametrize("method", ["complete", "average", "weighted", "ward"])
    @pytest.mark.parametrize("name", ["normal", "grid", "duplicates", "chain"])
    def test_its_tree_is_greedy(self, monkeypatch, method, name):
        monkeypatch.setattr(condensed, "SEARCHES_PER_ROW", 0)
        X = shape(name, 100, 2)
        assert_replays(method, X, hc.cluster(hc.Dataset.from_distances(pdist(X)), method))

    def test_it_takes_over_when_every_row_has_the_same_nearest(self, monkeypatch):
        follow, calls = condensed.follow_chain, []
        monkeypatch.setattr(condensed, "follow_chain", lambda *a: calls.append(1) or follow(*a))
        monkeypatch.setattr(condensed, "_ENTRIES_PER_BATCH", 2000)
        matrix = np.full((200, 200), 1000.0) + np.random.default_rng(0).random((200, 200))
        matrix[:100, 100:] = 1 + np.arange(100) + np.arange(100)[:, None] / 1000
        data = hc.Dataset.from_distances(np.triu(matrix, 1))
        assert_same(hc.cluster(data, "complete"), textbook(data, "complete"))
        assert calls


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_UPDATES", 0)


@pytest.mark.parametrize("method", ["single", "average", "centroid", "ward", "diana", "bisecting"])
def test_ctrl_c_stops_a_run_part_way_and_wipes_the_line(monkeypatch, impatient, method):
    class Interrupted(Terminal):
        def write(self, text):
            super().write(text)
            if "%" in text:
                raise KeyboardInterrupt

    monkeypatch.setattr(sys, "stderr", Interrupted())
    with pytest.raises(KeyboardInterrupt):
        hc.cluster(shape("normal", 3000, 2), method)
    _, shown, _, wiped, _ = sys.stderr.getvalue().split("\r")
    assert "3,000 objects [" in shown and "100%" not in shown
    assert wiped == " " * len(shown)


def test_a_piped_run_prints_nothing(impatient, capsys):
    hc.cluster("iris", "ward")
    assert capsys.readouterr() == ("", "")


def test_a_short_run_prints_nothing(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 1e6)
    monkeypatch.setattr(sys, "stderr", Terminal())
    hc.cluster("iris", "ward")
    assert sys.stderr.getvalue() == ""


def test_a_notebook_gets_one_line_that_is_updated_and_then_emptied(monkeypatch, impatient):
    import IPython

    shown = []

    class Line:
        kernel = True

        def update(self, content, **_):
            shown.append(content)
            return self

    monkeypatch.setattr(IPython, "get_ipython", Line)
    monkeypatch.setattr(progress, "display", Line().update)
    hc.cluster("lecture5", "average")
    assert "UPGMA (average), 5 objects [" in shown[1]["text/plain"]
    assert shown[0] == shown[-1] == {}
