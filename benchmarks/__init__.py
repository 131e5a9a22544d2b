"""Side-by-side timings. Run ``python -m benchmarks``, or name some: ``... widgets grading``."""
