"""Worked solutions and figures, made from steps and trees alone."""
