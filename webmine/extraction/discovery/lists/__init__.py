"""A page's lists.

`kinds` sorts siblings by how they are built, and `blocks` makes each kind into possible records. `tables` lines up the
most promising sets, drops their `strays`, and keeps the best by `merit`. `headers` finds the row above.
"""
