"""Find the links in pages, style sheets, scripts and sitemaps."""

import re
from collections.abc import Callable, Iterable, Iterator
from html import unescape
from itertools import chain
from typing import cast

from turbohtml import Element

from webmine.archive.references import CSS_URL, REFRESH_URL, SRCSET_ATTRIBUTES, SRCSET_URL, URL_ATTRIBUTES
from webmine.crawl.guesses import addresses_in_script, may_be_address
from webmine.page import Page
from webmine.tickets import EMBED, GUESS, LINK, REDIRECT, SITEMAP
from webmine.urls import resolve

Links = dict[str, str]  # URL -> the kind of hop that leads to it

_EMBEDDING_RELATION = re.compile(r"stylesheet|icon|preload|manifest", re.IGNORECASE)
_HINT_RELATION = re.compile(r"preconnect|dns-prefetch|pingback", re.IGNORECASE)
_NOFOLLOW = re.compile(r"nofollow|\bnone", re.IGNORECASE)
_XML_URL = re.compile(
    r"""<(?:\w+:)?(?:loc|link)>\s*(?:<!\[CDATA\[)?([^<\s]+?)(?:\]\]>)?\s*<|\s(?:href|url)=["']([^"'<]+)"""
)
_TABLE_TAGS = {"table", "td", "th", "tr"}  # many, and hardly ever with a background: one search finds those
_OTHER_TAGS = sorted(URL_ATTRIBUTES.keys() - {"a"} - _TABLE_TAGS | {"form", "link", "meta", "option", "param", "style"})
# Two patterns that each start with a literal are far quicker than one with alternatives.
_HANDLER_SIGNS = [re.compile(start + rb"""(?<=[\s"'/]..)[a-zA-Z]{4,16}\s*=""") for start in (b"on", b"O[Nn]")]

References = Iterator[tuple[str, str]]


def in_page(page: Page, source: bytes) -> Links:
    """`source` is the page's markup: a glance at it spares most pages a search of all their attributes."""
    return _resolved(_in_tree(page.tree, source), page.base_url or "", page.encoding)


def in_css(text: str, url: str) -> Links:
    return _resolved(_in_css(text), url)


def in_script(text: str, page_url: str) -> Links:
    return _resolved(_in_script(text), page_url)


def in_xml(text: str, url: str) -> Links:
    """Sitemaps and feeds, which are often ill-formed."""
    return _resolved(((unescape(found[1] or found[2]), SITEMAP) for found in _XML_URL.finditer(text)), url)


def in_refresh(value: str, url: str) -> Links:
    return _resolved(_in_refresh(value), url)


def forbids_following(page: Page) -> bool:
    return any(
        _value(meta, "name").lower() in ("robots", "webmine") and _NOFOLLOW.search(_value(meta, "content"))
        for meta in page.tree.iter_elements("meta")
        if meta.matches("head > *")
    )


def _resolved(references: Iterable[tuple[str, str]], base: str, encoding: str = "utf-8") -> Links:
    links: Links = {}
    for reference, hop in references:
        url = resolve(base, reference, encoding)
        if url and links.get(url, GUESS) == GUESS:
            links[url] = hop
    return links


def _in_tree(tree: Element, source: bytes) -> References:
    for href in dict.fromkeys([href.partition("#")[0] for href in _values(tree, "//a/@href")]):
        if ":" in href and href.lstrip()[:11].lower() == "javascript:":
            yield from _in_script(href)
        elif href:
            yield href, LINK
    for element in chain(tree.iter_elements(_OTHER_TAGS, include_self=True), tree.select("[background]")):
        yield from _in_element(element)
    yield from _in_css("\n".join([_value(element, "style") for element in tree.select('[style*="("]')]))
    if any(sign.search(source) for sign in _HANDLER_SIGNS):
        yield from _in_script("\n".join(_values(tree, "//@*[starts-with(name(), 'on')]")))


def _values(tree: Element, attributes: str) -> list[str]:
    return cast("list[str]", tree.xpath(attributes))


def _value(element: Element, attribute: str) -> str:
    return element.attr(attribute) or ""


def _in_element(element: Element) -> References:
    hops = URL_ATTRIBUTES.get(tag := element.tag, {})
    for name in element.attrs:
        if name in hops and (value := element.attr(name)):
            yield value, hops[name]
        elif name in SRCSET_ATTRIBUTES:
            yield from ((url, EMBED) for url in SRCSET_URL.findall(_value(element, name)))
    if tag in _SPECIAL:
        yield from _SPECIAL[tag](element)


def _in_link(link: Element) -> References:
    relation = _value(link, "rel")
    if (href := link.attr("href")) and not _HINT_RELATION.search(relation):
        yield href, EMBED if _EMBEDDING_RELATION.search(relation) else LINK


def _in_meta(meta: Element) -> References:
    content = _value(meta, "content")
    if _value(meta, "http-equiv").lower() == "refresh":
        yield from _in_refresh(content)
    elif content.startswith(("http://", "https://", "/")):
        yield from _guess(content)


def _in_form(form: Element) -> References:
    if (action := form.attr("action")) and _value(form, "method").lower() in ("", "get"):
        yield action, GUESS


def _in_refresh(value: str) -> References:
    if found := REFRESH_URL.match(value):
        yield found[2], REDIRECT if int(found[1] or 0) <= 5 else LINK


def _in_css(text: str) -> References:
    return (
        (found[found.lastindex], EMBED)
        for found in CSS_URL.finditer(text)
        if found.lastindex and found[found.lastindex]
    )


def _in_script(text: str) -> References:
    return ((address, GUESS) for address in addresses_in_script(text))


def _guess(string: str) -> References:
    if may_be_address(string):
        yield string, GUESS


_SPECIAL: dict[str, Callable[[Element], References]] = {
    "link": _in_link,
    "meta": _in_meta,
    "form": _in_form,
    "option": lambda option: _guess(_value(option, "value")),
    "param": lambda param: _guess(_value(param, "value")),
    "script": lambda script: _in_script(script.text),
    "style": lambda style: _in_css(style.text),
}
