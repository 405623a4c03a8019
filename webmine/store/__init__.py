"""The database. No other package writes SQL.

- Its shape: `schema`, `columns` and `migrations`; `database` opens it. `engines` and `statements` hide how
  the three kinds differ.
- A crawl: `sites`, `runs`, `workers` and the `frontier`. A `batch` commits what was `mined`; `documents` are the stored
  pages, and `reports` count them.
- Records: `templates` with their `views`; `observations`, which `webmine.history` turns into `records` (see `model`,
  `derived` and `sameness`), `changes` and `twins`. It asks `evidence` and `coverage` what a pass has shown.
- For users: `reading`, `search` with its queue `unindexed`, and `analyses`.
"""

from sqlalchemy import Connection

__all__ = ["Connection"]
