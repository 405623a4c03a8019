"""How observations become records with a history.

`settling` runs the steps for each template: `rekeying` follows edited rules and moved pages, `drift` and `collapse` say
what not to believe, `merging` finds the changes, and `absence` the records that are gone. Where a difference may be the
rules' doing or the site's, `witness` reads the archive again to tell.
"""
