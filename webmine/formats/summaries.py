"""Summarise a page of any format."""

from webmine.formats.made import MadePage
from webmine.page import Page
from webmine.text import Digest, Lexicon, digest


def digest_of(page: Page, text: str, title: str | None, lexicon: Lexicon | None) -> Digest:
    """`text` and `title` are the page's, or what a pipeline has made of them."""
    found = digest(text, title, lexicon)
    if isinstance(page, MadePage) and (text, title) == (page.text, page.title):
        return found._replace(summary=page.own_summary or found.summary)
    return found
