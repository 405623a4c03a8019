"""From clicks on a page to the examples that `learn` takes, and from a template back to marks on the page.

The browser keeps a `draft`, and the server a `cache` of the site's pages. `clicks` says what a click means, and
`offers` what discovery would take with none. `previews` answers twice: at once with a `sketch` of a rule, and then with
the learner's, from the examples that `grouping` makes of the picks, in a `process` of its own. A preview holds the
`marks` on the page on show, and rows from other pages with their `doubts`.
"""
