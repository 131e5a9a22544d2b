"""The fast algorithms behind `hcteach.cluster`: functions over arrays that are already checked.

Modules that import `compiling` load Numba, so they are imported only where they are needed.
A compiled loop does a batch of work and returns, so that Python can show progress and see Ctrl-C.
"""
