"""Which day a page or record belongs to."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

FIRST_SEEN = "first_seen"
_PUBLISHED = re.compile(r"post|publi|creat|releas|issue|发布|发表|发文|创建")
_YET_TO_COME = re.compile(r"deadline|clos|expir|due|until|(?:^|_)ends?(?:_|$)|birth|截止|到期|结束|有效|出生")


def day_of(text: object) -> date | None:
    try:
        return date.fromisoformat(str(text)[:10])
    except ValueError:
        return None


def date_fields(names: Sequence[str]) -> list[str]:
    """Those that may say when a record appeared, likeliest first."""
    return sorted(
        (name for name in names if not _YET_TO_COME.search(name)), key=lambda name: not _PUBLISHED.search(name)
    )


def choose_days(
    stated: Mapping[str, list[date | None]], sightings: Sequence[tuple[str, datetime | None]]
) -> tuple[str, list[date | None]]:
    """The first kind of stated date that half the rows have. Else the day each was first seen, if that dates more.

    Kinds are never mixed, or the start of crawling would look like a rise.
    """
    candidates = [*stated.items(), (FIRST_SEEN, _new_on(sightings))]
    enough = (each for each in candidates if 2 * sum(map(bool, each[1])) >= len(sightings))
    return next(enough, None) or max(candidates, key=lambda each: sum(map(bool, each[1])))


def _new_on(sightings: Sequence[tuple[str, datetime | None]]) -> list[date | None]:
    """What a site's first day of crawling found may be of any age."""
    starts: dict[str, datetime] = {}
    for site, seen in sightings:
        if seen:
            starts[site] = min(seen, starts.get(site, seen))
    return [seen.date() if seen and seen - starts[site] > timedelta(hours=20) else None for site, seen in sightings]
