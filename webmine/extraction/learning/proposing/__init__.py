"""Step 2: propose selectors that give a value from the spot where it stands.

`candidates` puts each together from three choices: a text that holds the value (`sources`), an XPath to that text
(`paths`, `label_paths`, or `keys` in JSON), and a way to cut the value out of it (`cuts`). `steps` gives the XPath
steps that name one element. Every choice has a cost: how likely it is to fail on pages not yet seen.
"""
