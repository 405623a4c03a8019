"""Categories: the links in one block of an index page, named by the block's heading."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from zlib import crc32

from webmine.page.document import LinkGroup
from webmine.page.fields.lists import Lists
from webmine.page.fields.urls import Resolver
from webmine.page.traversal.outline import Link, Outline

_NO_NAME = re.compile(r"|(?:table of )?contents|目[录錄]", re.IGNORECASE)
_MOST_MARKS = 150


def _marks(texts: Iterable[str]) -> bytes:
    return b"".join([(crc32(text.encode()) & 0xFFFFFF).to_bytes(3) for text in islice(texts, _MOST_MARKS)])


def outer_links(outline: Outline, kept: set[int]) -> bytes:
    """Marks for the links outside the main text, by which the site profile knows its menus."""
    return _marks(dict.fromkeys([text for block, _, text in outline.links if block not in kept]))


def find_link_groups(outline: Outline, menus: list[bool], title: str | None, resolve: Resolver) -> list[LinkGroup]:
    """`menus` says for each block whether it is navigation. Links under no heading take the page's title."""
    lists = Lists(outline, menus).by_heading()
    heaviest = max((_weight(links) for heading, links in lists if heading), default=0)
    least = heaviest * (3 if any(heading == title for heading, _ in lists) else 0.5)
    named: dict[str | None, dict[str, str]] = defaultdict(dict)
    for heading, links in lists:
        if heading or _weight(links := _longest_list(outline, links)) > least:  # else an unmarked menu
            name = title if _NO_NAME.fullmatch(heading) else heading
            named[name].update((url, text) for _, href, text in links if (url := resolve(href)))
    return [
        LinkGroup(name, list(texts), b"" if name == title else _marks(texts.values()))
        for name, texts in named.items()
        if name and len(texts) > 1
    ]


def _longest_list(outline: Outline, links: list[Link]) -> list[Link]:
    lists: dict[int, list[Link]] = defaultdict(list)
    for link in links:
        lists[outline.paths[outline.boxes[link[0]]]].append(link)
    return max(lists.values(), key=_weight)


def _weight(links: list[Link]) -> int:
    """The squares favour headlines over the many short words of a menu."""
    return sum(min(len(text.encode()), 40) ** 2 for _, _, text in links)
