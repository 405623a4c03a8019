"""The life of a pass over a site: fetch, finish, publish. Each step can be killed and resumed.

A `job` has a `lifecycle` for each of its sites. In the fetch step, `dispatch` leases URLs from the frontier and hands
them to the visitor of one of the `sources`, `live` or `replay`. Visitors add rows through `recording`, and the `ledger`
commits them. `finishing` then does what needs the whole site. The `worker` is the process as the others see it.
"""
