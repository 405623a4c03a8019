"""What webmine tells its user.

During a crawl, its `progress`; after it, a `summary`, `next_steps` and the `webhook`. `status` and `stages` answer the
commands `status` and `show`.
"""
