"""A site as its user describes it.

A `site` has `options`, among them its `seeds` and the `api` with its `requests`. `loading` gathers one from files and
arguments, and `planning` finds which sites a command means.
"""

from webmine.sites.loading import folders, lexicon_of, load, options_of, site_file
from webmine.sites.planning import plan, plan_replays
from webmine.sites.site import Site

__all__ = ["Site", "folders", "lexicon_of", "load", "options_of", "plan", "plan_replays", "site_file"]
