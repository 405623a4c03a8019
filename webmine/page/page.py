"""A page, and all that can be read from it."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal, get_args

from lxml import etree
from turbohtml import Element

from webmine.errors import InputError, PageError
from webmine.page.document import Document, Kind
from webmine.page.fields.urls import Resolver, base_url
from webmine.page.markup.building import xml_safe
from webmine.page.markup.decoding import MAX_BYTES, check_arguments, decoded
from webmine.page.markup.tidy import from_lxml, parse, to_lxml
from webmine.page.traversal.outline import TextBlock
from webmine.page.traversal.walk import walk

if TYPE_CHECKING:
    from webmine.page.markup.reference import MarkupError
    from webmine.page.understanding import Reading

Parser = Literal["turbohtml", "html5lib"]
MAX_TAGS = 1_000_000


def read(
    body: bytes | str,
    url: str | None = None,
    content_type: str | None = None,
    *,
    encoding: str | None = None,
    parser: Parser = "turbohtml",
) -> "Page":
    """Parse a page. `encoding` overrides what the page declares. Raises PageError for a page past the limits."""
    used, html = _html(body, url, content_type, encoding)
    if parser not in get_args(Parser):
        raise InputError(f"There is no parser {parser!r}. Use turbohtml or html5lib.")
    return Page(html, url, used, parser)


def markup_errors(
    body: bytes | str, url: str | None = None, content_type: str | None = None, *, encoding: str | None = None
) -> "list[MarkupError]":
    """What html5lib finds wrong with the markup: line, column, code and message."""
    from webmine.page.markup import reference

    return reference.errors(_html(body, url, content_type, encoding)[1])


def _html(body: bytes | str, url: str | None, content_type: str | None, encoding: str | None) -> tuple[str, str]:
    check_arguments(body, url=url, content_type=content_type, encoding=encoding)
    if len(body) > MAX_BYTES:
        raise PageError(f"The page is larger than the limit of {MAX_BYTES >> 20} MB. Split it, or leave it out.")
    if len(body) > MAX_TAGS and (body.count("<") if isinstance(body, str) else body.count(b"<")) > MAX_TAGS:
        raise PageError(f"The page has more than the limit of {MAX_TAGS:,} tags. Split it, or leave it out.")
    return decoded(body, content_type, encoding, url and xml_safe(url))


class Page:
    """Everything is worked out on first use, and once."""

    def __init__(self, html: str, url: str | None, encoding: str, parser: Parser) -> None:
        self._html, self.url, self.encoding, self._parser = html, url and xml_safe(url), encoding, parser
        self.views: dict[bool, Page | None] = {}  # what `formats.views` has made of it

    def __repr__(self) -> str:
        return f"<Page {self.url or 'with no URL'}>"

    @cached_property
    def root(self) -> etree._Element:
        """The <html> element, with no namespaces."""
        if self._parser == "html5lib":
            from webmine.page.markup import reference

            return reference.tidy(self._html)
        return to_lxml(self._take_tree())

    @cached_property
    def tree(self) -> Element:
        """The page in turbohtml's tree, for a quick look that needs no lxml. Hold on to no part of it."""
        return from_lxml(self.root) if self._parser == "html5lib" else parse(self._html)

    def _take_tree(self) -> Element:
        """To use up. Parsing again costs less than sparing the tree would."""
        tree, _ = self.tree, self.base_url  # which would take another parse later
        del self.tree
        return tree

    @cached_property
    def base_url(self) -> str | None:
        return base_url(self.tree, self.url)

    @cached_property
    def xhtml(self) -> str:
        from webmine.page.markup.xhtml import to_xhtml

        return to_xhtml(self.root)

    @cached_property
    def blocks(self) -> list[TextBlock]:
        """Every text block of the page, in order."""
        return walk(self._take_tree()).text_blocks()

    @cached_property
    def lines(self) -> list[str]:
        """The text of every block but those of submenus. Beside `document` it costs nothing."""
        return self._reading.outline.texts

    @cached_property
    def document(self) -> Document:
        reading, self.lines = self._reading, self.lines
        del self._reading  # it holds the whole tree
        return reading.understand()

    @cached_property
    def _reading(self) -> "Reading":
        from webmine.page.understanding import Reading  # only now is numpy needed

        return Reading(self._take_tree(), self.url, Resolver(self.base_url, self.encoding))

    @property
    def kind(self) -> Kind:
        return self.document.kind

    @property
    def title(self) -> str | None:
        return self.document.title

    @cached_property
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
