"""The kit's own methods, registered as a plugin's would be."""

from hcteach.core import formulas
from hcteach.methods.bisecting import BISECTING
from hcteach.methods.custom import register_linkage
from hcteach.methods.diana import DIANA
from hcteach.methods.nn_chain import NN_CHAIN
from hcteach.methods.spanning_tree import KRUSKAL, PRIM
from hcteach.methods.ward_p import WARD_P
from hcteach.steps import register_method


def register() -> None:
    """Add the course's methods to the registry."""
    register_linkage("single", title="Single linkage")(formulas.single)
    register_linkage("complete", title="Complete linkage")(formulas.complete)
    register_linkage("average", title="UPGMA (average)", aliases=("upgma",))(formulas.average)
    register_linkage("weighted", title="WPGMA (weighted)", aliases=("wpgma", "mcquitty"))(
        formulas.weighted
    )
    for rule, title, aliases, centre_rule in (
        (formulas.centroid, "UPGMC (centroid)", ("upgmc",), formulas.centroid),
        (formulas.median, "WPGMC (median)", ("wpgmc",), formulas.median),
        (formulas.ward, "Ward", (), formulas.centroid),
    ):
        register_linkage(
            rule.__name__, title=title, aliases=aliases, squared=True, centre_rule=centre_rule
        )(rule)
    for method in (DIANA, BISECTING, PRIM, KRUSKAL, WARD_P, NN_CHAIN):
        register_method(method)
