"""What `changes` selects and prints."""

from dataclasses import replace
from itertools import islice
from os.path import commonprefix

from webmine.console import counted, print_table, say
from webmine.errors import InputError
from webmine.history.periods import period
from webmine.store import Connection, changes, runs, sites, templates
from webmine.store.changes import Selection
from webmine.store.database import Database
from webmine.store.statements import Values

_HEADINGS = ("seen", "template", "kind", "record", "change", "url")
_CONTEXT, _LONGEST = 12, 36


def select(database: Database, wanted: Selection, since: str | None, until: str | None, run: int | None) -> Selection:
    """`since` is a date, or the number of a run. With no period at all: each site's last crawl, and replays of it."""
    sites.chosen(database, wanted.site)
    after = int(since) if since and since.isdecimal() and len(since) < 8 else None
    with database.reading() as connection:
        templates.check_name(connection, wanted.template, wanted.site)
        known = runs.latest(connection)
    if unknown := {run, after or None} - {None, *(each.id for each in known)}:
        advice = "Give a date like 2027-01-31, or see the runs with: webmine status"
        raise InputError(f"There is no run {unknown.pop()}. {advice}")
    if not (since or until or run or wanted.url):
        return replace(wanted, runs=_since_last_crawl([each for each in known if wanted.site in (None, each.site)]))
    start, end = period(since if after is None else None, until)
    return replace(wanted, since=start, until=end, after_run=after, runs=[run] if run else None)


def _since_last_crawl(newest_first: list[runs.Run]) -> list[int]:
    last = {each.site: each.id for each in reversed(newest_first) if each.source != "archive"}
    return [each.id for each in newest_first if each.id >= last.get(each.site, 0)]


def show(connection: Connection, wanted: Selection, limit: int) -> None:
    """A table of the first changes, or of all if `limit` is 0, and the totals."""
    total, records = changes.totals(connection, wanted)
    if not total and wanted.url:
        return say(f"No change is logged for a record at {wanted.url}. The address must be as in the column url.")
    if total:
        print_table(_HEADINGS, map(_row, islice(changes.listing(connection, wanted), limit or None)))
        say()
    if 0 < limit < total:
        say(f"These are the first {limit:,} of {counted(total, 'change')}. For all, add --limit 0.")
    return say(", ".join(f"{count:,} {kind}" for kind, count in records.items() if count or kind != "back"))


def _row(change: Values) -> tuple[str, ...]:
    day, place = f"{change['seen_at']:%Y-%m-%d}", f"{change['site']}/{change['template']}"
    return day, place, change["kind"], change["title"], _what(change), change["url"]


def _what(change: Values) -> str:
    if not change["field"]:
        return ""
    old, new = change["old_value"] or "", change["new_value"] or ""
    same = len(commonprefix([old, new]))  # noqa: RUF071 - of texts, not paths
    start = max(0, same - _CONTEXT) if max(len(old), len(new)) > _LONGEST else 0
    return f"{change['field']}: {_excerpt(old, start)} → {_excerpt(new, start)}"


def _excerpt(text: str, start: int) -> str:
    """A long text is shown from where it differs."""
    return "…" * bool(start) + text[start : start + _LONGEST] + "…" * (len(text) > start + _LONGEST) or "(none)"
