"""Rules for JSON and for tables with known headers, which know their records and pages by keys and headers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from webmine.extraction.learning.locating.lessons import PageTree
from webmine.extraction.learning.proposing.keys import format_at, is_clean_row, key_paths, key_step
from webmine.extraction.learning.recognising.urls import skipping
from webmine.extraction.selector import Selectors
from webmine.extraction.shown import Element
from webmine.extraction.xpaths import find, literal
from webmine.formats.data import DataPage
from webmine.formats.made import FIELD

_MOST_SIGNS = 5


def list_options(
    record: Element,
    tree: PageTree,
    select: Mapping[str, Selectors],
    own: Sequence[PageTree],
    foreign: Iterable[PageTree],
) -> dict[str, Any]:
    """A list rule's `each`, and the signs by which it knows its pages: most of the same headers, or keys."""
    if is_clean_row(record):
        return _for_table(record, [selector.column for selectors in select.values() for selector in selectors[:1]])
    if record.tag != "li" or not (paths := key_paths(tree.scope, record)):
        return {}
    each = paths[0].xpath
    used = [selectors[0].xpath or "" for selectors in select.values()]
    keys = [key for key in dict.fromkeys([*used, *_keys(record)]) if key.startswith("div")]
    signs = [f"{each}/{key}" for key in keys[:_MOST_SIGNS]] or [each]
    leaks = [other.url for other in foreign if 2 * sum(bool(find(sign, other.root)) for sign in signs) > len(signs)]
    return {"each": each, "signs": tuple(signs), "skip": skipping(leaks, [each.url for each in own])}


def detail_signs(select: Mapping[str, Selectors], tree: PageTree) -> dict[str, Any]:
    """For a JSON response about one thing: its keys."""
    used = [selectors[0].xpath or "" for selectors in select.values()]
    if not isinstance(tree.page, DataPage) or not used or not used[0].startswith("//div[@id='json']/"):
        return {}
    parent = used[0].rpartition(f"/div[@{FIELD}")[0]
    keys = [
        f"{parent}/{key}" for thing in find(parent, tree.root)[:1] if not isinstance(thing, str) for key in _keys(thing)
    ]
    return {"signs": tuple(dict.fromkeys([*used[:3], *keys]))[:_MOST_SIGNS]}


def _keys(record: Element) -> Iterator[str]:
    """The longest first, since every kind of record has an id and a name."""
    return map(key_step, sorted(record.iterfind(f"*[@{FIELD}]"), key=lambda each: -len(each.get(FIELD, ""))))


def _for_table(record: Element, columns: list[str | None]) -> dict[str, Any]:
    if not (headers := list(dict.fromkeys(filter(None, columns)))):
        return {}
    if not format_at(record):
        named = " or ".join(f"normalize-space()={literal(header)}" for header in headers)
        return {"each": f"//table[count(*/tr[position() < 6]/*[{named}]) > {len(headers) // 2}]/*/tr[td]"}
    named = " or ".join(f".={literal(header)}" for header in headers)
    table = f"//div[@id='attachment']/table[count(thead/tr/th[{named}]) > {len(headers) // 2}]"
    return {"each": f"{table}/tbody/tr[@class='record']", "signs": ("//div[@id='attachment']",), "skip": ()}
