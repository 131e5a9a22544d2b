"""An exercise whose answer is one number."""

import hcteach as hc
from hcteach.exercises.answers import read_number
from hcteach.exercises.problem import Exercise, Problem
from hcteach.exercises.result import Result


class RootHeight(Problem):
    """Where complete linkage makes its last merge, for five points on a line."""

    def __init__(self, dice):
        self.values = sorted(dice.sample(range(1, 60), 5))
        self.data = hc.Dataset.from_points(self.values)

    def question(self):
        yield f"Complete linkage runs on the points {self.values}. How high is its last merge?"

    def hints(self):
        return (
            "You need not run the method.",
            "The last merge takes the farthest pair between its two halves.",
            "Which two points are the farthest apart of all?",
        )

    def working(self):
        yield f"The root is the diameter of the data: {self.values[-1]} - {self.values[0]}."

    def example(self):
        return "12.5"

    def model_answer(self):
        return int(hc.cluster(self.data, "complete").heights[-1])

    def read(self, plain):
        return read_number(plain)

    def judge(self, answer):
        if answer == self.model_answer():
            return Result.marked(1)
        return Result.marked(0, "Complete linkage measures between the two farthest objects.")


ROOT_HEIGHT = Exercise(
    "root-height", 1, "Run single and complete linkage by hand", "by hand", RootHeight, "The root"
)
