"""The pages that grading makes. They hold no script and load nothing, so they work offline."""

import re
import statistics
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from hcteach.assignments.spec import Spec
from hcteach.exercises.catalogue import find_exercise, known_mistakes
from hcteach.grading.grades import Grade
from hcteach.grading.marks import TOTAL
from hcteach.grading.records import Records, digest
from hcteach.grading.roster import Roster
from hcteach.grading.writing import number_text, replacing
from hcteach.views.as_html import as_html
from hcteach.views.document import Title

_BANDS = 10
TEMPLATES = Environment(
    loader=PackageLoader("hcteach.grading"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {"number": number_text, "title_of": lambda id: find_exercise(id).title or id}


def write_pages(
    folder: Path, spec: Spec, grades: Sequence[Grade], records: Records, roster: Roster | None
) -> None:
    """Write each student's feedback, a page for each question to mark, and the class report."""
    links = _write_feedback(folder, spec, grades, records)
    to_mark = [name for name in spec.points if any(name in grade.to_mark for grade in grades)]
    questions = {name: f"written/{_file_name(name)}.html" for name in to_mark}
    for name, link in questions.items():
        sample = spec.problem(name, "")
        own = (grade for grade in grades if name in grade.to_mark)
        _write(
            folder / link,
            "written",
            spec=spec,
            exercise=sample.exercise,
            question=as_html(sample.statement(on_paper=True).blocks[1:]),
            rubric=getattr(sample, "rubric", ()),
            model=as_html(
                takewhile(lambda block: block != Title("Rubric"), sample.solution().blocks)
            ),
            answers=((grade, records.load(grade.submission.key).verdicts[name]) for grade in own),
        )
    _remove_others(folder, "written", set(questions.values()))
    _write(
        folder / "report.html",
        "report",
        spec=spec,
        grades=grades,
        links=links,
        questions=questions,
        absent=roster.absent((one.submission, one.student) for one in grades) if roster else [],
        statuses=Counter(grade.status for grade in grades).most_common(),
        **_statistics(spec, [grade for grade in grades if grade.checked and not grade.hold]),
    )


def _write_feedback(
    folder: Path, spec: Spec, grades: Sequence[Grade], records: Records
) -> dict[str, str]:
    links: dict[str, str] = {}
    uses = Counter(_stem(grade) for grade in grades)
    with (
        replacing(folder / "feedback.zip") as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for grade in grades:
            submission, stem = grade.submission, _stem(grade)
            name = (
                f"{stem}.html" if uses[stem] == 1 else f"{stem}-{digest(submission.key)[:8]}.html"
            )
            link = links[submission.key] = f"feedback/{name}"
            verdicts = records.load(submission.key).verdicts
            _write(
                folder / link, "feedback", spec=spec, grade=grade, verdicts=verdicts, total=TOTAL
            )
            archive.write(
                folder / link, f"{submission.prefix}feedback.html" if submission.prefix else name
            )
    _remove_others(folder, "feedback", set(links.values()))
    return links


def _stem(grade: Grade) -> str:
    return _file_name(grade.student or grade.submission.name or Path(grade.file).stem)


def _file_name(text: str) -> str:
    """A name that every file system takes."""
    name = re.sub(r"[^\w-]+", "_", text.casefold())[:50].strip("_-") or "student"
    return f"{name}_" if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name) else name


def _write(path: Path, template: str, **values: Any) -> None:
    with replacing(path) as stream:
        for part in TEMPLATES.get_template(f"{template}.html").generate(**values):
            stream.write(part.encode(errors="replace"))


def _remove_others(folder: Path, subfolder: str, links: set[str]) -> None:
    """Remove pages of ours that an earlier run left, which would show old marks."""
    for page in (folder / subfolder).glob("*.html"):
        is_old = f"{subfolder}/{page.name}" not in links
        if is_old and b'name="generator" content="hcteach grade"' in page.read_bytes():
            page.unlink()


def _person(grade: Grade) -> str:
    return grade.student or grade.submission.key


def _statistics(spec: Spec, usable: Sequence[Grade]) -> dict[str, Any]:
    """Until every written answer is marked, the spread is that of the checked exercises."""
    fullest_last = sorted(usable, key=lambda grade: -len(grade.blank))
    grades = list({_person(grade): grade for grade in fullest_last}.values())
    finals = [grade.score for grade in grades if grade.score is not None]
    is_final = len(finals) == len(grades)
    checked = [name for name in spec.points if find_exercise(name).kind != "written"]
    out_of = spec.total if is_final else sum(spec.points[name] for name in checked)
    scores = finals if is_final else [sum(g.points(name) or 0 for name in checked) for g in grades]
    bands = Counter(
        min(int(_BANDS * score / out_of + 1e-9), _BANDS - 1) for score in scores if out_of
    )
    holders: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for grade in usable:
        for exercise, mistakes in grade.mistakes.items():
            for mistake in mistakes:
                holders[mistake][exercise].add(_person(grade))
    held = [
        (len(set().union(*places.values())), known_mistakes()[mistake], list(places))
        for mistake, places in holders.items()
        if mistake in known_mistakes()
    ]
    return {
        "counted": len(grades),
        "is_final": is_final,
        "out_of": out_of,
        "scores": scores,
        "median": statistics.median(scores) if scores else None,
        "bands": [bands[band] for band in range(_BANDS)],
        "exercises": sorted(_difficulties(spec, grades), key=lambda row: row["mean"]),
        "mistakes": sorted(held, key=lambda row: (-row[0], row[1].name)),
    }


def _difficulties(spec: Spec, grades: Sequence[Grade]) -> Iterator[dict[str, Any]]:
    for name, worth in spec.points.items():
        points = [grade.points(name) for grade in grades]
        shares = [earned / worth for earned in points if earned is not None]
        # While proofs wait, the only marks for them are the zeros of those left blank.
        if shares and (len(shares) == len(points) or any(shares)):
            yield {
                "name": name,
                "mean": statistics.fmean(shares),
                "full": sum(share > 0.999 for share in shares),
                "blank": sum(name in grade.blank for grade in grades),
                "unmarked": len(points) - len(shares),
            }
