"""Tie each attachment to the page that it belongs to."""

from webmine.crawl.scope import is_attachment
from webmine.page import Document
from webmine.store import Connection, documents
from webmine.store.statements import Values
from webmine.urls import canonical


class AttachmentOwners:
    """The notice whose text has the link counts for more than a list of downloads."""

    def __init__(self) -> None:
        self._best: dict[str, tuple[bool, str]] = {}  # by a file's address: whether it is only listed, and on what page

    def note(self, page: str, document: Document) -> None:
        own = [block.url for block in document.blocks if block.type == "attachment" and block.url]
        linked = (url for group in document.link_groups for url in group.urls)
        listed = [url for url in linked if url.startswith("http") and is_attachment(url)]
        for owner, urls in (((False, page), own), ((True, page), listed)):
            for key in map(canonical, urls):
                self._best[key] = min(self._best.get(key, owner), owner)

    def changes(self, connection: Connection, site: str) -> list[Values]:
        rows = [row for some in documents.files(connection, site) for row in some] if self._best else []
        for row in rows:
            if row.redirect and (owner := self._best.get(canonical(row.url))):
                self._best.setdefault(canonical(row.redirect), owner)
        owners = ((row, self._best.get(canonical(row.url))) for row in rows if not row.redirect)
        return [
            {"id": row.id, "linked_from": owner[1]} for row, owner in owners if owner and owner[1] != row.linked_from
        ]
