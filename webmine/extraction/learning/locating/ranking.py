"""Which of the places that show a value the user most likely meant."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from math import log

from webmine.extraction.ancestry import lineage
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.markup import names
from webmine.extraction.matching import fold
from webmine.extraction.shown import BLOCKS

_ASIDE = re.compile(r"nav|menu|crumb|footer|side|related|recommend|comment|similar|share|hidden|filter", re.IGNORECASE)
_ASIDE_TAGS = frozenset({"nav", "footer", "aside", "select", "textarea", "button"})
_MOST = 10


def ranked(spots: Mapping[str, Sequence[Spot]]) -> dict[str, dict[Spot, float]]:
    """For each field of one record, its best spots and their merits. The fields of a record keep together."""
    merits = {name: _best({spot: merit_of(spot, name) for spot in found}, 40) for name, found in spots.items()}
    return {
        name: _best({spot: merit + _closeness(spot, name, merits) for spot, merit in found.items()}, _MOST)
        for name, found in merits.items()
    }


def _best(merits: dict[Spot, float], count: int) -> dict[Spot, float]:
    return dict(sorted(merits.items(), key=lambda item: -item[1])[:count])


def merit_of(spot: Spot, name: str) -> float:
    """By the spot alone, whatever the record's other values."""
    depth = (spot.start - spot.scope.start) / (spot.scope.end - spot.scope.start or 1)
    return _by_markup(spot) + _by_wording(spot, name) - 0.1 * _in_menu(spot) - _buried(spot) - 0.03 * depth


def _by_markup(spot: Spot) -> float:
    line = list(takewhile(lambda each: each is not spot.scope.element, lineage(spot.element)[:12]))
    tags = {each.tag for each in line}
    is_aside = bool(tags & _ASIDE_TAGS) or any(_ASIDE.search(" ".join(names(each))) for each in line[:5])
    is_hidden = any(re.search(r"display:\s*none", each.get("style", "")) for each in line)
    merit = 0.12 * ("h1" in tags) + 0.03 * bool(tags & {"h2", "h3"}) - 0.08 * ("head" in tags)
    return (
        merit - 0.2 * bool(spot.source) - 0.2 * (spot.source in ("@class", "@id")) - 0.1 * is_aside - 0.05 * is_hidden
    )


def _by_wording(spot: Spot, name: str) -> float:
    is_label = fold(spot.lead.words) == fold(name.replace("_", ""))
    return 0.08 * _is_named(spot, name) + 0.04 * (spot.lead.colon and not spot.source) + 0.07 * is_label


def _in_menu(spot: Spot) -> bool:
    """Whether it is one of several items that are each a link and nothing else."""
    item = spot.wrappers[-1]
    parent = item.getparent()
    if spot.scope.listed or parent is None or all(each.tag != "a" for each in spot.wrappers):
        return False
    return item.tag == "li" and len(parent) > 1 and all(each.find(".//a") is not None for each in parent[:4])


def _is_named(spot: Spot, name: str) -> bool:
    """Whether the page calls the value what the user calls the field."""
    nearby = [each for element in lineage(spot.element)[:2] for each in names(element)]
    said = fold(" ".join([spot.lead.words, *nearby]))
    return any(len(word) >= (3 if word.isascii() else 2) and word in said for word in name.casefold().split("_"))


def is_mention(spot: Spot) -> bool:
    return _buried(spot) >= 0.2 or (spot.whole and _in_prose(spot))


def _buried(spot: Spot) -> float:
    """A value in the middle of a sentence is more likely a mention than the field."""
    before, after = (text.strip() for text in spot.around)
    after = "" if spot.lead.colon and re.match(r"\s+\S{2,8}[:：]", spot.around[1]) else after
    loose = bool(re.search(r"\w$", before)) + bool(re.match(r"\w", after))
    rest = len(after) + (0 if spot.lead.colon else len(before))
    return 0.05 * bool(rest) + 0.12 * _in_prose(spot) + 0.06 * loose + 0.025 * log(1 + rest) + 0.3 * spot.torn


def _in_prose(spot: Spot) -> bool:
    parent = spot.wrappers[-1].getparent()
    if parent is None or spot.lead.colon or spot.wrappers[-1].tag in BLOCKS:
        return False
    return len((parent.text or "").strip()) + sum(len((child.tail or "").strip()) for child in parent[:50]) > 150


def _closeness(spot: Spot, name: str, merits: Mapping[str, Mapping[Spot, float]]) -> float:
    others = [found for other, found in merits.items() if other != name and found]
    if not others:
        return 0
    near = sum(max(_nearness(spot, each) + merit for each, merit in found.items()) for found in others)
    clash = any(len(found) == 1 and _overlap(spot, each) for found in others for each in found)
    return 0.15 * near / len(others) - 0.15 * clash


def _nearness(one: Spot, other: Spot) -> float:
    return 0 if _overlap(one, other) or other.source else 1 / (1 + abs(one.pieces[0] - other.pieces[0]) / 12)


def _overlap(one: Spot, other: Spot) -> bool:
    return one.source == other.source and one.start < other.end and other.start < one.end
