"""JSON and attachments as the same tree that HTML gives, so that one traversal, learner and rule format serve all.

`reading` takes any body, asks `recognition` what it is, and gives a page: HTML's own, or one that is `made`.

- JSON: `data` reads a response and `embedded` finds what a page carries; `datatree` turns either into elements.
- Attachments: `attachments` chooses among `sheets` (with `numbers`), `word` and `pdf`, which all give `parts`.
- Tables: `tables` finds the header and records of any grid, and `webtables` does so for HTML's.
- `views` gives an HTML page as rules see it, with its tables put in order and its JSON added.
"""
