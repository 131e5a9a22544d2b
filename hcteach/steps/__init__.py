"""A method is a generator of steps. Views, widgets and exercises read nothing else."""

from hcteach.steps.board import Board, Cell, Heading, Overlay, Quantity, Table, Working
from hcteach.steps.decision import Choose, Decision, Option, as_option, follow, lowest_numbers
from hcteach.steps.method import METHODS, Method, find_method, register_method
from hcteach.steps.step import Join, Step, hierarchy_from_joins

__all__ = [
    "METHODS",
    "Board",
    "Cell",
    "Choose",
    "Decision",
    "Heading",
    "Join",
    "Method",
    "Option",
    "Overlay",
    "Quantity",
    "Step",
    "Table",
    "Working",
    "as_option",
    "find_method",
    "follow",
    "hierarchy_from_joins",
    "lowest_numbers",
    "register_method",
]
