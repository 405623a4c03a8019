"""What `changes` selects and prints."""

from collections.abc import Iterable
from dataclasses import replace
from os.path import commonprefix

from webmine.console import counted, print_table, say
from webmine.errors import InputError
from webmine.history.periods import period
from webmine.store import changes, runs, sites, templates
from webmine.store.changes import Selection
from webmine.store.database import Database
from webmine.store.statements import Values

_CONTEXT, _LONGEST = 12, 36


def select(database: Database, wanted: Selection, since: str | None, until: str | None, run: int | None) -> Selection:
    """`since` is a date, or the number of a run. With no period at all: each site's last crawl, and replays of it."""
    sites.chosen(database, wanted.site)
    after = int(since) if since and since.isdecimal() and len(since) < 8 else None
    with database.reading() as connection:
        templates.check_name(connection, wanted.template, wanted.site)
        known = runs.latest(connection)
    if unknown := {run, after} - {None, 0, *(each.id for each in known)}:
        advice = "Give a date like 2027-01-31, or see the runs with: webmine status"
        raise InputError(f"There is no run {unknown.pop()}. {advice}")
    if not (since or until or run or wanted.url):
        return replace(wanted, runs=_since_last_crawl([each for each in known if wanted.site in (None, each.site)]))
    start, end = period(since if after is None else None, until)
    return replace(wanted, since=start, until=end, after_run=after, runs=[run] if run else None)


def _since_last_crawl(newest_first: list[runs.Run]) -> list[int]:
    last = {each.site: each.id for each in reversed(newest_first) if each.source != "archive"}
    return [each.id for each in newest_first if each.id >= last.get(each.site, 0)]


def show(found: Iterable[Values], limit: int) -> None:
    records: dict[str, set[int]] = {kind: set() for kind in changes.KINDS}
    rows, total = [], 0
    for total, each in enumerate(found, 1):
        records[each["kind"]].add(each["record_id"])
        if not limit or total <= limit:
            place = f"{each['site']}/{each['template']}"
            rows.append((f"{each['seen_at']:%Y-%m-%d}", place, each["kind"], each["title"], _what(each), each["url"]))
    if rows:
        print_table(("seen", "template", "kind", "record", "change", "url"), rows)
        say()
    if total > len(rows):
        say(f"These are the first {len(rows):,} of {counted(total, 'change')}. For all, add --limit 0.")
    say(", ".join(f"{len(ids):,} {kind}" for kind, ids in records.items() if ids or kind != "back"))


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
