import io
import subprocess
import sys

import numpy as np
import pytest
from Bio import Phylo
from scipy.cluster.hierarchy import linkage

from hcteach.cli import main

TABLE = "nome;x;y\nJoão;0;0\n=1+1;1,5;0\nRio, RJ;9;1\nd;11;1\n"
CUT = 'label,cluster\nJoão,0\n\'=1+1,0\n"Rio, RJ",1\nd,1\n'


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, text=TABLE):
        (tmp_path / "t.csv").write_text(text, encoding="cp1252")
        with pytest.raises(SystemExit) as end:
            main(command.split())
        return end.value.code

    return run


@pytest.mark.parametrize("cut", ["-k 2", "--height 3"])
def test_the_cut_goes_to_standard_output_and_the_notes_to_standard_error(run, cut, capsys):
    assert not run(f"cluster t.csv --method ward {cut}")
    out, err = capsys.readouterr()
    assert out == CUT
    assert "Features: x, y.\nLabels: nome." in err


def test_exports_read_back(run, tmp_path):
    assert not run("cluster t.csv -m ward --newick t.nwk --scipy z.csv")
    assert not run("cluster t.csv -m ward --scipy z.npy")
    expected = linkage([[0, 0], [1.5, 0], [9, 1], [11, 1]], "ward")
    assert np.loadtxt("z.csv", delimiter=",") == pytest.approx(expected)
    assert np.load("z.npy") == pytest.approx(expected)
    tree = Phylo.read(io.StringIO((tmp_path / "t.nwk").read_text(encoding="utf-8")), "newick")
    assert [leaf.name for leaf in tree.get_terminals()] == ["João", "=1+1", "Rio, RJ", "d"]


@pytest.mark.parametrize(
    ("name", "start"), [("t.PNG", b"\x89PNG"), ("t.svg", b"<?xml"), ("t.pdf", b"%PDF")]
)
def test_the_dendrogram_is_saved(run, name, start, tmp_path):
    assert not run(f"cluster t.csv -k 2 --plot {name}")
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("options", "text", "clusters"),
    [
        ("--distances", "a\nb 2\nc 7 5", "001"),
        ("--similarities", "a\nb .2\nc .7 .5", "010"),
        ("--columns x", "x,y\n0,0\n1,90\n9,80", "001"),
        ("--leave-out 2", "x,y\n0,0\n1,90\n9,80", "001"),
        ("--scale range", "x,y,z\n0,0,0\n0,0,90\n1,1,80", "001"),
        ("--drop-incomplete", "x,y\n0,0\n1,\n9,80", "01"),
        ("--header none --skip-rows 3", "0,1\n0.5,2\n7,7\n9,80", "001"),
        ("--decimal , --metric cityblock", "x;y\n0;0\n1.000;0\n5;0", "010"),
    ],
)
def test_reading_options(run, options, text, clusters, capsys):
    assert not run(f"cluster t.csv -k 2 {options}", text)
    assert "".join(line[-1] for line in capsys.readouterr().out.splitlines()[1:]) == clusters


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("t.csv", TABLE, "-k 3"),
        ("t.csv -k 9", TABLE, "from 1 to 4"),
        ("u.csv -k 2", TABLE, "no file 'u.csv'"),
        ("t.csv --plot t.doc", TABLE, ".png, .svg, .pdf"),
        ("t.csv --scipy t.csv", TABLE, "is the input"),
        ("t.csv --newick no/t.nwk", TABLE, "folder that exists"),
        ("t.csv -k 2 --distances --scale range", TABLE, "--scale does not apply to a matrix"),
        ("t.csv -k 2 --distances", TABLE, "leave out --distances"),
        ("t.csv -k 2", "0,2,7\n2,0,5\n7,5,0", "Use --distances, or pass --allow-square if"),
        ("t.csv -k 2", "x,y\n0,0\n1,\n9,80", "drop the row with --drop-incomplete."),
        ("t.csv -k 2", "0,1\n0.5,2\n3,4", "(--header 1) or be an object (--header none)"),
        ("t.csv -k 2", "x;y\n1.200;1\n3.400;2", '1200 (--decimal ",")'),
    ],
)
def test_a_mistake_ends_in_a_message_in_the_commands_own_terms(run, command, text, message, capsys):
    assert message in run(f"cluster {command}", text)
    assert not capsys.readouterr().out


def test_solve_takes_a_file_as_cluster_does(run, capsys):
    assert not run("solve t.csv --distances --squared -m wpgmc", "2\n6 5\n10 9 4\n9 8 5 3")
    assert "5.4375" in capsys.readouterr().out


def test_a_pipe_works_from_end_to_end():
    command = [sys.executable, "-m", "hcteach", "cluster", "-", "-k", "2"]
    done = subprocess.run(command, input=TABLE.encode("utf-16"), capture_output=True, check=True)
    assert done.stdout.decode().splitlines() == CUT.splitlines()
