"""Step 4, for lists: find the records around the examples.

`seeds` finds the elements of the example records, within the bounds that `extents` works out, if need be on a page that
`reshapes` has rewritten. `peers` collects the elements that are like them, `judge` says which of those are records, and
`each` writes the XPath for just those. `identity` finds a record's link or key, and `pager` the list's next pages.
`learner` makes a rule of it all.
"""
