"""Links as a browser resolves them."""

import re

from ada_url import join_url
from turbohtml import Element

from webmine.page.markup.building import xml_safe
from webmine.urls import absolute, resolve

_WHOLE = re.compile(r"https?://[^/?#]+/")


def base_url(tree: Element, url: str | None) -> str | None:
    href = next((href for base in tree.iter_elements("base") if (href := base.attr("href")) is not None), None)
    try:
        return url if href is None else join_url(url or href, href)
    except ValueError:
        return url


class Resolver:
    def __init__(self, base: str | None, encoding: str) -> None:
        self._web_base = base and (base if _WHOLE.match(base) else absolute(base))
        self._base, self._encoding = base, encoding

    def __call__(self, href: str) -> str | None:
        """The web address without its fragment; as written, if the page has no URL; None if it is no web address."""
        href = href.partition("#")[0].strip()
        if not href:
            return None
        if self._web_base:
            return resolve(self._web_base, href, self._encoding)  # a crawl has just done so, and the answer is cached
        href = xml_safe(href)
        try:
            url = join_url(self._base or href, href)
        except ValueError:
            return None if self._base or ":" in href.partition("?")[0] else href
        return url if url.startswith(("http:", "https:", "file:")) else None
