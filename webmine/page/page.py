"""A page, parsed once."""

from functools import cached_property
from typing import Literal

from ada_url import join_url
from lxml import etree
from w3lib.encoding import html_to_unicode

from webmine.page.document import ContentBlock, Document, Kind
from webmine.page.tidy import tidy

Parser = Literal["turbohtml", "html5lib"]


def read(
    body: bytes | str,
    url: str | None = None,
    content_type: str | None = None,
    *,
    encoding: str | None = None,
    parser: Parser = "turbohtml",
) -> "Page":
    """Parse a page. `encoding` overrides what the page declares."""
    if isinstance(body, str):
        return Page(tidy(body), url, encoding or "utf-8")
    used, html = html_to_unicode(f"text/html; charset={encoding}" if encoding else content_type, body, url=url)
    return Page(tidy(html), url, used)


class Page:
    def __init__(self, root: etree._Element, url: str | None, encoding: str) -> None:
        self.root, self.url, self.encoding = root, url, encoding

    @cached_property
    def base_url(self) -> str | None:
        for base in self.root.iterfind(".//base[@href]"):
            try:
                return join_url(self.url or base.attrib["href"], base.attrib["href"])
            except ValueError:
                break
        return self.url

    @cached_property
    def xhtml(self) -> str:
        return etree.tostring(self.root, encoding="unicode")

    @cached_property
    def document(self) -> Document:
        found = self.root.iter("p", "pre", "h2", "h3")
        blocks = [ContentBlock("paragraph", text) for p in found if (text := " ".join("".join(p.itertext()).split()))]
        return Document(title=self.root.findtext(".//title"), blocks=blocks)

    @property
    def kind(self) -> Kind:
        return self.document.kind

    @property
    def title(self) -> str | None:
        return self.document.title

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def published(self) -> str | None:
        return self.document.published

    @property
    def author(self) -> str | None:
        return self.document.author

    @property
    def language(self) -> str | None:
        return self.document.language
