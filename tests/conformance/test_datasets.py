from dataclasses import replace

import numpy as np
import pytest

import hcteach as hc
from hcteach.conformance import ConformanceError, check_dataset


@pytest.mark.parametrize("name", hc.DATASETS)
def test_every_registered_data_set_conforms(name):
    assert check_dataset(name) is None


@pytest.mark.parametrize(
    ("loader", "reason"),
    [
        (lambda: [0, 1], "it gave a list, not a Dataset"),
        (lambda n: hc.load("blobs", n=n), "without arguments.*missing 1 required"),
        (lambda: hc.Dataset.from_points(np.random.default_rng().random(4)), "fixed seed"),
        (lambda: replace(hc.load("cities"), classes=("north",)), "1 classes, 6 objects"),
        (lambda: replace(hc.load("blobs"), features=("x",)), "1 feature names, 2 columns"),
    ],
)
def test_each_fault_is_named(loader, reason):
    hc.register_dataset("faulty")(loader)
    try:
        with pytest.raises(ConformanceError, match=reason):
            check_dataset("faulty")
    finally:
        hc.DATASETS.remove("faulty")
