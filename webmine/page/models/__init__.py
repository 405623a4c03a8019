"""Which blocks are the main text, and which kind the page is. Only this package needs numpy to import.

`layout` turns an outline into arrays, with the counts of `characters`. From these, `features` describes each block to
the `network`, whose chances `selection` turns into a choice, and `kind` describes the page to the `trees`. `trained`
loads the numbers of both models.
"""
