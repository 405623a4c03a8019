"""The work behind the commands `learn`, `extract`, `discover` and `rules`, as plain functions."""

from webmine.teaching.overview import glance

__all__ = ["glance"]
