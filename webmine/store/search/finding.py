"""Answer a search."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from sqlalchemy import Connection, select

from webmine.errors import InputError
from webmine.store.database import Database
from webmine.store.schema import search_entries
from webmine.store.search import indexing, items
from webmine.store.search.engines import RANKED, engine_of
from webmine.store.search.snippets import Span, snippet
from webmine.store.search.terms import in_title, is_unspaced, label, sought, words

MAX_TERMS = 64
_PHRASE = re.compile(r'["“]([^"“”]+)["”]')
_READ_AT_ONCE = 25


@dataclass
class Hit:
    kind: Literal["page", "record"]
    id: int
    site: str
    template: str | None
    url: str
    title: str
    snippet: str
    marks: list[Span]
    """Where the words are in the snippet."""
    gone: bool


def search(
    database: Database,
    query: str,
    *,
    site: str | None = None,
    template: str | None = None,
    kind: str | None = None,
    limit: int = 20,
    progress: Callable[[int, int], None] | None = None,
) -> list[Hit]:
    """What has all the words, and each "quoted phrase". Matches in a title come first."""
    wanted, phrases = list(dict.fromkeys(words(query))), [_folded(each) for each in _PHRASE.findall(query)]
    if not wanted:
        raise InputError("There is no word to search for. Give one or more, in letters, digits or Chinese.")
    if sum(len(sought(word)) for word in wanted) > MAX_TERMS:
        raise InputError(f"The search is too long. Use at most {MAX_TERMS} words or Chinese characters.")
    indexing.catch_up(database, progress)
    filters = [label(name, value) for name, value in (("site", site), ("template", template), ("kind", kind)) if value]
    with database.reading() as connection:
        if not indexing.exists(connection):
            return []
        hits = _hits(connection, wanted, phrases, filters, limit)
        if not hits and (cut := _segmented(wanted)) != wanted:
            return _hits(connection, cut, phrases, filters, limit)
    return hits


def _segmented(wanted: list[str]) -> list[str]:
    """北京工程师 is on no page, but 北京 and 工程师 may be."""
    if not any(is_unspaced(word) and len(word) > 3 for word in wanted):
        return wanted
    from webmine.text import terms

    return [part for word in wanted for part in (words(" ".join(terms(word))) if is_unspaced(word) else []) or [word]]


def _hits(connection: Connection, wanted: list[str], phrases: list[str], filters: list[str], limit: int) -> list[Hit]:
    terms = list(dict.fromkeys(term for word in wanted for term in sought(word)))
    found = _ranked(connection, terms, filters, RANKED if phrases else 3 * limit)
    exact = (item for item in found if not phrases or _has_all(item, phrases))
    return [_hit(item, wanted) for item in _one_for_each_page(exact, limit)]


def _ranked(connection: Connection, terms: list[str], filters: list[str], limit: int) -> Iterator[items.Item]:
    given = set()
    for tier in (list(map(in_title, terms)), terms):
        numbers = (each for each in engine_of(connection).best(connection, tier + filters, limit) if each not in given)
        while some := list(islice(numbers, _READ_AT_ONCE)):
            given.update(some)
            entries = {
                row.id: row for row in connection.execute(select(search_entries).where(search_entries.c.id.in_(some)))
            }
            keys = [(entries[each].item_id, entries[each].is_record) for each in some if each in entries]
            loaded = items.load(connection, keys)
            yield from (loaded[key] for key, _ in keys if key in loaded)


def _one_for_each_page(found: Iterator[items.Item], limit: int) -> list[items.Item]:
    """A record stands for the page that it came from."""
    kept: list[items.Item] = []
    places: dict[tuple[str, str], int] = {}
    for item in found:
        place = places.setdefault((item.site, item.url), len(kept))
        if place == len(kept) or kept[place].kind == item.kind:
            kept.append(item)
        elif item.kind == "record":
            kept[place] = item
        if len(kept) == limit:
            break
    return kept


def _folded(text: str) -> str:
    return "".join(word if is_unspaced(word) else f" {word} " for word in words(text))


def _has_all(item: items.Item, phrases: list[str]) -> bool:
    text = _folded(f"{item.title} {item.text}")
    return all(phrase in text for phrase in phrases)


def _hit(item: items.Item, wanted: list[str]) -> Hit:
    passage, marks = snippet(item.text or item.title, wanted)
    return Hit(item.kind, item.id, item.site, item.template, item.url, item.title, passage, marks, item.gone)
