"""Finding records with no examples: the lists of a page, and what a whole site offers.

`discover` (in `page`) gives one page's lists, and `propose` a site's possible templates. From the ground up:

    tree, wording, standing   what all the rest ask: of a node, of a short text, of a place on the page
    columns/, naming          lining up records, cutting them into columns, and naming those
    lists/                    which similar blocks are a page's lists
    declared                  the lists of JSON and attachments, which need no finding
    details/                  a site's layouts, and the fields of those that show one record a page
    site/                     proposals from the lists and detail pages of many pages
"""

from webmine.extraction.discovery.declared import types_of
from webmine.extraction.discovery.page import discover
from webmine.extraction.discovery.site.proposal import Found, Proposal
from webmine.extraction.discovery.site.proposing import propose
from webmine.extraction.discovery.wording import split_label

__all__ = ["Found", "Proposal", "discover", "propose", "split_label", "types_of"]
