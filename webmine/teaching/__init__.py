"""The work behind the commands `learn`, `extract`, `discover` and `rules`, as plain functions.

A `desk.Desk` holds one site. `lessons.teach` learns from examples, `offers.survey` and `offers.accept` do without,
and `checks.check_site` replays samples. `reports` turns their results into JSON or text. Only `glance` is imported
here, as a crawl needs nothing else.
"""

from webmine.teaching.overview import glance

__all__ = ["glance"]
