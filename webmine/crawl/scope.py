"""Which URLs belong to a site."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from webmine.crawl.filetypes import EMBED_EXTENSIONS, FILE_EXTENSIONS
from webmine.sites.api import is_named
from webmine.sites.options import Options
from webmine.sites.seeds import Seeds, folder_prefix, surt
from webmine.tickets import EMBED, FRAME, GUESS, LINK, REDIRECT, SITEMAP, UNFOLLOWED, Ticket
from webmine.urls import ROUTE, extension_of, host_of, hostname_of, marks_of

if TYPE_CHECKING:
    from tldextract import TLDExtract

OUTSIDE = "outside the seed's folder"
OFF_SITE = "another site"
EXCLUDED = "excluded"
MAX_REDIRECTS = 20
MAX_NESTED_EMBEDS = 4

_DOWNLOAD = re.compile(r"download|attach|/upload|[?&]file(?:id|name)?=", re.IGNORECASE)
_SIGN_OUT = re.compile(r"\b(?:log|sign)[_-]?(?:out|off)\b", re.IGNORECASE)


class Scope:
    def __init__(self, seeds: Seeds, options: Options) -> None:
        self._options = options
        self._is_signed_in = bool(options.cookie_line)
        self._prefixes = tuple(seeds.added)
        self._removed = tuple(seeds.removed)
        self._hosts: set[str] = set()
        self._hostnames: dict[str, set[str]] = {}  # by their last two labels
        self.widen(*seeds.urls)

    def widen(self, *seeds: str) -> None:
        """Take in the folders of these seeds, or of the pages that seeds redirect to."""
        self._prefixes = tuple({*self._prefixes, *map(folder_prefix, seeds)})
        self._hosts.update(_bare(host_of(url)) for url in seeds)
        for name in map(hostname_of, seeds):
            self._hostnames.setdefault(_ending(name), set()).add(name)

    def holds(self, url: str) -> bool:
        return surt(url).startswith(self._prefixes) or any(each.search(url) for each in self._options.include)

    def owns(self, url: str) -> bool:
        """Whether the URL is on the site's own domain."""
        name = hostname_of(url)
        # Only hosts that end alike can share a domain, which spares most crawls the loading of the public suffixes.
        alike = self._hostnames.get(_ending(name), ())
        return name in alike or any(_domain(name) == _domain(own) for own in alike)

    def objection(self, url: str, hop: str, parent: Ticket) -> str | None:
        """Why this link is left out, if it is."""
        if self.excludes(url):
            return EXCLUDED
        if (marks := marks_of(url)) and set(marks) != {ROUTE} and not is_named(self._options.api, url):
            return "a request that the api option does not name"
        if hop == UNFOLLOWED:
            return "the page says nofollow"
        if parent.depth >= self._options.max_depth:
            return "past max_depth"
        if hop == REDIRECT and parent.hops.endswith(REDIRECT * MAX_REDIRECTS):
            return "too many redirects"
        if is_embed(url, hop, parent):
            return self._embed_objection(url, parent)
        if self.holds(url) or self._is_beside(url, hop, parent):
            return None
        return OUTSIDE if _bare(host_of(url)) in self._hosts else OFF_SITE

    def request_objection(self, url: str) -> str | None:
        """The same for a script or data that a rendered page asks for, without which it would be no page."""
        if self.excludes(url):
            return EXCLUDED
        if self._options.embeds == "all" or self.holds(url) or self.owns(url):
            return None
        return "script or data from another site (allow it by include, or embeds=all)"

    def excludes(self, url: str) -> bool:
        return (
            any(each.search(url) for each in self._options.exclude)
            or (bool(self._removed) and surt(url).startswith(self._removed))
            or (self._is_signed_in and bool(_SIGN_OUT.search(url)))
        )

    def _embed_objection(self, url: str, parent: Ticket) -> str | None:
        if self._options.embeds == "none":
            return "embeds=none"
        if self._options.embeds == "site" and not self.holds(url) and not self.owns(url):
            return "embed from another site"
        nested = parent.hops[-MAX_NESTED_EMBEDS:].replace(GUESS, EMBED) == EMBED * MAX_NESTED_EMBEDS
        return "embeds nested too deeply" if nested and not self.holds(url) else None

    def _is_beside(self, url: str, hop: str, parent: Ticket) -> bool:
        """Outside the prefixes, but wanted: a page one link away, an attachment, or a sitemap."""
        if hop == SITEMAP:
            return is_sitemap(url) and self.owns(url)
        same_host = _bare(host_of(url)) in self._hosts
        from_inside = self.holds(parent.url)
        if same_host and (hop in (REDIRECT, FRAME) or from_inside):
            return True
        from_page = from_inside or not parent.embed
        return hop in (LINK, REDIRECT) and from_page and is_attachment(url) and self.owns(url)


def is_embed(url: str, hop: str, parent: Ticket) -> bool:
    """Whether a link leads to part of a page's looks. A frame on the same host is a page in its own right."""
    if hop == FRAME:
        return parent.embed or host_of(url) != host_of(parent.url)
    return (
        hop == EMBED or (hop == GUESS and extension_of(url) in EMBED_EXTENSIONS) or (hop == REDIRECT and parent.embed)
    )


def is_attachment(url: str) -> bool:
    extension = extension_of(url)
    return extension in FILE_EXTENSIONS or ("htm" not in extension and "?" in url and bool(_DOWNLOAD.search(url)))


def is_sitemap(url: str) -> bool:
    return extension_of(url) in ("xml", "gz") or "sitemap" in url.lower()


def _bare(host: str) -> str:
    return host.removeprefix("www.")


def _ending(hostname: str) -> str:
    return ".".join(hostname.rstrip(".").split(".")[-2:])


@lru_cache(maxsize=10_000)
def _domain(hostname: str) -> str:
    return _public_suffixes()(hostname).top_domain_under_public_suffix or hostname


@cache
def _public_suffixes() -> "TLDExtract":
    from tldextract import TLDExtract

    # The bundled list: by default it would be downloaded.
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
