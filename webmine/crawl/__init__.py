"""Scope, URLs, links, politeness and fetching."""
