"""Assignments: the spec, the notebook made from it, and what that notebook calls."""
