"""Finding records with no examples: the lists of a page, and what a whole site offers."""

from webmine.extraction.discovery.lists import discover

__all__ = ["discover"]
