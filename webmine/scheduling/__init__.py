"""Unattended runs: what is due, and the scrapyd servers that run it."""
