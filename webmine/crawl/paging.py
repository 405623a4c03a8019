"""Count an API's pages up until nothing new comes.

Past its end, an API may give an empty list, its last page again, or its first. None of them has a record that no
earlier page had.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from webmine.crawl.links import Links
from webmine.crawl.traps import without_dates
from webmine.formats.data import DataPage
from webmine.formats.datatree import items_of
from webmine.page import Page
from webmine.sites.api import Api
from webmine.tickets import LINK, REDIRECT, Ticket

_PAGER = re.compile(r"links|pages|pagination|pager|paging|nav.*|.*page_?(?:num\w*|range)|errors?", re.IGNORECASE)
_FLEETING = re.compile(
    r"(?:views?|hits|clicks?|reads?)(?:_?(?:count|num))?|.*token|timestamp|(?:trace|track|request)\w*|row_?num|rn",
    re.IGNORECASE,
)


class Paging:
    def __init__(self, apis: list[Api]) -> None:
        self._apis = apis
        self._first_on: defaultdict[str, dict[int, int]] = defaultdict(dict)  # by API and record: its first page

    def covers(self, ticket: Ticket) -> bool:
        return self._place(ticket) is not None

    def onward(self, ticket: Ticket, page: Page) -> Links:
        if not (place := self._place(ticket)):
            return {}
        api, number = place
        first_on = self._first_on[api.first]
        is_new = [first_on.setdefault(hash(record), number) >= number for record in _records(page, number)]
        return {url: LINK} if any(is_new) and (url := api.after(number)) else {}

    def _place(self, ticket: Ticket) -> tuple[Api, int] | None:
        if not self._apis:
            return None
        urls = [ticket.url, *([ticket.via] if ticket.via and ticket.hops.endswith(REDIRECT) else [])]
        places = ((api, api.number_of(url)) for url in urls for api in self._apis)
        return next(((api, number) for api, number in places if number is not None), None)


def _records(page: Page, number: int) -> Iterator[str]:
    if isinstance(page, DataPage):
        return _listed(page.value)
    texts = [block.text for block in page.blocks]
    # A pager shows its own number and those next to it, on an empty page too.
    near = re.compile(rf"(?<!\d)(?:{number - 1}|{number}|{number + 1})(?!\d)")
    return (near.sub("", text) for text in without_dates("http://host/?page=1", texts) if text)


def _listed(value: Any) -> Iterator[str]:
    """The items of its outermost lists, and any markup that stands in for them."""
    if items := items_of(value):
        yield from (repr(_lasting(item)) for item in items)
    elif isinstance(value, dict):
        for key, member in value.items():
            if not (_PAGER.fullmatch(key) and isinstance(member, list | str)):
                yield from _listed(member)
    elif isinstance(value, str) and "</" in value:
        yield value


def _lasting(item: Any) -> Any:
    return {key: each for key, each in item.items() if not _FLEETING.fullmatch(key)} if isinstance(item, dict) else item
