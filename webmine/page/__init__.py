"""Pages: repair, traversal, kind, title, main text, and what the whole site adds."""

from webmine.page.document import ContentBlock, Document, LinkGroup, Subtitle
from webmine.page.page import Page, markup_errors, read
from webmine.page.site.duplicates import fingerprint, near_duplicates
from webmine.page.site.profile import SiteProfile

__all__ = [
    "ContentBlock",
    "Document",
    "LinkGroup",
    "Page",
    "SiteProfile",
    "Subtitle",
    "fingerprint",
    "markup_errors",
    "near_duplicates",
    "read",
]
