"""What only the whole site can tell about its pages: its layout, its categories and its duplicates."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec

from webmine.crawl.scope import is_attachment
from webmine.page import Document, SiteProfile, fingerprint, near_duplicates
from webmine.sites import Site
from webmine.store import documents
from webmine.store.database import Database, to_json
from webmine.store.mined import content_columns
from webmine.store.statements import Values
from webmine.text import digest
from webmine.urls import canonical, hash64

MAX_CATEGORIES = 10  # of one page
_LEAST_ID = -(2**63)


def refine(database: Database, site: Site) -> None:
    Refinery(database, site).run()


class Refinery:
    def __init__(self, database: Database, site: Site) -> None:
        self._database, self._site = database, site
        self._profile = SiteProfile(site.stop_titles)
        self._categories: defaultdict[int, tuple[str, ...]] = defaultdict(tuple)
        self._owners: dict[str, tuple[bool, str]] = {}  # by a file's address: the best of the pages that link to it

    def run(self) -> None:
        with self._database.reading() as connection:
            for rows in documents.raw(connection, self._site.name):
                for row in rows:
                    self._profile.add(row.url, documents.decode(row.raw))
            for rows in documents.raw(connection, self._site.name):
                self._revise(rows)
            self._mark(connection)
            self._tie_attachments(connection)

    def _revise(self, rows: Sequence[Any]) -> None:
        changes = [change for row in rows if (change := self._refined(row))]
        if changes:
            pages, stored = zip(*changes, strict=True)
            self._database.write(partial(documents.revise, page_rows=list(pages), document_rows=stored))

    def _refined(self, row: Any) -> tuple[Values, Values] | None:
        raw = documents.decode(row.raw)
        new = self._profile.refine(raw)
        self._note_categories(new)
        self._note_attachments(row.url, raw)
        encoded = None if new is raw else msgspec.json.encode(new)
        if row.edited or encoded == row.refined:
            return None
        old = documents.decode(row.refined) if row.refined else raw
        text = new.text
        page, stored = content_columns(new, text, None, None) | {"id": row.id}, {"page_id": row.id, "refined": encoded}
        changed = (new.kind, new.title, text) != (old.kind, old.title, old.text)
        if changed:
            stored["fingerprint"] = fingerprint(text) if new.kind == "content" else None
        if not (changed and row.summarized):
            del page["summary"], page["keywords"]
        elif new.kind == "content":
            page |= content_columns(new, text, *digest(text, new.title, self._site.lexicon))
        return page, stored

    def _note_categories(self, document: Document) -> None:
        for group in document.link_groups:
            for key in map(hash64, map(canonical, group.urls)):
                if group.name not in self._categories[key]:
                    self._categories[key] = tuple(sorted((*self._categories[key], group.name))[:MAX_CATEGORIES])

    def _note_attachments(self, page: str, document: Document) -> None:
        """The notice whose text has the link counts for more than a list of downloads."""
        own = [block.url for block in document.blocks if block.type == "attachment" and block.url]
        listed = [
            url for group in document.link_groups for url in group.urls if url.startswith("http") and is_attachment(url)
        ]
        for is_listed, urls in ((False, own), (True, listed)):
            for key in map(canonical, urls):
                self._owners[key] = min(self._owners.get(key, (is_listed, page)), (is_listed, page))

    def _tie_attachments(self, connection: Any) -> None:
        if not self._owners:
            return
        rows = [row for some in documents.files(connection, self._site.name) for row in some]
        for row in rows:
            if row.redirect and (owner := self._owners.get(canonical(row.url))):
                self._owners.setdefault(canonical(row.redirect), owner)
        owners = ((row, self._owners.get(canonical(row.url))) for row in rows if not row.redirect)
        changes = [
            {"id": row.id, "linked_from": owner[1]} for row, owner in owners if owner and owner[1] != row.linked_from
        ]
        if changes:
            self._database.write(partial(documents.revise, page_rows=changes))

    def _mark(self, connection: Any) -> None:
        originals = self._originals(connection)
        for rows in documents.marks(connection, self._site.name):
            urls = documents.urls_of(connection, [originals[row.id] for row in rows if row.id in originals])
            wanted = [(row, self._categories_of(row.url), urls.get(originals.get(row.id, 0))) for row in rows]
            changes = [
                {"id": row.id, "categories": categories, "duplicate_of": original}
                for row, categories, original in wanted
                if (categories, original) != (row.categories, row.duplicate_of)
            ]
            if changes:
                self._database.write(partial(documents.revise, page_rows=changes))

    def _originals(self, connection: Any) -> dict[int, int]:
        """For each duplicate's id, that of the page with the shortest address in its group."""
        # One integer holds the address's length above the id, so no address is kept.
        groups = near_duplicates(
            (len(row.url) << 64 | (row.id - _LEAST_ID), row.fingerprint)
            for rows in documents.marks(connection, self._site.name)
            for row in rows
        )
        return {page % 2**64 + _LEAST_ID: first % 2**64 + _LEAST_ID for page, first in groups.items()}

    def _categories_of(self, url: str) -> str | None:
        names = self._categories.get(hash64(canonical(url)))
        return to_json(names) if names else None
