import os

import pytest


@pytest.fixture(scope="session")
def students():
    """How many students a sweep covers. Set HCTEACH_STUDENTS=500 for the full one."""
    return int(os.environ.get("HCTEACH_STUDENTS", "4"))
