"""What an installed copy holds, and what importing it costs."""

import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import hcteach as hc

ROOT = Path(__file__).parents[1]


def python(code, **options):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def test_a_small_run_loads_no_heavy_library():
    code = "import sys, hcteach as hc; hc.cluster('lecture5'); str(hc.trace('mst5', 'prim'))"
    loaded = set(python(f"{code}; print(*sys.modules)", cwd=ROOT).split())
    assert not loaded & {"matplotlib", "scipy", "pandas", "sklearn", "numba", "IPython"}


def test_every_public_name_loads_and_is_documented():
    assert all(getattr(hc, name).__doc__ for name in hc.__all__)


def test_the_wheel_carries_the_course_and_runs_elsewhere(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    assert any(tmp_path.glob("site/*.data/data/etc/jupyter/jupyter_server_config.d/hcteach.json"))
    code = (
        "import hcteach as hc, hcteach.cli; hc.explore('lecture5'); print(hc.__file__);"
        "hcteach.cli.main(['lab', 'work', '--copy-only'])"
    )
    places = {"PYTHONPATH": str(tmp_path / "site"), "JUPYTER_DATA_DIR": str(tmp_path)}
    assert python(code, cwd=tmp_path, env=os.environ | places).startswith(str(tmp_path))
    for pattern in ("notebooks/*.ipynb", "notebooks/demos/*.ipynb", "exercises/*.*"):
        copied = {path.name for path in (tmp_path / "work").glob(pattern)}
        assert copied == {path.name for path in ROOT.glob(pattern)} - {".ipynb_checkpoints"}


def test_the_conda_environment_asks_for_the_same_python():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = (ROOT / "environment.yml").read_text(encoding="utf-8").split()
    assert f"python{project['requires-python']}" in conda
