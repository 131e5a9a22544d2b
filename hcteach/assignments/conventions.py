"""The names that an assignment notebook uses, which the grader looks for in every release."""

import re

ID_VARIABLE = "STUDENT_ID"
WORKSHEET = "work"


def answer_variable(exercise: str) -> str:
    """The name under which an answer cell defines its answer.

    >>> answer_variable("upgma-merges"), answer_variable("2-means")
    ('upgma_merges', 'answer_2_means')
    """
    name = re.sub(r"\W", "_", exercise, flags=re.ASCII)
    is_free = "_" in name and name.isidentifier()
    return name if is_free else f"answer_{name}"


def handed_in(source: str) -> list[str]:
    """The exercises that a cell hands in, even if it is not valid Python.

    >>> handed_in('x = [1,\\nwork.answer("upgma-merges", x)  # work.answer("other", x)')
    ['upgma-merges']
    """
    return re.findall(rf"""(?m)^[^#\n`]*?\b{WORKSHEET}\.answer\(\s*["']([^"'\n]+)["']""", source)
