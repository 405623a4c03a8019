"""From records side by side to the columns of a table, each a `column.Column`.

`cutting` goes down through all the records at once. At each level `phrases` joins neighbours that read as one value,
`alignment` lines up the rest, and `wholes` says where to stop. `tidying` then takes out labels, buttons and repeats.
"""
