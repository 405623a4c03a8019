"""Links as a browser resolves them."""

from urllib.parse import quote_from_bytes

from ada_url import join_url
from lxml import etree

_ASCII = bytes(range(0x21, 0x7F))


def base_url(root: etree._Element, url: str | None) -> str | None:
    href = next((href for base in root.iter("base") if (href := base.get("href")) is not None), None)
    try:
        return url if href is None else join_url(url or href, href)
    except ValueError:
        return url


class Resolver:
    def __init__(self, base: str | None, encoding: str) -> None:
        self._base = base
        self._encoding = "utf-8" if encoding.startswith("utf") else encoding

    def __call__(self, href: str) -> str | None:
        """The web address without its fragment; as written, if the page has no URL; None if it is no web address."""
        href = href.partition("#")[0].strip()
        if not href:
            return None
        path, mark, query = href.partition("?")
        if not query.isascii():  # a query is in the page's own encoding, a path in UTF-8
            href = path + mark + quote_from_bytes(query.encode(self._encoding, "xmlcharrefreplace"), _ASCII)
        try:
            url = join_url(self._base or href, href)
        except ValueError:
            return None if self._base or ":" in path else href
        return url if url.startswith(("http:", "https:", "file:")) else None
