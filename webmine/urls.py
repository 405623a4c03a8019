"""URLs: resolved as a browser resolves them, and reduced to what identifies a page."""

import re
from functools import lru_cache
from hashlib import blake2b
from urllib.parse import quote, quote_from_bytes, unquote

from ada_url import join_url

_SESSION_PARAMETER = re.compile(
    r"(?<=[?&])(?:(?:jsessionid|phpsessid|aspsessionid[a-z]{8}|session_?id)=[\w.!%:-]{16,}|sid=[0-9a-z]{32}"
    r"|cfid=\d+&cftoken=[\w-]+)(?:&|$)",
    re.IGNORECASE,
)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/?;]*|/\((?:[a-z]\([\w-]{24}\))+\)|/\(\w{24}\)(?=/)", re.IGNORECASE)
_MAY_HAVE_SESSION = re.compile(r"id[=a-z]|/\(", re.IGNORECASE)
_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")
_USERINFO = re.compile(r"(?<=://)[^/]*@")
_VARIABLE = re.compile(r"[0-9a-fA-F-]{16,}|(?:%[0-9A-Fa-f]{2})+|\d+")
_QUERY_VALUE = re.compile(r"=[^&]*")
# Browsers treat these labels as GBK, which has no four-byte characters, and never send UTF-16.
_QUERY_CODECS = {"gb18030": "gbk", "gb2312": "gbk", "utf-16-le": "utf-8", "utf-16-be": "utf-8", "utf-16": "utf-8"}

# What a URL cannot say is added to it as a last parameter, which is never sent: the body of a POST (or its hash), a
# route after "#", or the number of a rendered page's later view.
JSON, FORM, POST, ROUTE, VIEW = "json", "form", "post", "route", "view"
_MARK = re.compile(r"[?&]webmine\.(json|form|post|route|view)=([^&]*)")


def resolve(base: str, reference: str, encoding: str = "utf-8") -> str | None:
    """The web address that a reference on a page leads to, without fragment or password. None if there is none."""
    reference = reference.partition("#")[0]
    if not reference.isascii():
        path, mark, query = reference.partition("?")
        reference = path + mark + _NON_ASCII.sub(lambda run: _encode_query(run[0], encoding), query)
    stripped = reference.lstrip()
    if stripped and stripped[0] != "?":
        # The rest of the base plays no part, and without it a folder's pages share the cache.
        base = base[: base.partition("?")[0].partition("#")[0].rfind("/") + 1]
    return _join(base, reference) if len(reference) < 500 else _join.__wrapped__(base, reference)


@lru_cache(maxsize=50_000)
def _join(base: str, reference: str) -> str | None:
    try:
        url = join_url(base, reference)
    except ValueError:
        return None
    if not url.startswith(("http://", "https://")):
        return None
    return _USERINFO.sub("", url, count=1) if "@" in host_of(url) else url


def absolute(address: str) -> str | None:
    """A full web address in the form that browsers send."""
    return resolve("http://invalid/", address) if re.match(r"\s*https?://", address, re.IGNORECASE) else None


def _encode_query(text: str, encoding: str) -> str:
    codec = _QUERY_CODECS.get(encoding, encoding)
    return "".join(
        quote_from_bytes(encoded, safe="@[\\]^`{|}")
        if (encoded := char.encode(codec, "ignore"))
        else f"%26%23{ord(char)}%3B"
        for char in text
    )


def without_session(url: str) -> str:
    """The address under which a page is stored."""
    if not _MAY_HAVE_SESSION.search(url):
        return url
    origin, target = split_origin(url)
    rest = _SESSION_PARAMETER.sub("", _SESSION_IN_PATH.sub("", target))
    return url if rest == target else f"{origin}/{rest.removeprefix('/')}".rstrip("?&")


def canonical(url: str) -> str:
    """The same for all spellings of one address. A key, never what is fetched."""
    url = without_session(url).removesuffix("?")
    return _ESCAPE.sub(_plain_escape, url) if "%" in url else url


def _plain_escape(escape: re.Match[str]) -> str:
    char = chr(int(escape[0][1:], 16))
    return char if char.isascii() and (char.isalnum() or char in "-._~") else escape[0].upper()


def marked(url: str, kind: str, value: str) -> str:
    return f"{url}{'&' if '?' in url else '?'}webmine.{kind}={quote(value, safe='', errors='replace')}"


def marks_of(url: str) -> dict[str, str]:
    return {kind: unquote(value) for kind, value in _MARK.findall(split_origin(url)[1])} if "webmine." in url else {}


def bare(url: str) -> str:
    """The address as the server sees it."""
    return url[: found.start()] if "webmine." in url and (found := _MARK.search(url, len(origin_of(url)))) else url


def with_route(url: str, written: str) -> str:
    """The URL with the route, such as #/jobs, that was lost when `written` was resolved to it."""
    route = written.partition("#")[2].strip()
    return marked(url, ROUTE, route) if len(route) > 1 and route[0] in "/!" else url


def as_browsed(url: str) -> str:
    return f"{bare(url)}#{route}" if (route := marks_of(url).get(ROUTE)) else bare(url)


def hash64(*parts: str) -> int:
    """A signed 64-bit key. Databases differ on long strings and on letter case, but not on integers."""
    data = "\n".join(parts).encode("utf-8", "surrogatepass")
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


def page_key(site: str, url: str) -> int:
    return hash64(site, canonical(url))


def host_of(url: str) -> str:
    """The host, with its port if that is not the default."""
    return url.split("/", 3)[2]


def hostname_of(url: str) -> str:
    host = host_of(url)
    return host if host.endswith("]") else host.rsplit(":", 1)[0]


def origin_of(url: str) -> str:
    return split_origin(url)[0]


def path_of(url: str) -> str:
    return split_origin(url)[1].partition("?")[0]


def extension_of(url: str) -> str:
    _, dot, extension = path_of(url).rpartition("/")[2].partition(";")[0].rpartition(".")
    return extension.lower() if dot else ""


def shape_of(url: str) -> str:
    """The address with its numbers, ids and query values masked. Pages of one layout tend to share a shape."""
    path, mark, query = split_origin(url)[1].partition("?")
    return host_of(url) + _VARIABLE.sub("#", path) + mark + _VARIABLE.sub("#", _QUERY_VALUE.sub("", query))


def split_origin(url: str) -> tuple[str, str]:
    """The origin, and the path with its query."""
    start = url.index("/", len("https://"))
    return url[:start], url[start:]
