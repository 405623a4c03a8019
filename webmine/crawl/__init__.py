"""Which URLs to ask for, and asking. The queue between the two is `webmine.store.frontier`.

- Which: `outlinks` gathers a response's `links` and `guesses`, and `paging` an API's next requests. `following` keeps
  those that are in `scope` and no `traps`.
- Asking: the `fetcher` obeys `robots`, and keeps to `politeness` with each of its `hosts`. It builds `calls` for the
  `client`, whose `transfer` refuses private `addresses`; `failures` say why there is no response.
- `rendering` runs a page in a browser, and `single` fetches one page outside a crawl.
"""
