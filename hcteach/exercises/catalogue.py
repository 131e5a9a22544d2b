"""Exercises by id, and each student's problem."""

from collections.abc import Mapping

from hcteach.core.registry import Registry
from hcteach.exercises.dice import Dice, student_key
from hcteach.exercises.mistakes import MISTAKES, Mistake
from hcteach.exercises.problem import Exercise, Problem

EXERCISES: Registry[Exercise] = Registry("exercise", "hcteach.exercises.bank")


def register_exercise(exercise: Exercise) -> Exercise:
    """Offer an exercise under its id to `problem`, assignments, exams and the grader."""
    if not isinstance(exercise, Exercise):
        raise ValueError(f"Expected an Exercise, not {exercise!r}.")
    return EXERCISES.add(exercise.id, exercise)


def find_exercise(id: str) -> Exercise:
    """The exercise with this id, or a ValueError that suggests the nearest."""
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
    made.exercise, made.student = exercise, key
    return made
