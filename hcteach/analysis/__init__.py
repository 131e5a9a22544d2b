"""Judging a result: silhouettes, agreement between trees, and stability."""
