"""Learning templates from the values that a user gives.

`learner.learn` reads the samples, asks `embedded` whether they need their pages' JSON, and has `declarations` give the
template its fields and key. `refining` teaches each rule the samples of its layout, and `making` makes rules for the
rest: with `details` for pages of one record, and with `lists` for lists.

The steps are sub-packages, each of which imports only those before it:

    locating      where a value stands on its page
    proposing     selectors that give it from there
    choosing      the selectors that hold on other pages too
    recognising   the signs and URL shapes of the rule's pages
    lists         the records of a list, and what identifies them

Some words recur. A *lesson* is a sample page with its values. A *scope* is where selectors start: a page, or one record
of a list. A *spot* is a place where a value stands. A *seed* is the elements of an example record.
"""

from webmine.extraction.learning.learner import learn
from webmine.extraction.learning.locating.lessons import not_shown

__all__ = ["learn", "not_shown"]
