"""The kinds that an author fills in: derive, construct, code, concept and written."""
