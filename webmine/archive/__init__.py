"""Responses on disk.

A `capture` is one response. `warc` and `crawllog` write them. The `catalogue` lists the `records` of anyone's archive,
and the `reader` gives them back. For a mirror, `paths` names the files and `rewriting` changes their `references`.
"""
