"""Finding records with no examples: the lists of a page, and what a whole site offers.

`discover` (in `page`) gives one page's lists, and `propose` (in `site`) a site's possible templates, as `Proposal`s.

    tree, wording, standing   what all the rest ask: of a node, of a short text, of a place on the page
    columns/                  lining up records and cutting them into columns
    lists/                    which similar blocks are a page's lists
    details/                  a site's layouts, and the fields of those that show one record a page
    declared                  the lists of JSON and attachments, which need no finding
    naming, worth             names for the columns, and whether a proposal is worth showing
"""

from webmine.extraction.discovery.page import discover
from webmine.extraction.discovery.proposal import Found, Proposal
from webmine.extraction.discovery.site import propose

__all__ = ["Found", "Proposal", "discover", "propose"]
