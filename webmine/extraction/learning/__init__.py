"""Learning templates from the values that a user gives.

`learner.learn` reads the samples, and `refining` gives each to the rule of its layout or to a new one. A rule for pages
of one record comes from `details`, and one for a list from `lists`. `embedded` says whether it needs a page's JSON.
Both go through the sub-packages in this order, each of which imports only those before it:

    locating      where a value stands on its page
    proposing     selectors that give it from there
    choosing      the selectors that hold on other pages too
    recognising   the signs and URL shapes of the rule's pages
    lists         the records of a list, and what identifies them

Some words recur. A *lesson* is a sample page with its values. A *scope* is where selectors start: a page, or one record
of a list. A *spot* is a place where a value stands. A *seed* is the elements of an example record.
"""

from webmine.extraction.learning.learner import learn
from webmine.extraction.learning.locating.lessons import shows

__all__ = ["learn", "shows"]
