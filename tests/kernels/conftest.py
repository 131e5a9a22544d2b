"""Ways to send small inputs, whose answers can be checked, down the paths for large ones."""

import pytest

from hcteach.methods import fast_linkage, sizes


@pytest.fixture(scope="class")
def as_if_large():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sizes, "MAX_UNCOMPILED_OBJECTS", 1)
        yield


@pytest.fixture(scope="class", params=[False, True], ids=["numpy", "loaded kernel"])
def either_small_path(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fast_linkage, "_kernel_is_loaded", lambda: request.param)
        yield
