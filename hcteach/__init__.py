"""hcteach: hierarchical clustering, step by step.

>>> import hcteach as hc
>>> hc.cluster(hc.load("lecture5"), "wpgma").heights.tolist()
[2.0, 3.0, 4.5, 7.25]

The public names are listed in ``__init__.pyi``. Each loads its module on first use.
"""

import lazy_loader

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
