"""A whole round: assign, answer in JupyterLab, save, grade, and read the feedback."""

import pytest
from playwright.sync_api import expect

from hcteach.exercises.source import as_source
from tests.browser.lab import violations, watch
from tests.grading.course import CODE, HAND, PROOF, Course, command, needs_sandbox

pytestmark = [pytest.mark.browser, needs_sandbox]


def test_from_spec_to_feedback(lab, browser, tmp_path):
    course = Course(tmp_path, (HAND, CODE, PROOF))
    command("assign", course.path, "-o", tmp_path / "round.ipynb")
    notebook = lab.open(tmp_path / "round.ipynb")
    expect(notebook.element).to_contain_text("No id yet")

    key = course.solved(" Ana ")
    wpgma = course.spec.problem(HAND, "ana").wrong_answers()["wpgma-for-upgma"]
    key.answer(1, HAND, as_source(wpgma))
    for number, name in {1: "setup", 4: "answer-1", 7: "answer-2", 10: "answer-3"}.items():
        notebook.write(key.cell(name)["source"], cell=number)
    notebook.run_all()
    expect(notebook.element).to_contain_text("Answered: 3 of 3")
    expect(notebook.element).not_to_contain_text("No id yet")
    expect(notebook.element).not_to_contain_text("Partly right")
    notebook.save()
    notebook.close()

    course.send("round (1).ipynb", notebook.path.read_bytes())
    row = course.grade()["round (1).ipynb"]
    assert (row["student"], row["status"], row[CODE]) == ("ana", "awaiting marks", "3")

    with browser.new_page() as page:
        problems = watch(page, course.results.as_uri())
        for name, text in {
            "feedback/ana.html": "WPGMA",
            "report.html": "WPGMA computed for UPGMA",
            f"written/{PROOF}.html": "Rubric",
        }.items():
            page.goto((course.results / name).as_uri())
            expect(page.locator("main")).to_contain_text(text)
            assert violations(page.locator("html")) == []
        assert problems == []
