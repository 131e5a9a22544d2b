"""Exercises by id, and each student's problem."""

from collections.abc import Mapping

from hcteach.core.registry import Registry
from hcteach.exercises.dice import Dice, student_key
from hcteach.exercises.mistakes import MISTAKES, Mistake
from hcteach.exercises.problem import Exercise, Problem
from hcteach.exercises.recipes import TASKS, by_hand
from hcteach.steps import METHODS

EXERCISES: Registry[Exercise] = Registry("exercise", "hcteach.exercises.bank")


def register_exercise(exercise: Exercise) -> Exercise:
    """Offer an exercise under its id to `problem`, assignments, exams and the grader."""
    if not isinstance(exercise, Exercise):
        raise ValueError(f"Expected an Exercise, not {exercise!r}.")
    return EXERCISES.add(exercise.id, exercise)


def find_exercise(id: str) -> Exercise:
    """The exercise with this id, or a ValueError that suggests the nearest.

    Every registered linkage has ``NAME-merges``, ``-matrices``, ``-cophenetic`` and ``-cut``.
    """
    name, _, task = str(id).strip().casefold().rpartition("-")
    if id not in EXERCISES and task in TASKS and name in METHODS and METHODS[name].linkage:
        method = METHODS[name]
        listed = (f"{other}-{task}" for other in (method.name, *method.aliases))
        id = next((other for other in listed if other in EXERCISES), f"{method.name}-{task}")
        if id not in EXERCISES:
            return by_hand(id, method, task)
    return EXERCISES.find(id)


def known_mistakes() -> Mapping[str, Mistake]:
    """Every named mistake by id, including those that exercises bring with them."""
    EXERCISES.entries()
    return MISTAKES


def problem(id: str, student: object = None, salt: str = "") -> Problem:
    """A student's own version of an exercise, the same on every machine and in every release.

    Parameters
    ----------
    id
        One of ``hc.EXERCISES``.
    student
        A name or number. Letter case and spaces do not matter. Without one, everybody gets the
        same practice problem.
    salt
        Any text. A course sets its own so that its problems differ from every other course's.
    """
    exercise, key = find_exercise(id), student_key(student)
    seed = (str(salt), key) if exercise.personal else ()
    made = exercise.make(Dice(exercise.id, *seed))
    made.exercise, made.student = exercise, " ".join(str(student).split()) if key else ""
    return made
