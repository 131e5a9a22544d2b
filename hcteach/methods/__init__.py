"""The algorithms of the course, each written once as a generator of steps."""
