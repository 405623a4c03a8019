"""WARC, the crawl log and the browsable mirror."""
