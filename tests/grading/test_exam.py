import html
import shutil
import subprocess

import pytest

from tests.grading.course import CODE, HAND, PROOF, Course, command


def test_each_paper_differs_and_has_its_own_key(tmp_path, capsys):
    course = Course(tmp_path, (HAND, CODE, PROOF), 'title = "Test <1> & more"')
    command("exam", course.path, "--variants", 3, "-o", course.results)
    assert f"need a computer: {CODE}" in capsys.readouterr().out
    papers = [course.page(f"paper-00{n}.html") for n in (1, 2, 3)]
    assert len({paper.partition("<table")[2] for paper in papers}) == 3
    for number, paper in enumerate(papers, 1):
        answer = html.escape(course.spec.problem(HAND, f"paper {number}").model_source())
        assert answer in course.page(f"key-00{number}.html")
        assert "6 points in all" in paper
        assert "Test &lt;1&gt; &amp; more" in paper
        assert "Solution" not in paper
    assert course.page("print-all.html").count("<article>") == 3
    command("exam", course.path, "--variants", 4, "-o", course.results)
    assert course.page("paper-002.html") == papers[1]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("name", ["print-all", "key-002"])
def test_the_latex_compiles(tmp_path, name):
    course = Course(tmp_path, (HAND, PROOF), 'title = "50% of $a_1 & #2"')
    command("exam", course.path, "--variants", 2, "-o", tmp_path, "--format", "latex")
    arguments = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", f"{name}.tex"]
    subprocess.run(arguments, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / f"{name}.pdf").stat().st_size > 1000


def test_the_number_of_variants_is_checked(tmp_path):
    with pytest.raises(SystemExit, match="from 1 to 1000"):
        command("exam", Course(tmp_path).path, "--variants", 0, "-o", tmp_path)
