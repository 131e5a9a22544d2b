"""Grading a class: find the submissions, run each apart, judge the answers, and report."""
