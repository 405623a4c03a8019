"""What identifies a list's record: the link to its own page, or else key fields."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from webmine.extraction.ancestry import lineage
from webmine.extraction.learning.choosing.fields import FieldLearner
from webmine.extraction.learning.locating.lessons import Example
from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.learning.proposing.keys import format_at
from webmine.extraction.matching import Wanted
from webmine.extraction.selector import Selector, Selectors
from webmine.extraction.shown import Element
from webmine.extraction.template import Record
from webmine.extraction.values import FieldType

_DETAIL = "a[@class='detail']"
_ID = re.compile(r"(?:^|_)(?:id|no|number|code|ref|reference|sku|isbn|asin)$|[编文]号$|[代编]码$")
_CHANGING = re.compile(r"status|state|stock|rank|updated|age$|状态|排名|序号|更新")
_RELATIVE = re.compile(r"ago|前|today|yesterday|[今昨]天|刚刚|^\d\d?:\d\d", re.IGNORECASE)


def link_selectors(fields: Mapping[str, FieldLearner], anchor: str, records: Sequence[Scope]) -> Selectors:
    """A link that many records share, such as their author's, is not their own."""
    main = next((name for name in fields if re.search("title|name|标题|名称|职位", name)), anchor)
    field = fields[main] if fields[main].chosen else fields[anchor]
    scopes = [example.scope for example in field.examples if example.wanted][:2]
    choices = [list(_links(scope, field, list(fields.values()))) for scope in scopes]
    for links in islice(zip(*choices, strict=False), 3):
        learner = FieldLearner(list(map(_example, scopes, links)), field.evidence)
        if selectors := learner.learn()[:1]:
            found = {(learner.result(scope)[0], field.result(scope)[0]) for scope in records}
            hrefs = [href for href, _ in found if href]
            if hrefs and len(set(hrefs)) >= 0.9 * len(hrefs):
                return selectors
    return ()


def _links(scope: Scope, main: FieldLearner, fields: Sequence[FieldLearner]) -> Iterator[Element]:
    """The link on the main field, then those on no field: a link on another field leads to that field's page."""
    spots = [spot for field in fields if (spot := field.spot_in(scope))]
    own = main.spot_in(scope)
    links = [each for each in (*scope.element.iter("a"), *scope.element.iterancestors("a")) if _leads_away(each)]
    yield from (link for link in links if own and _touches(scope, link, own) and not _is_cited(link, own))
    yield from (link for link in links if not any(_touches(scope, link, spot) for spot in spots))


def _leads_away(link: Element) -> bool:
    return not re.match(r"\s*(?:$|#|javascript:|mailto:|tel:)", link.get("href", ""), re.IGNORECASE)


def _touches(scope: Scope, link: Element, spot: Spot) -> bool:
    start, end = scope.texts.extent(link)
    return link in lineage(spot.element) or (not spot.source and start < spot.end and spot.start < end)


def _is_cited(link: Element, spot: Spot) -> bool:
    """A link on a few words of a sentence leads to what they mention, which other records may mention too."""
    return spot.is_prose and 2 * len(spot.scope.texts.text(link)) < spot.end - spot.start


def _example(scope: Scope, link: Element) -> Example:
    return Example(scope, Wanted(link.get("href", "")), {Spot(scope, link, *scope.texts.extent(link), "@href"): 0})


def key_of(fields: Mapping[str, FieldType], pages: Sequence[Sequence[Record]]) -> tuple[str, ...]:
    """An identifier if there is one. Otherwise every field that does not change, and more if those are not enough.

    The fewest fields that tell a few pages' records apart would merge different records of the whole site.
    """

    def collisions(names: Sequence[str]) -> int:
        return sum(len(page) - len({tuple(record[name] for name in names) for record in page}) for page in pages)

    records = [record for page in pages for record in page]
    least = collisions(list(fields))
    for name in fields:
        if _ID.search(name) and all(len(record[name] or "") > 3 for record in records) and collisions([name]) == least:
            return (name,)
    key = [name for name, kind in fields.items() if _is_steady(name, kind, [each[name] or "" for each in records])]
    for name in fields:
        if name not in key and (not key or collisions([*key, name]) < collisions(key)):
            key.append(name)
    return tuple(name for name in fields if name in key)


def _is_steady(name: str, kind: FieldType, values: Sequence[str]) -> bool:
    if _CHANGING.search(name) or not any(values) or max(map(len, values)) > 200:
        return False
    return kind in ("text", "url") or (kind == "date" and not any(map(_RELATIVE.search, values)))


def detail_link(record: Element) -> Selectors:
    """The link that the site's options make for a JSON record."""
    return (Selector(xpath=f"{_DETAIL}/@href"),) if format_at(record) and record.find(_DETAIL) is not None else ()
