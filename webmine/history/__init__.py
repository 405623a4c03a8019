"""How observations become records with a history.

`settling` runs the steps on a `case`, which is one template of one site:

1. `rekeying` keeps a record's history when its identity changes, with edited rules or by `redirects`.
2. `lapses` and `collapse` say what not to believe: pages that no longer match, and broken fields. That is drift.
3. `merging` makes one record of what lists and pages say, and `differences` logs what the site has changed.
4. `absence` marks records as gone, if the `reach` of the pass is evidence for that, and as back.

Where a difference may be the rules' doing or the site's, `witness` reads the archive again to tell.
For users, `health` describes drift, `confirming` overrules it, and `listing` shows the changes of some `periods`.
"""
