"""The links of a whole response, and their packed form for the next pass."""

from contextlib import suppress

from isal import isal_zlib

from webmine.archive.capture import Capture
from webmine.archive.compression import GZIP_MAGIC, decompress
from webmine.crawl import links
from webmine.crawl.links import Links
from webmine.errors import PageError
from webmine.formats.made import MadePage
from webmine.page import Page
from webmine.tickets import EMBED, GUESS, LINK, SITEMAP, UNFOLLOWED, Ticket
from webmine.urls import absolute, extension_of, resolve


def of(ticket: Ticket, capture: Capture, page: Page | None) -> Links:
    found: Links = {}
    if page:
        found = _in_page(page, capture)
    else:
        with suppress(PageError):  # a file too large to search for links is still archived
            found = _in_file(ticket, capture)
    if refresh := capture.headers.get("refresh"):
        found |= links.in_refresh(refresh, capture.url)
    return found


def _in_page(page: Page, capture: Capture) -> Links:
    if isinstance(page, MadePage) and capture.format != "html":
        return _in_data(page) if capture.format == "json" else {}
    found = links.in_page(page, capture.content())
    if links.forbids_following(page):
        return {url: UNFOLLOWED if hop in (LINK, GUESS) else hop for url, hop in found.items()}
    return found


def _in_data(page: Page) -> Links:
    """In JSON, a string that starts with a slash may only look like an address."""
    found: Links = {}
    for element in page.root.iter("a", "img", "cite"):
        reference = element.get("href") or element.get("src") or ""
        if reference and (url := resolve(page.url or "", reference)):
            is_guess = element.get("class") == "link" and "//" not in reference
            found[url] = EMBED if element.tag != "a" else GUESS if is_guess else LINK
    return found


def _in_file(ticket: Ticket, capture: Capture) -> Links:
    kind, extension, url = capture.media_type, extension_of(capture.url), capture.url
    if kind == "text/css" or extension == "css":
        return links.in_css(_text(capture.content()), url)
    if "javascript" in kind or "ecmascript" in kind or extension in ("js", "mjs"):
        # A script's addresses are relative to the page that runs it.
        return links.in_script(_text(capture.content()), ticket.via or url)
    if extension in ("gz", "txt") and ("sitemap" in url.lower() or (ticket.hops.endswith(SITEMAP) and ".xml" in url)):
        content = capture.content()
        text = _text(decompress(content, "gzip") if content.startswith(GZIP_MAGIC) else content)
        return links.in_xml(text, url) or dict.fromkeys(filter(None, map(absolute, text.splitlines())), SITEMAP)
    if kind.endswith(("/xml", "/rss+xml", "/atom+xml")) or extension == "xml":
        return links.in_xml(_text(capture.content()), url)
    return {}


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace")


def pack(found: Links) -> bytes:
    return isal_zlib.compress("\n".join([hop + url for url, hop in found.items()]).encode(), 1) if found else b""


def unpack(packed: bytes | None) -> Links:
    return {line[1:]: line[0] for line in isal_zlib.decompress(packed).decode().split("\n")} if packed else {}
