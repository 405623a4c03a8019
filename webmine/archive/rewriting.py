"""Rewrite the links of a page or a style sheet, so that it can be browsed away from its site."""

import re
from collections.abc import Callable

from lxml import etree

from webmine.archive.references import CSS_URL, REFRESH_URL, SRCSET_ATTRIBUTES, SRCSET_URL, URL_ATTRIBUTES
from webmine.page import Page
from webmine.urls import resolve

Relink = Callable[[str], str]  # from a URL to what should stand in its place
_DOCTYPE = re.compile(rb"<!doctype[ -;=?-~\s]{1,200}>", re.IGNORECASE)


def rewrite_page(page: Page, relink: Relink) -> None:
    """Change the tree in place. It then declares UTF-8."""
    base = page.base_url or ""

    def change(reference: str) -> str:
        return _changed(reference, base, page.encoding, relink)

    for element in list(page.root.iter("*")):
        _rewrite_element(element, change)
    if (head := page.root.find("head")) is not None:
        head.insert(0, etree.Element("meta", charset="utf-8"))


def to_html(page: Page, source: bytes) -> bytes:
    """With the source's doctype, which decides how browsers lay it out."""
    doctype = _DOCTYPE.search(source, 0, 2048)
    return (doctype[0] + b"\n" if doctype else b"") + etree.tostring(page.root, method="html", encoding="utf-8")


def rewrite_css(content: bytes, url: str, relink: Relink) -> bytes:
    text = content.decode("utf-8", "surrogateescape")
    return _in_css(text, lambda reference: _changed(reference, url, "utf-8", relink)).encode("utf-8", "surrogateescape")


def _changed(reference: str, base: str, encoding: str, relink: Relink) -> str:
    address, mark, fragment = reference.strip().partition("#")
    url = resolve(base, address, encoding) if address else None
    return relink(url) + mark + fragment if url else reference


def _rewrite_element(element: etree._Element, change: Callable[[str], str]) -> None:
    tag, attributes = str(element.tag), element.attrib
    for name, value in element.items():
        if name in URL_ATTRIBUTES.get(tag, ()) or (tag, name) in (("link", "href"), ("form", "action")):
            element.set(name, change(value))
        elif name in SRCSET_ATTRIBUTES:
            element.set(name, SRCSET_URL.sub(lambda found: _with_group(found, 1, change), value))
        elif name == "style":
            element.set(name, _in_css(value, change))
        elif name in ("integrity", "crossorigin") or (tag, name) in (("base", "href"), ("meta", "charset")):
            del attributes[name]
    if tag == "style" and element.text:
        element.text = _in_css(element.text, change)
    elif tag == "meta" and (header := element.get("http-equiv", "").lower()):
        if header == "refresh":
            element.set(
                "content", REFRESH_URL.sub(lambda found: _with_group(found, 2, change), element.get("content", ""), 1)
            )
        elif header in ("content-type", "content-security-policy"):
            attributes.clear()


def _in_css(text: str, change: Callable[[str], str]) -> str:
    return CSS_URL.sub(lambda found: _with_group(found, found.lastindex, change) if found.lastindex else found[0], text)


def _with_group(found: re.Match[str], group: int, change: Callable[[str], str]) -> str:
    start, end = (position - found.start() for position in found.span(group))
    return found[0][:start] + change(found[group]) + found[0][end:]
