"""Processes that can be trusted with a student's code, at a few milliseconds each.

bubblewrap builds an empty sandbox for every job. A server that has imported the libraries forks,
and the fork enters the sandbox. Only then does it read its job, so the server never holds one.
"""
