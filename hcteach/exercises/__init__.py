"""Exercises: a personal problem for each student, and feedback that names the mistake."""
