"""When two records are one: from pass to pass (`identity`, which ignores `noise`), and across sites (`duplicates`).

The keys that these give are stored, so they must stay the same in every release.
"""
