"""Notebooks as HTML that needs no kernel and no network, and traces as pictures."""
