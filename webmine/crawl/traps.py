"""Traps: addresses that a site can make up without end.

Some give themselves away by their form. The rest are chains of pages that yield nothing new: a calendar differs from
month to month only in its dates, while each page of a long list has new text or leads to new pages of another kind.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from urllib.parse import parse_qsl

from webmine.crawl.recent import Recent
from webmine.tickets import Ticket
from webmine.urls import hash64, path_of, shape_of, split_origin

MAX_URL_LENGTH = 8000
MAX_SEGMENTS = 25
MAX_GROWTH = 12
CHAIN_BUDGET = 40  # links taken from barren pages, before the rest wait for one of them to bear fruit
_MAX_PARKED = 10_000
_FIRST_OF_A_SHAPE = 3
_BATCH = 100  # blocks

_REPEATED_WORDS = re.compile(r"(/(?=[^/]*[^\d/])[^/]+(?:/[^/]+){0,4}?)\1\1(?:/|$)")
_DATE_URL = re.compile(
    r"(?<!\d)(?:1[89]|2[01])\d\d(?:[/_-]\d\d?(?!\d)|[01]\d(?:[0-3]\d)?(?!\d))|calendar|\b(?:cal|year|month|week|day|date|ym)\b",
    re.IGNORECASE,
)
_PAGING_URL = re.compile(
    r"(?:page|[?&/]p|[?&]pn|list|index|offset|start)(?:_?(?:no|num|index))?[=/_-]?\d", re.IGNORECASE
)
_CALENDAR_TEXT = re.compile(
    r"""
    \b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\b
        [\d\s,.]*(?:st|nd|rd|th)?
    | (?<!\d)(?:\d++(?:[-/.:]\d+){2} | \b\d{4}[-/.]\d\d?\b | \d++:\d\d | \d++\s*+[年月日号页頁周])
    | (?:星期|周)[一二三四五六日天] | [〇一二三四五六七八九十]{1,4}[年月日]
    | \b(?:page|week|month|year|day)\W*\d+
    | \b(?:1[89]|2[01])\d\d\b
    | (?<!\d)\d++\.\d{3,}  # the time that the server took
    """,
    re.VERBOSE,
)


def by_form(url: str, growth: int) -> str | None:
    """Why the address alone marks a trap, if it does."""
    if len(url) > MAX_URL_LENGTH:
        return f"address longer than {MAX_URL_LENGTH} characters"
    if growth > MAX_GROWTH:
        return "trap: growing query"
    path = path_of(url)
    if path.count("/") > 2 and (path.count("/") > MAX_SEGMENTS or _REPEATED_WORDS.search(path) or _piles_up(path)):
        return "trap: repeating path"
    return None


def _piles_up(path: str) -> bool:
    segments = path.split("/")[1:]
    return len(segments) > 3 and any(segments.count(each) > (5 if each.isdigit() else 3) for each in segments)


def growth_of(url: str, parent: Ticket) -> int:
    grew = "?" in url and len(url) > len(parent.url) and url.partition("?")[0] == parent.url.partition("?")[0]
    return parent.growth + 1 if grew else 0


def is_paging(url: str) -> bool:
    return bool(_PAGING_URL.search(url))


class Chains:
    """Follows chains of barren pages only as far as a budget."""

    def __init__(self) -> None:
        self._texts: Recent[int] = Recent(100_000)
        self._shapes: Counter[str] = Counter()
        self._barren_shapes: set[str] = set()
        self._spent: Counter[int] = Counter()
        self._parked: defaultdict[int, list[Ticket]] = defaultdict(list)

    def is_barren(self, page: Ticket, texts: Iterable[str], new_urls: list[str]) -> bool:
        """Whether a page yields nothing new. Its text is read only if the answer can matter."""
        shape = shape_of(page.url)
        if not (new_urls or page.chain is not None or self._is_among_the_first(shape)):
            return False
        if any(self._is_plainly_new(url, page) for url in new_urls) or self._has_new_text(page.url, texts):
            return False
        if new_urls:
            self._barren_shapes.add(shape)
        return all(_DATE_URL.search(url) or self._leads_on(url, page) for url in new_urls)

    def recall(self, url: str, texts: Iterable[str]) -> None:
        """Note the texts of a page that was barren before, or the next of its kind would seem to bring them first."""
        self._has_new_text(url, texts)
        self._barren_shapes.add(shape_of(url))

    def follow(self, page: Ticket, links: list[Ticket]) -> bool:
        """Charge a barren page's links to its chain. Past the budget they are parked, and the answer is no."""
        chain = hash64(shape_of(_entrance(page))) if page.chain is None else page.chain
        for link in links:
            link.chain = chain
        if self._spent[chain] < CHAIN_BUDGET:
            self._spent[chain] += len(links)
            return True
        self._parked[chain] += links[: _MAX_PARKED - len(self._parked[chain])]
        return False

    def acquit(self, chain: int) -> list[Ticket]:
        """The chain led to something new: its budget starts again, and its parked links are due."""
        del self._spent[chain]
        return self._parked.pop(chain, [])

    def _is_among_the_first(self, shape: str) -> bool:
        if not _varies(shape):
            return False
        if len(self._shapes) > 10_000:
            self._shapes.clear()
        self._shapes[shape] += 1
        return self._shapes[shape] <= _FIRST_OF_A_SHAPE

    def _leads_on(self, url: str, page: Ticket) -> bool:
        return shape_of(url) in self._barren_shapes or url.startswith(page.url.partition("?")[0].rstrip("/") + "/")

    def _is_plainly_new(self, url: str, page: Ticket) -> bool:
        return not (_varies(shape_of(url)) or _DATE_URL.search(url) or self._leads_on(url, page))

    def _has_new_text(self, url: str, texts: Iterable[str]) -> bool:
        """Taking dates out is slow, so it is done to unseen texts only, and only until some prove new."""
        unseen = [text for text in texts if hash(text) not in self._texts]
        batches = (without_dates(url, unseen[at : at + _BATCH]) for at in range(0, len(unseen), _BATCH))
        news = ([text for text in map(hash, batch) if text not in self._texts] for batch in batches)
        new = next(filter(None, news), [])
        self._texts.update([*new, *map(hash, unseen)])
        return bool(new)


def _varies(shape: str) -> bool:
    return "#" in shape or "?" in shape


def _entrance(page: Ticket) -> str:
    """The branches of a folder that answers for every path below it are one chain."""
    folder = page.via if page.via and page.via.endswith("/") and path_of(page.via) != "/" else page.url
    return folder if page.url.startswith(folder) and page.url.endswith("/") else page.url


def without_dates(url: str, texts: Iterable[str]) -> Iterator[str]:
    """The texts without what any page can say about itself: dates, page numbers, and echoes of its address."""
    text = _CALENDAR_TEXT.sub("", "\n".join([each for each in texts if not each.isdigit()]).lower())
    tail = split_origin(url)[1].lower()
    values = [value for _, value in parse_qsl(tail.partition("?")[2]) if len(value) > 2 and not value.isdigit()]
    for echo in (tail, tail.partition("?")[2], *values):
        text = text.replace(echo, "") if len(echo) > 2 else text
    if _DATE_URL.search(url):
        text = re.sub(r"\d+", "", text)
    elif not is_paging(url) and (numbers := re.findall(r"\d+", tail)):
        own = {int(number[-18:]) + step for number in numbers for step in (-1, 0, 1)}
        text = re.sub(r"\d{1,18}", lambda number: "" if int(number[0]) in own else number[0], text)
    return iter(text.split("\n"))
