"""A template: named, typed fields, and a rule for each layout that shows them."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import BeforeValidator

from webmine.extraction.model import Several, Strict
from webmine.extraction.rule import Rule
from webmine.extraction.selector import Selectors, value_of
from webmine.extraction.shapes import resolve
from webmine.extraction.shown import Element
from webmine.formats.views import view

if TYPE_CHECKING:
    from webmine.extraction.values import FieldType
    from webmine.page import Page

Record = dict[str, str | None]


def _lines(value: object) -> object:
    """A sample may give a field's several values as a list."""
    return "\n".join(value) if isinstance(value, list) and all(isinstance(each, str) for each in value) else value


class Sample(Strict):
    """What a user said that one page holds. No records means that the page is of another kind."""

    page: str | None = None
    records: Several[dict[str, Annotated[str | None, BeforeValidator(_lines)]]]


class Observation(NamedTuple):
    """A record, and the URL that identifies it: its own page, or the one that its list links to."""

    values: Record
    url: str | None
    listed: bool


@dataclass(frozen=True)
class Template:
    name: str
    fields: "dict[str, FieldType]"
    rules: tuple[Rule, ...]
    key: tuple[str, ...] = ()
    samples: tuple[Sample, ...] = ()
    source: str = field(default="", compare=False, repr=False)
    """The text of the file that it came from, for its comments."""

    @cached_property
    def version(self) -> str:
        """Changes when results can: not with comments, samples or the layout of the file."""
        rules = [rule.model_dump(exclude_defaults=True) for rule in self.rules]
        return sha256(json.dumps([self.fields, self.key, rules], sort_keys=True).encode()).hexdigest()[:16]

    def extract(self, page: "Page") -> list[Record]:
        """The page's records, each with every field: its text as shown, or None."""
        return [observation.values for observation in self._observe(page, links=False)]

    def observe(self, page: "Page") -> list[Observation]:
        """The page's own record first, then those of its lists."""
        return self._observe(page, links=True)

    def wants(self, url: str) -> bool:
        """Whether a URL has the shape of this template's pages, or of those its lists link to."""
        return any(rule.wants(url) for rule in self.rules)

    def rules_for(self, page: "Page") -> list[Rule]:
        """Those that take the page for one of theirs."""
        return [rule for rule in self.rules if rule.covers(_root(rule, page), page.url)]

    def _observe(self, page: "Page", links: bool) -> list[Observation]:
        rules = self.rules_for(page)
        details = (self._record(rule, _root(rule, page), page) for rule in rules if not rule.each)
        own = max(details, key=filled, default={})
        found = [Observation(own, page.url, False)] if filled(own) else []
        if lists := [rule for rule in rules if rule.each]:
            found += _without_shared_links(self._listed(lists, page, links))
        return found

    def _listed(self, rules: list[Rule], page: "Page", links: bool) -> list[Observation]:
        found: dict[Element, Observation] = {}
        for rule in rules:
            for start, context in rule.records(_root(rule, page)):
                values, place = self._record(rule, context, page), context if rule.reshape else start
                if filled(values) > (filled(found[place].values) if place in found else 0):
                    found[place] = Observation(values, _link(rule.link, context, page) if links else None, True)
        return list(found.values())

    def _record(self, rule: Rule, context: Element, page: "Page") -> Record:
        record: Record = dict.fromkeys(self.fields)
        for name, selectors in rule.select.items():
            if found := value_of(selectors, context, several=self.fields[name] == "list"):
                selector, text = found
                record[name] = absolute(text, page.base_url) if selector.absolute else text
        return record


def used_fields(rules: Iterable[Rule], samples: Iterable[Sample]) -> set[str]:
    """A field that the samples know only as absent has no selector yet, but is in use."""
    named = {name for sample in samples for record in sample.records for name in record}
    return named.union(*(rule.select for rule in rules))


def _root(rule: Rule, page: "Page") -> Element:
    return view(page, rule.embedded).root


def filled(record: Record) -> int:
    return sum(map(bool, record.values()))


def absolute(links: str, base_url: str | None) -> str:
    return "\n".join(resolve(link, base_url) or link for link in links.split("\n"))


def _link(selectors: Selectors, context: Element, page: "Page") -> str | None:
    found = value_of(selectors, context)
    url = (resolve(found[1], page.base_url) or "").partition("#")[0] if found else ""
    return url if url and url != (page.url or "").partition("#")[0] else None


def _without_shared_links(observations: list[Observation]) -> list[Observation]:
    """A link that different records share identifies none of them, and would merge them into one row."""
    records = Counter(url for url, _ in {(each.url, tuple(each.values.values())) for each in observations if each.url})
    return [each._replace(url=None) if each.url and records[each.url] > 1 else each for each in observations]
