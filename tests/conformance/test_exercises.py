import itertools

import pytest

import hcteach as hc
from hcteach.conformance import ConformanceError, check_exercise
from hcteach.exercises.answers import read_number
from hcteach.exercises.problem import Exercise, Problem
from hcteach.exercises.result import Result


@pytest.mark.parametrize("id", hc.EXERCISES)
def test_every_registered_exercise_conforms(id):
    assert check_exercise(id, students=["ana"]) is None


SOUND = {
    "question": lambda self: ["What is the distance from 0 to 4?"],
    "hints": lambda self: ("Subtract.", "4 - 0.", "It is 4."),
    "working": lambda self: ["4 - 0 = 4."],
    "example": lambda self: "1",
    "model_answer": lambda self: 4,
    "read": lambda self, plain: read_number(plain),
    "judge": lambda self, answer: Result.marked(answer == 4),
}
COUNTER = itertools.count()
FAULTS = {
    "is the same each time": {"question": lambda self: [f"Version {next(COUNTER)}"]},
    "can be written in every format": {"hints": lambda self: ("Subtract.",)},
    "gives its model answer full marks": {"model_answer": lambda self: 16},
    "takes the blank cell as not attempted": {"template": lambda self: "answer = 4"},
    "gives nonsense no marks": {"read": lambda self, plain: float(plain)},
    "names each mistake that it targets": {"wrong_answers": lambda self: {"heights-halved": 2}},
}


@pytest.mark.parametrize("rule", FAULTS)
def test_each_rule_catches_its_fault_and_no_other_rule_does(rule):
    faulty = type("Faulty", (Problem,), SOUND | FAULTS[rule])
    hc.register_exercise(Exercise("faulty", 0, "Subtract", "by hand", lambda dice: faulty()))
    try:
        with pytest.raises(
            ConformanceError, match=rf"checks:\n  - {rule} \(student ana\)"
        ) as error:
            check_exercise("faulty")
    finally:
        hc.EXERCISES.remove("faulty")
    assert str(error.value).count("\n  - ") == 1
