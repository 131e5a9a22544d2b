"""What every stored lesson must be, and that nbval would notice a change in the library."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import hcteach as hc

ROOT = Path(__file__).parents[1]
LESSONS = sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))


def test_the_index_lists_thirteen_lessons_each_with_an_assignment():
    index = (ROOT / "notebooks/index.ipynb").read_text(encoding="utf-8")
    assert [int(path.name[:2]) for path in LESSONS] == list(range(13))
    assert all(path.name in index and (ROOT / "exercises" / path.name).exists() for path in LESSONS)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_reads_well_without_a_kernel(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    outputs = [output for cell in cells for output in cell.outputs]
    assert path.stat().st_size < 1_000_000
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert len(pictures) >= 6
    assert all(picture.metadata["image/png"]["alt"] for picture in pictures)

    code = "\n".join(cell.source for cell in cells)
    kinds = [hc.EXERCISES[id].kind for id in set(re.findall(r'hc\.problem\("([\w-]+)"', code))]
    assert len(kinds) - kinds.count("written") >= 6
    assert {"code", "concept"} <= set(kinds)
    assert "hc.predict(" in code


def test_nbval_fails_when_a_coefficient_changes(tmp_path):
    shutil.copytree(ROOT / "hcteach", tmp_path / "hcteach", ignore=shutil.ignore_patterns("*.nb?"))
    formulas = tmp_path / "hcteach/core/formulas.py"
    source = formulas.read_text(encoding="utf-8")
    right = "return 1 / 2, 1 / 2, 0, 0"  # WPGMA
    assert source.count(right) == 1
    formulas.write_text(source.replace(right, "return 0.499, 0.501, 0, 0"), encoding="utf-8")
    lesson = shutil.copy(ROOT / "notebooks/02_upgma_wpgma.ipynb", tmp_path)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", lesson],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert done.returncode == 1
    assert "Cell outputs differ" in done.stdout
