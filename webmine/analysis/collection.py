"""The pages under analysis, read once from the database."""

from collections import Counter
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from sys import intern

from msgspec import json

from webmine.analysis.dating import choose_days, day_of
from webmine.analysis.request import Request
from webmine.analysis.vectors import WINDOW, Vectorizer, Vectors
from webmine.store import analyses
from webmine.store.database import Database
from webmine.store.statements import AnyRow
from webmine.text import Lexicon
from webmine.text.tokens import has_han
from webmine.urls import page_key


@dataclass(slots=True)
class Page:
    id: int
    site: str
    url: str
    title: str
    is_chinese: bool
    day: date | None = None
    keywords: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()


@dataclass
class Collection:
    """Each text is here once. `copies` holds the near-duplicates of each row, which share its results."""

    sites: list[str]
    pages: list[Page]
    vectors: Vectors
    dated_by: str
    copies: list[tuple[Page, int]] = field(default_factory=list)
    rows: dict[int, int] = field(default_factory=dict)  # by page id, that of a copy or a redirect too

    def rows_of(self, url: str) -> list[int]:
        return [row for site in self.sites if (row := self.rows.get(page_key(site, url))) is not None]

    def keywords_of(self, page_ids: list[int]) -> list[tuple[str, ...]]:
        """The keywords of a page with several records on it describe none of them."""
        records = Counter(page_ids)
        rows = (self.rows.get(page_id) if records[page_id] == 1 else None for page_id in page_ids)
        return [() if row is None else self.pages[row].keywords for row in rows]


def collect(
    database: Database,
    lexicons: Mapping[str, Lexicon | None],
    request: Request,
    only: Container[int] | None,
    progress: Callable[[str], None],
) -> Collection:
    """The pages of the sites that `lexicons` names. `only` limits them to some ids."""
    sites = list(lexicons)
    with database.reading() as connection:
        dated_by, days = _days(analyses.page_dates(connection, sites), request, only)
        pages, vectorizer = [], Vectorizer()
        for rows in analyses.texts(connection, list(days), "summary" if request.summaries else "text", WINDOW):
            for row in rows:
                pages.append(_page(row, days[row.id]))
                vectorizer.add(f"{row.title or ''}\n{row.text or ''}", lexicons[row.site])
            progress(f"Reading pages: {len(pages):,} of {len(days):,}")
        collection = Collection(sites, pages, vectorizer.finish(), dated_by)
        _add_aliases(collection, analyses.aliases(connection, sites))
    return collection


def _days(rows: list[AnyRow], request: Request, only: Container[int] | None) -> tuple[str, dict[int, date | None]]:
    rows = [row for row in rows if only is None or row.id in only]
    stated = {"published": [day_of(row.published) for row in rows]}
    dated_by, days = choose_days(stated, [(row.site, row.first_seen) for row in rows])
    return dated_by, {row.id: day for row, day in zip(rows, days, strict=True) if request.covers(day)}


def _page(row: AnyRow, day: date | None) -> Page:
    keywords = tuple(dict.fromkeys(intern(word.lower()) for word in json.decode(row.keywords or "[]")))
    categories = tuple(map(intern, json.decode(row.categories or "[]")))
    is_chinese = row.language.startswith("zh") if row.language else has_han((row.text or "")[:200])
    return Page(row.id, intern(row.site), row.url, row.title or "", is_chinese, day, keywords, categories)


def _add_aliases(collection: Collection, aliases: list[AnyRow]) -> None:
    collection.rows = {page.id: row for row, page in enumerate(collection.pages)}
    for alias in sorted(aliases, key=lambda alias: alias.redirect is not None):  # one may redirect to a copy
        row = collection.rows.get(page_key(alias.site, alias.redirect or alias.duplicate_of))
        if row is not None:
            collection.rows[alias.id] = row
            if not alias.redirect:
                collection.copies.append((replace(collection.pages[row], id=alias.id, url=alias.url), row))
