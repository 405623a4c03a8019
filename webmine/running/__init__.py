"""A job inside a Scrapy process.

The `session` runs it. `mining` and `downloading` tie it to Scrapy's item pipelines and downloader, and the `crew`
starts further processes, each of which is a `helper`.
"""
