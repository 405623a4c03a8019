"""Answer a search."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from typing import NamedTuple

from sqlalchemy import Connection, select

from webmine.errors import InputError
from webmine.store.database import Database
from webmine.store.schema import search_entries
from webmine.store.search import contents, indexing
from webmine.store.search.contents import Content
from webmine.store.search.engines import RANKED, engine_of
from webmine.store.search.snippets import Span, snippet
from webmine.store.search.terms import in_title, is_unspaced, joints, label, sought, words

MAX_TERMS = 64
_PHRASE = re.compile(r'["“]([^"“”]+)["”]')
_READ_AT_ONCE = 25


class Hit(NamedTuple):
    content: Content
    snippet: str
    marks: list[Span]  # where the words are in the snippet


@dataclass(frozen=True)
class _Question:
    words: list[str]
    phrases: list[list[str]]
    labels: list[str]
    limit: int


def search(
    database: Database,
    query: str,
    *,
    limit: int = 20,
    progress: Callable[[int, int], None] | None = None,
    **only: str | None,
) -> list[Hit]:
    """What has all the words, and each "quoted phrase". Matches in a title come first.

    `only` may name a `site`, a `template` and a `kind`.
    """
    labels = [label(name, value) for name, value in only.items() if value]
    question = _Question(_checked(words(query)), list(map(words, _PHRASE.findall(query))), labels, limit)
    indexing.catch_up(database, progress)
    with database.reading() as connection:
        if not indexing.exists(connection):
            return []
        hits = _hits(connection, question)
        if not hits and (cut := _segmented(question.words)) != question.words:
            return _hits(connection, replace(question, words=cut))
    return hits


def _checked(given: list[str]) -> list[str]:
    if not (wanted := list(dict.fromkeys(given))):
        raise InputError("There is no word to search for. Give one or more, in letters, digits or Chinese.")
    if sum(len(sought(word)) for word in wanted) > MAX_TERMS:
        raise InputError(f"The search is too long. Use at most {MAX_TERMS} words or Chinese characters.")
    return wanted


def _segmented(wanted: list[str]) -> list[str]:
    """北京工程师 is on no page, but 北京 and 工程师 may be."""
    if not any(is_unspaced(word) and len(word) > 3 for word in wanted):
        return wanted
    from webmine.text import terms

    return [part for word in wanted for part in (words(" ".join(terms(word))) if is_unspaced(word) else []) or [word]]


def _hits(connection: Connection, question: _Question) -> list[Hit]:
    found = _loaded(connection, _ranked(connection, question))
    if phrases := list(map(_joined, question.phrases)):
        found = (each for each in found if _has_all(each, phrases))
    kept = _one_for_each_page(found, question.limit)
    kept.sort(key=lambda each: words(each.title) != question.words)  # a title that is just those words
    return [Hit(each, *snippet(each.text or each.title, question.words)) for each in kept]


def _ranked(connection: Connection, question: _Question) -> Iterator[list[int]]:
    """The index's entries, a few at a time: first those with all the terms in their titles."""
    terms = list(dict.fromkeys(chain.from_iterable(map(sought, question.words))))
    pairs = list(dict.fromkeys(pair for phrase in question.phrases for pair in pairwise(phrase)))[:MAX_TERMS]
    limit, given = RANKED if question.phrases else 3 * question.limit, set[int]()
    for tier in (list(map(in_title, terms)), terms):
        best = engine_of(connection).best(connection, tier + question.labels, [joints(*each) for each in pairs], limit)
        fresh = (number for number in best if number not in given)
        while some := list(islice(fresh, _READ_AT_ONCE)):
            given.update(some)
            yield some


def _loaded(connection: Connection, entries: Iterator[list[int]]) -> Iterator[Content]:
    for numbers in entries:
        rows = connection.execute(select(search_entries).where(search_entries.c.id.in_(numbers)))
        keys = {row.id: (row.item_id, row.is_record) for row in rows}
        loaded = contents.load(connection, list(keys.values()))
        yield from filter(None, (loaded.get(keys[number][0]) for number in numbers if number in keys))


def _one_for_each_page(found: Iterator[Content], limit: int) -> list[Content]:
    """A record stands for the page that it came from."""
    kept: list[Content] = []
    places: dict[tuple[str, str], int] = {}
    for each in found:
        place = places.setdefault((each.site, each.url), len(kept))
        if place == len(kept) or kept[place].kind == each.kind:
            kept.append(each)
        elif each.kind == "record":
            kept[place] = each
        if len(kept) == limit:
            break
    return kept


def _joined(found: list[str]) -> str:
    return "".join(word if is_unspaced(word) else f" {word} " for word in found)


def _has_all(content: Content, phrases: list[str]) -> bool:
    text = _joined(words(f"{content.title} {content.text}"))
    return all(phrase in text for phrase in phrases)
