"""matplotlib figures. Each takes and returns an Axes, and changes no global style."""
