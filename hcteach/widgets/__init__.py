"""Interactive figures. Python computes a scene, and a small ES module draws it."""
