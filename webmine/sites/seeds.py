"""Seeds as people and Heritrix write them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.resources.abc import Traversable
from urllib.parse import unquote

from webmine.errors import InputError
from webmine.urls import absolute, host_of, origin_of, with_route
from webmine.userfile import read_text

_LOGIN = re.compile(r"\w+://([^/\\?#]+)@")
# With "http://" before them, these would pass for hosts: mailto:a@b.org, C:\seeds.txt, http:/b.org, a@b.org.
_NO_HOST = re.compile(r"[a-z]+:(?!\d)|[^/?#]*@", re.IGNORECASE)


@dataclass
class Seeds:
    urls: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)  # prefixes, in the form that `surt` gives
    removed: list[str] = field(default_factory=list)
    logins: dict[str, str] = field(default_factory=dict, repr=False)  # by origin, from http://user:password@host

    @classmethod
    def parse(cls, lines: Iterable[str], routes: bool = False) -> "Seeds":
        """With `routes`, #/jobs names a page, as it does to a browser."""
        seeds = cls()
        for line in filter(None, map(str.strip, lines)):
            if is_prefix(line):
                (seeds.added if line[0] == "+" else seeds.removed).append(_prefix(line[1:].strip()))
            else:
                seeds._add(with_route(address(line), line) if routes else address(line), line)
        seeds.urls = list(dict.fromkeys(seeds.urls))
        return seeds

    def login_at(self, origin: str) -> str | None:
        """A password that was given for http holds for https too, but not the other way round."""
        return self.logins.get(origin) or self.logins.get(origin.replace("https:", "http:", 1))

    def _add(self, url: str, written: str) -> None:
        self.urls.append(url)
        if login := _LOGIN.match(written):
            self.logins[origin_of(url)] = unquote(login[1])


def without_login(address: str) -> str:
    return re.sub(r"^([^/?#]*//)[^/\\?#]+@", r"\1", address)


def is_prefix(line: str) -> bool:
    return line.startswith(("+", "-"))


def read_lines(file: Traversable) -> list[str]:
    """The checked entries of a seeds file, without comments and empty lines."""
    entries = []
    for number, line in enumerate(read_text(file).splitlines(), 1):
        if entry := re.sub(r"(^|\s)#.*", "", line).strip().rstrip(",;\t").strip("\"'"):
            try:
                Seeds.parse([entry])
            except InputError as error:
                raise InputError(f"{file}:{number}: {error}") from None
            entries.append(entry)
    return entries


def address(text: str) -> str:
    """What someone typed, as a URL. A bare host means http, as in Heritrix."""
    text = text.strip()
    url = absolute(text if "://" in text.partition("?")[0] or _NO_HOST.match(text) else f"http://{text}")
    if not url or re.search(r"[,;]", host_of(url)) or re.search(r"[\s,;]https?://", text):
        shown = "/".join(part.rpartition("@")[2] for part in text.split("/"))[:200]  # without any password
        raise InputError(f"{shown!r} is not a web address. Write one address, like https://example.org/jobs/.")
    return url


def surt(url: str) -> str:
    """The URL with its host reversed and no scheme or www, so that one string prefix covers a domain or a folder."""
    _, _, host, rest = url.split("/", 3)
    return f"({_reversed(host)})/{rest}"


@lru_cache(maxsize=1000)
def _reversed(host: str) -> str:
    name, port = re.split(r"(?=:\d+$)|$", host.removeprefix("www."), maxsplit=1)
    return f"{','.join(reversed(name.split('.')))},{port}"


def folder_prefix(url: str) -> str:
    """The prefix that a seed implies: everything up to the last slash of its path."""
    path = surt(url).partition("?")[0]
    return path[: path.rindex("/") + 1]


def _prefix(text: str) -> str:
    if written := re.fullmatch(r"(?:https?://)?(\([^)]*)(.*)", text):
        return re.sub(r",www,(?=:|$)", ",", written[1].lower()) + written[2]
    prefix = surt(address(text))
    names_only_a_host = "/" not in text.rpartition("://")[2]
    return prefix.removesuffix(")/") if names_only_a_host else prefix
