"""Step 1: find the values that a user gave on their sample page.

`texts` lays a page out as its texts in preorder, and a `scope` is the part of them that holds one record. `search`
looks there for a value, and gives `spots`: the places where it stands. `ranking` says which of them the user most
likely meant, and `suggestions` what to offer if there is none.
`lessons` holds a sample page together with its located values.
"""
