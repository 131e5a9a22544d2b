"""An hcteach plugin with one thing of each kind. Copy this folder to start your own."""

import hcteach as hc


def flexible_upgma(ni, nj, nk):
    """UPGMA with β = -1/10, which spreads the later merges out."""
    beta = -1 / 10
    return (1 - beta) * nj / (nj + nk), (1 - beta) * nk / (nj + nk), beta, 0


def planets():
    """The mean distance of each planet from the Sun, in astronomical units."""
    names = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"]
    return hc.Dataset.from_points([0.39, 0.72, 1, 1.52, 5.2, 9.54, 19.19, 30.07], names)


def register():
    """The entry point. hcteach calls it the first time that it needs its plugins."""
    from hcteach_example.exercise import ROOT_HEIGHT
    from hcteach_example.widget import heights

    hc.register_linkage("flexible_upgma", title="Flexible UPGMA")(flexible_upgma)
    hc.register_dataset("planets")(planets)
    hc.register_exercise(ROOT_HEIGHT)
    hc.register_widget("heights")(heights)
