"""Revise a site's pages by what only the whole site can tell: its layout, categories, duplicates and attachments."""

from functools import partial
from itertools import chain

import msgspec

from webmine.page import Document, SiteProfile, fingerprint
from webmine.passes.finishing.attachments import AttachmentOwners
from webmine.passes.finishing.marking import Categories, changed_marks
from webmine.sites import Site
from webmine.store import Connection, documents, refinement
from webmine.store.database import Database
from webmine.store.mined import content_columns, digest_columns
from webmine.store.statements import AnyRow, Values
from webmine.text import digest


def refine_if_changed(database: Database, site: Site) -> None:
    with database.reading() as connection:
        if not (stamp := refinement.due(connection, site.name)):
            return
        _refine(database, connection, site)
    database.write(lambda connection: refinement.done(connection, site.name, stamp))


def _refine(database: Database, connection: Connection, site: Site) -> None:
    profile, categories, owners = _profile(connection, site), Categories(), AttachmentOwners()
    for rows in documents.raw(connection, site.name):
        revisions = []
        for row in rows:
            raw = documents.decode(row.raw)
            refined = profile.refine(raw)
            categories.note(refined)
            owners.note(row.url, raw)
            if revision := _revision(site, row, raw, refined):
                revisions.append(revision)
        if revisions:
            page_rows, document_rows = zip(*revisions, strict=True)
            database.write(partial(documents.revise, page_rows=page_rows, document_rows=document_rows))
    for changes in chain(changed_marks(connection, site.name, categories), [owners.changes(connection, site.name)]):
        if changes:
            database.write(partial(documents.revise, page_rows=changes))


def _profile(connection: Connection, site: Site) -> SiteProfile:
    profile = SiteProfile(site.stop_titles)
    for rows in documents.raw(connection, site.name):
        for row in rows:
            profile.add(row.url, documents.decode(row.raw))
    return profile


def _revision(site: Site, row: AnyRow, raw: Document, new: Document) -> tuple[Values, Values] | None:
    """What to change in the page's row and in its document's, if anything."""
    encoded = None if new is raw else msgspec.json.encode(new)
    if row.edited or encoded == row.refined:
        return None
    old, text = documents.decode(row.refined) if row.refined else raw, new.text
    page, stored = {"id": row.id, **content_columns(new, text)}, {"page_id": row.id, "refined": encoded}
    if (new.kind, new.title, text) != (old.kind, old.title, old.text):
        stored["fingerprint"] = fingerprint(text) if new.kind == "content" else None
        if row.summarized:
            summary, keywords = digest(text, new.title, site.lexicon) if new.kind == "content" else (None, None)
            page |= digest_columns(summary, keywords)
    return page, stored
