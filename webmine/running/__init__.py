"""A job inside a Scrapy process: the link to the item pipelines, and to helper processes."""
