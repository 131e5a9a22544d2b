"""``hcteach exercises``."""

from itertools import groupby

lazy from hcteach.exercises.catalogue import EXERCISES, problem
lazy from hcteach.views.as_text import as_text


def exercises(*words: str, lesson: int | None = None, show: bool = False) -> None:
    """List the exercises that an assignment or an exam can set, by lesson.

    Parameters
    ----------
    words
        Keep those that have all these words in their id, kind, title or objective.
    lesson
        Keep those of this lesson.
    show
        Print a sample question of each.
    """
    found = []
    for one in sorted(EXERCISES.values(), key=lambda one: one.lesson):
        text = f"{one.id} {one.kind} {one.title} {one.objective}".casefold()
        if lesson in (None, one.lesson) and all(word.casefold() in text for word in words):
            found.append(one)
    if not found:
        raise ValueError("No exercise matches. For the whole list, run: hcteach exercises")
    width = max(len(one.id) for one in found)
    for place, (number, group) in enumerate(groupby(found, key=lambda one: one.lesson)):
        print("\n" * bool(place) + f"Lesson {number:02}")
        for one in group:
            shared = "" if one.personal else " (the same for all)"
            print(f"  {one.id:{width}}  {one.kind:9}  {one.title or one.objective}{shared}")
            if show:
                print(f"\n{as_text(problem(one.id).statement(on_paper=True).blocks[1:])}\n")
