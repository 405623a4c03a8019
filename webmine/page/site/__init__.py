"""What only many pages together can tell.

The `profile` gathers `evidence` from each document, and then refines each, leaving out the site's `boilerplate`.
`duplicates` finds the pages that say nearly the same.
"""
