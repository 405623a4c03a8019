"""Learning templates from the values that a user gives.

Each value is located in the page's preorder text (`spots`). Selectors are proposed for each place (`candidates`), and
the one is kept whose results on unlabelled pages look most like the samples (`fields`, `likeness`). `details` and
`lists` build a rule from those, and `signs` teaches it which pages are its own.
"""

from webmine.extraction.learning.learner import learn
from webmine.extraction.learning.wanted import agrees

__all__ = ["agrees", "learn"]
