"""A site as its user describes it. `loading` gathers one from files and arguments; `planning` finds which are meant."""

from webmine.sites.loading import folders, lexicon_of, load, options_of
from webmine.sites.planning import plan, plan_replays
from webmine.sites.site import Site

__all__ = ["Site", "folders", "lexicon_of", "load", "options_of", "plan", "plan_replays"]
