"""Pages: repair, traversal, kind, title, main text, and what the whole site adds.

`read` gives a `page.Page`, which works out each attribute on first use. Its `document` comes from `understanding`,
which takes the packages in turn: `markup` parses, `traversal` cuts the tree into blocks, `models` choose among them,
and `fields` fills in the rest. `site` then refines a document by what the site's other pages hold.
"""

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
