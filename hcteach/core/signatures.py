"""The parameters of functions that students and plugin authors write."""

import inspect
from annotationlib import Format
from collections.abc import Callable
from typing import Any


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Its signature, even if a type hint names something undefined, which Python allows.

    >>> def update(row: NeverImported, size=1): ...
    >>> list(signature_of(update).parameters)
    ['row', 'size']
    """
    return inspect.signature(function, annotation_format=Format.FORWARDREF)
