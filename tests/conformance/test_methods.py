import itertools
from dataclasses import replace

import pytest

import hcteach as hc
from hcteach.conformance import ConformanceError, check_method
from hcteach.steps import lowest_numbers

AVERAGE = hc.METHODS["average"]


@pytest.mark.parametrize("name", hc.METHODS)
def test_every_registered_method_conforms(name):
    assert check_method(name) is None


def altered(change):
    def generate(data, choose):
        return (change(step) for step in AVERAGE.steps(data, choose))

    return replace(AVERAGE, generate=generate, linkage=None)


def drifting():
    runs = itertools.count(1)
    return altered(lambda step: replace(step, join=step.join._replace(height=next(runs))))


FAULTY = {
    "has a title and a summary": replace(AVERAGE, summary=""),
    "asks choose once per step and obeys": replace(
        AVERAGE, generate=lambda data, choose: AVERAGE.steps(data, lowest_numbers)
    ),
    "keeps each object in one cluster": altered(lambda s: replace(s, clusters=s.clusters[1:])),
    "shows each choice in its table": altered(lambda s: replace(s, choice=((0,), (99,)))),
    "builds a tree that can be cut anywhere": altered(lambda s: replace(s, join=None)),
    "gives the same tree traced or not": drifting(),
    "has a worked solution": altered(
        lambda s: replace(s, explain=lambda: replace(s.board, says=""))
    ),
}


@pytest.mark.parametrize("rule", FAULTY)
def test_each_rule_catches_its_fault(rule):
    with pytest.raises(ConformanceError, match=f"- {rule} "):
        check_method(FAULTY[rule])


def test_a_rule_that_fails_only_at_larger_sizes_is_caught_with_the_sizes():
    method = hc.custom_linkage(lambda nj, nk: 1 / (3 - nj), 1 / 2)
    with pytest.raises(ConformanceError, match="nj=3"):
        check_method(method)


def test_a_method_that_refuses_matrices_must_say_that_it_needs_points():
    with pytest.raises(ConformanceError, match=r"\(a distance matrix\).*needs coordinates"):
        check_method(replace(hc.METHODS["ward_p"], needs_points=False))
