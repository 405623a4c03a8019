"""Our own Scrapy signals."""

# Sent with `site` (a Site) and `ledger` once a pass is finished, so that its results can be published.
pass_finished = object()
