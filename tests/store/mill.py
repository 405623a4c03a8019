"""Fill a database with no crawl, for tests of what reads it."""

from datetime import UTC, datetime

from webmine.extraction import Template
from webmine.sites import Site
from webmine.sites.options import Options
from webmine.store import records, sites, templates, unindexed
from webmine.store.batch import Batch
from webmine.store.derived import complete
from webmine.store.model import Record
from webmine.urls import hash64, page_key

DAY = datetime(2027, 1, 4, 8, tzinfo=UTC)


def add_records(database, site, fields, rows, name="jobs", time=DAY):
    template = Template(name, fields, ())
    made = []
    for number, row in enumerate(rows):
        url = f"http://{site}.example/{name}/{time.day}/{number}"
        made.append(Record(hash64(url), site, name, url, time, time, shown=dict(zip(fields, row, strict=True))))
        complete(made[-1], template, None)
    with database.writing() as connection:
        sites.remember(connection, site, {}, False)
        templates.register(connection, Site(site, Options(), [template]))
        records.save(connection, made)
        unindexed.note_records(connection, [record.id for record in made])
    return made


def add_pages(database, site, pages):
    """`pages` maps a title to a text."""
    batch = Batch(site, 1)
    for title, text in pages.items():
        url = f"http://{site}.example/{hash64(title)}"
        batch.page(page_key(site, url), url=url, title=title, text=text, status=200, fetched_at=DAY)
    with database.writing() as connection:
        sites.remember(connection, site, {}, False)
        batch.write(connection)
