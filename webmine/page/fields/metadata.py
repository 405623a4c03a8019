"""What a page declares about itself, in <title>, <meta> and JSON-LD."""

import re
from collections.abc import Iterator
from html import unescape

import msgspec
from turbohtml import Element, Namespace

from webmine.page.markup.building import xml_safe
from webmine.page.traversal.walk import collapsed

Thing = dict[str, object]  # a JSON-LD object

_MOST_THINGS = 200
_LONGEST_VALUE = 1000
_THREAD_URL = re.compile(r"forum|thread|topic|question|discuss|communit|bbs|/t/|/comments/")
_THREAD_TYPES = frozenset(["DiscussionForumPosting", "QAPage", "Question"])


class Metadata:
    def __init__(self, tree: Element) -> None:
        self.title = ""
        self.language = tree.attr("lang") or tree.attr("xml:lang") or tree.attr("xml_lang") or ""
        self.tags: dict[str, str] = {}  # <meta>, by lower-cased name
        self.things: list[Thing] = []  # the outer ones
        self.times: list[Element] = []
        self.has_next = False
        for element in tree.iter_elements(("title", "meta", "script", "time", "link")):
            self._note(element)
        self.types = {kind for thing in self.things for kind in _types(thing)}

    def _note(self, element: Element) -> None:
        tag, get = element.tag, element.attr
        if tag == "meta":
            if (name := get("property") or get("name") or get("itemprop") or get("http-equiv")) and get("content"):
                self.tags.setdefault(name.lower(), get("content") or "")
        elif tag == "link":
            self.has_next |= get("rel") == "next"
        elif tag == "time":
            self.times.append(element)
        elif tag == "script":
            if get("type") == "application/ld+json" and len(self.things) < _MOST_THINGS:
                self.things += _things(xml_safe(element.text))
        elif not self.title and element.namespace is not Namespace.SVG:
            self.title = collapsed(element.text[:_LONGEST_VALUE])

    def tagged(self, *names: str) -> list[str]:
        """The values of these <meta> tags, in the order of the names."""
        return [value for name in names if name in self.tags and (value := _plain(self.tags[name]))]

    def stated(self, *keys: str) -> list[str]:
        """The values of these JSON-LD keys. A person or an organisation gives its name."""
        values = (value for key in keys for thing in self.things for value in _listed(thing.get(key)))
        names = (self._name(value) if isinstance(value, dict) else value for value in values)
        return [text for name in names if isinstance(name, str) and (text := _plain(name))]

    def body(self) -> str:
        """The HTML of an article or a job posting, if the JSON-LD has it."""
        bodies = (thing.get("description" if "JobPosting" in _types(thing) else "articleBody") for thing in self.things)
        return next((unescape(body) for body in bodies if isinstance(body, str)), "")

    def _name(self, thing: Thing) -> object:
        namesakes = (other for other in self.things if "@id" in thing and other.get("@id") == thing["@id"])
        return thing.get("name") or next(namesakes, thing).get("name")


def is_thread(metadata: Metadata, url: str | None) -> bool:
    """In a forum the replies are the matter; under an article they are not."""
    return bool(metadata.types & _THREAD_TYPES or _THREAD_URL.search((url or "").lower()))


def _things(source: str) -> Iterator[Thing]:
    try:
        data = msgspec.json.decode(source.replace("\n", " ").replace("\t", " "))
    except (msgspec.DecodeError, RecursionError):
        return
    for outer in _listed(data):
        if isinstance(outer, dict):
            inner = [outer, *_listed(outer.get("@graph")), *_listed(outer.get("mainEntity"))[:1]]
            yield from (thing for thing in inner if isinstance(thing, dict))


def _types(thing: Thing) -> list[str]:
    return [kind for kind in _listed(thing.get("@type")) if isinstance(kind, str)]


def _listed(value: object) -> list[object]:
    return value[:_MOST_THINGS] if isinstance(value, list) else [] if value is None else [value]


def _plain(value: str) -> str:
    """Publishing systems often escape these values twice."""
    return collapsed(unescape(value[:_LONGEST_VALUE]))
