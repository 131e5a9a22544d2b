import json
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from hcteach.assignments.notebook import make_notebook
from hcteach.assignments.spec import read_spec
from hcteach.cli import main
from hcteach.cli.lab import COURSE
from hcteach.export.site import export
from tests.export.notebooks import code, prose, write


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture
def exported(tmp_path):
    """The main part of the page that some cells become."""
    return lambda *cells, **options: (
        read(export(write(tmp_path / "a.ipynb", *cells), tmp_path / "out", **options)).main
    )


def test_cells_run_in_their_folder_and_outputs_keep_their_order(exported, tmp_path):
    (tmp_path / "neighbour.py").write_text("WORD = 'São <b>'", encoding="utf-8")
    page = exported(
        code("%matplotlib inline\nimport neighbour, matplotlib.pyplot as plt"),
        code("print(neighbour.WORD)\ndisplay(2)\nprint(3)\nplt.plot([0, 1])\n4"),
        code("5;"),
        code("1 / 0", metadata={"tags": ["raises-exception"]}),
    )
    shown = [output.get_text().strip() or output.name for output in page.select(".output, img")]
    assert shown == ["São <b>", "2", "3", "4", "img", "ZeroDivisionError: division by zero"]


def test_what_needs_python_says_so(exported):
    page = exported(
        code("import hcteach as hc, ipywidgets\np = hc.problem('upgma-merges', 'ana')\np"),
        code("p.check(...)"),
        code("hc.progress()"),
        code("ipywidgets.IntSlider()"),
    )
    notes = [note.get_text().partition(" needs a")[0] for note in page.select(".needs-kernel")]
    assert notes[1:] == ["Checking an answer", "Following your progress", "This widget"]
    assert "UPGMA" in page.select_one(".output").get_text()


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (code("x = 1\nx.y"), r"a\.ipynb, cell 2 \(x = 1\) failed\. AttributeError"),
        (code("def ("), "cell 2 .* SyntaxError"),
        (code("input()"), "cell 2 .* EOFError"),
        (code("import os; os._exit(1)"), "cell 2 .* made Python stop"),
        (prose(r"$\nosuch{x}$"), r"cell 2: The formula \\nosuch"),
        (prose("![x](missing.png)"), "cell 2: There is no image missing.png"),
    ],
)
def test_a_failing_cell_is_named_and_nothing_is_written(exported, tmp_path, cell, message):
    with pytest.raises(ValueError, match=message):
        exported(prose("# Title"), cell)
    assert not (tmp_path / "out").exists()


def test_an_endless_cell_is_stopped(exported):
    with pytest.raises(ValueError, match=r"cell 1 .* ran for over 0\.2 s"):
        exported(code("while True: pass"), timeout=0.2)


def test_images_are_embedded_and_remote_ones_become_links(exported, tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "my plot.png")
    text = "![a](my%20plot.png) ![b](attachment:b.png) ![far](https://example.org/c.png)"
    page = exported(prose(text, attachments={"b.png": {"image/png": "AAAA"}}))
    assert [image["src"][:26] for image in page("img")] == [
        "data:image/png;base64,iVBO",
        "data:image/png;base64,AAAA",
    ]
    assert (page.a["href"], page.a.get_text()) == ("https://example.org/c.png", "far")


def test_maths_becomes_mathml_and_macros_last(exported):
    page = exported(
        prose(r"$\newcommand{\half}{\frac{1}{2}}$ `$a$` costs \$5"),
        prose("$$\nx_*^2 < \\half y_*\n$$"),
    )
    assert [number.get_text() for number in page.select("[display=block] mfrac mn")] == ["1", "2"]
    assert "$a$ costs $5" in page.get_text()


def test_the_course_has_no_broken_link_and_no_raw_maths(tmp_path):
    for path in [*COURSE.glob("notebooks/**/[!.]*.ipynb"), *COURSE.glob("exercises/*.ipynb")]:
        cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown"]
        write(tmp_path / "course" / path.relative_to(COURSE), *cells)
    site = export(tmp_path / "course", tmp_path / "site").parent
    links = {}
    for path in site.rglob("*.html"):
        page = read(path)
        addresses = (urlsplit(link["href"]) for link in page("a"))
        links[path] = {
            (path.parent / unquote(to.path)).resolve()
            for to in addresses
            if to.path and not to.scheme
        }
        for verbatim in page("code"):
            verbatim.decompose()
        assert not {"$", "\\"} & set(page.main.get_text()), path
    assert set().union(*links.values()) == set(links)
    ward = {site / f / "04_ward.html" for f in ("notebooks", "notebooks/demos", "exercises")}
    assert all(ward - {page} <= links[page] for page in ward)


def test_a_link_to_what_is_not_exported_is_plain_text(tmp_path):
    write(tmp_path / "in" / "a.ipynb", prose("[b](b%20%231.ipynb#Part-2) [c](c.ipynb)"))
    write(tmp_path / "in" / "b #1.ipynb", prose("# <B>\n## Part 2"))
    export(tmp_path / "in", tmp_path)
    assert [link["href"] for link in read(tmp_path / "a.html").select(".prose a")] == [
        "b%20%231.html#Part-2"
    ]
    assert read(tmp_path / "b #1.html").h2["id"] == "Part-2"
    assert [link.get_text() for link in read(tmp_path / "index.html")("a")] == ["a", "<B>"]


def test_students_work_is_neither_run_nor_published(tmp_path):
    write(tmp_path / "notebooks" / "lesson.ipynb", prose("# Lesson"))
    write(tmp_path / "submissions" / "ana.ipynb", code("1 / 0"))
    solved = make_notebook(read_spec(COURSE / "exercises" / "04_ward.toml"), solved_for="ana")
    write(tmp_path / "notebooks" / "solved.ipynb", *solved.cells)
    news = []
    export(tmp_path, tmp_path / "site", report=news.append)
    assert {path.name for path in tmp_path.rglob("*.html")} == {"index.html", "lesson.html"}
    assert "solved.ipynb: it has a student's id" in news[0]


def test_only_an_unedited_export_is_replaced(exported, tmp_path):
    exported(prose("one"))
    assert "two" in exported(prose("two")).get_text()
    page = tmp_path / "out" / "a.html"
    for mine in (page.read_bytes().replace(b"<p>two", b"<p>2"), b"my own page"):
        page.write_bytes(mine)
        with pytest.raises(ValueError, match="--overwrite"):
            exported(prose("three"))
        assert page.read_bytes() == mine
    assert "three" in exported(prose("three"), overwrite=True).get_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.ipynb -o out", "There is no missing.ipynb"),
        ("empty -o out", "no notebook to export in empty"),
        ("data.csv -o out", "not a notebook"),
        ("damaged.ipynb -o out", "is damaged"),
        ("r.ipynb -o out", "written in R"),
        ("good.ipynb -o data.csv", "data.csv is a file"),
        ("good.ipynb -o out --timeout 0", "positive number"),
    ],
)
def test_bad_input_gets_one_message(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("empty").mkdir()
    write(Path("good.ipynb"), prose("Fine"))
    in_r = json.dumps({"cells": [], "metadata": {"kernelspec": {"language": "R"}}})
    for name, text in {"data.csv": "1,2", "damaged.ipynb": '{"cells": [', "r.ipynb": in_r}.items():
        Path(name).write_text(text, encoding="utf-8")
    with pytest.raises(SystemExit, match=message):
        main(["export", *arguments.split()])
