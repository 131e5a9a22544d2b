"""Worked solutions, in all three formats."""

import re
import shutil
import subprocess
from fractions import Fraction

import pytest
from hypothesis import given
from pytest import approx

import hcteach as hc
from tests.oracles import LINKAGES, tied_points

AWKWARD = ["<b>x</b>", "$a_1", "=1+1", "a|b", "50%", r"\end{x}", "[São] 東"]


def test_the_text_shows_tables_marks_and_filled_formulas():
    text = hc.trace("lecture5", "upgma").to_text()
    assert re.search(r"3 +5\.5\*\n +4 +9\.5\* +4\n +5 +8\.5\* +5 +\[3\]", text)
    assert "1/3 · 5.5 + 2/3 · 9 = 47/6 ≈ 7.8333" in text


@pytest.mark.parametrize(
    ("data", "method", "remark"),
    [
        ([1, 2, 3], "complete", "Tie at 1 (1 with 2; 2 with 3)"),
        ("lecture5", "median", "= 1/2·d²(i,j) + 1/2·d²(i,k) - 1/4·d²(j,k)."),
        ("lecture5", "single", "d(3, {1,2}) = min(6, 5) = 5"),
        ("similarity5", "single", "= max(s(i,j), s(i,k)), which is"),
        ("inversion4", "median", "Inversion"),
        ("lecture5", "ward", "not Euclidean"),
        ("splinter7", "diana", "divisive coefficient is 0.8095"),
        ("mst5", "kruskal", "Skip 1–2"),
        ("blobs", "ward", "Tables are left out"),
    ],
)
def test_what_a_lecturer_would_point_out(data, method, remark):
    assert remark in " ".join(hc.trace(data, method).to_text().split())


@pytest.mark.parametrize("method", LINKAGES)
@given(tied_points)
def test_each_written_formula_gives_its_value(method, points):
    for step in hc.trace(hc.Dataset.from_points(points[:5] ** 2), method).steps:
        for line in step.board.workings:
            written = "".join(map(str, line.expression)).replace("·", "*")
            value = eval(re.sub(r"\|(.*)\|", r"abs(\1)", written))
            assert value == approx(float(line.value), abs=1e-3)


@pytest.mark.parametrize("method", hc.METHODS)
def test_the_marked_cell_holds_the_score(method):
    for step in hc.trace(hc.load("blobs", n=7), method).steps:
        cells = step.table.cells_of(step.choice)
        assert cells
        assert all(step.table.cells[cell] == step.score for cell in cells)


def test_irrational_distances_stay_floats_but_their_squares_are_exact():
    points = [[0, 0], [1, 1], [0.5, 4]]
    assert hc.trace(points, "single").heights[0] == 2**0.5
    assert hc.trace(points, "centroid").steps[1].score == Fraction(49, 4)


@pytest.mark.parametrize("method", hc.METHODS)
def test_labels_stay_text_in_html(method):
    data = hc.Dataset.from_points([0, 1, 3, 7, 12, 20, 30], AWKWARD)
    html = hc.trace(data, method).to_html()
    assert "<b>" not in html
    assert "&lt;b&gt;x&lt;/b&gt;" in html


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("method", ["ward", "diana", "ward_p"])
def test_latex_compiles(method, tmp_path):
    data = hc.Dataset.from_points([0, 1, 2, 7, 12, 20, 30], AWKWARD)
    (tmp_path / "s.tex").write_text(hc.trace(data, method).to_latex(), encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "s.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-800:]
