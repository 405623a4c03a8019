"""Scrapy commands. Scrapy imports every one at each start, so each imports its work only when it runs."""
