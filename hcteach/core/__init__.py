"""The bottom layer: formulas, arithmetic and the registries."""
