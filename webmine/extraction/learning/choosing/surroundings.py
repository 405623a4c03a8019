"""The markup and words around a spot, by which two spots are compared."""

import re
from itertools import islice

from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.markup import icon, is_icon, names
from webmine.extraction.matching import fold
from webmine.extraction.shown import HEADINGS, Element


def caption_of(spot: Spot) -> str:
    texts, outer = spot.scope.texts, spot.wrappers[-1]
    parent = outer.getparent()
    if spot.source or not spot.inside or not spot.whole or parent is None:
        return ""
    if outer.tag == "td":
        above = parent.getprevious()
        if spot.scope.listed or above is None or len(above) != len(parent) or above.find("td") is not None:
            return ""
        return texts.text(above[parent.index(outer)])
    first, last = texts.spans[parent if spot.fills else spot.element]
    if (first, last - 2) != spot.pieces or texts.pieces[last - 1].parent.tag == "a":
        return ""
    words = fold(texts.pieces[last - 1].text)
    return words if re.fullmatch(r"[^\W\d]{1,16}", words) else ""


def own_names(spot: Spot) -> set[str]:
    found = {name for wrapper in spot.wrappers if wrapper is not spot.scope.element for name in names(wrapper)}
    return found | icon_names(spot)


def icon_names(spot: Spot) -> set[str]:
    found: set[str] = set()
    pictures = [icon(wrapper) for wrapper in spot.wrappers[:2]]
    if not spot.source and (piece := spot.scope.texts.pieces[spot.pieces[0]]).tail and is_icon(piece.owner):
        pictures = [piece.owner]
    for picture in pictures:
        if picture is not None and (names(picture) or len(picture.get("src", "")) < 40):
            found.update(names(picture) or [f"@{picture.get('src')}"])
    return found


def outer_names(spot: Spot) -> set[str]:
    found: set[str] = set()
    for ancestor in () if spot.element is spot.scope.element else islice(spot.wrappers[-1].iterancestors(), 3):
        if ancestor is spot.scope.element or ancestor.tag == "body":
            break
        found.update(names(ancestor))
    return found


def distinctive_tags(spot: Spot) -> set[object]:
    """Tags that mark a value as surely as a label does. A page has many small headings, but a record has one."""
    tags = ("h1", "h2", "h3", "h4", "h5", "time", "cite") if spot.scope.listed else ("h1",)
    return {each.tag for each in spot.wrappers if each.tag in tags}


def item_of(spot: Spot) -> Element:
    """The value's cell, or else the outermost element that holds only the value."""
    return next((each for each in spot.wrappers if each.tag == "td"), spot.wrappers[-1])


def place_of(spot: Spot) -> tuple[int, int]:
    """Where siblings are as many as in the sample, none is missing and a position can be trusted."""
    parent = item_of(spot).getparent()
    if parent is None or spot.element is spot.scope.element or len(parent) > 200:
        return 0, 0
    return parent.index(item_of(spot)), len(parent)


def goes_on(spot: Spot) -> bool:
    """Whether it is a paragraph with more text after it in its section."""
    paragraph = next((each for each in spot.wrappers if each.tag == "p"), None)
    section = None if paragraph is None else paragraph.getparent()
    return section is not None and spot.scope.texts.extent(section)[1] > spot.end


def is_section(spot: Spot) -> bool:
    """Whether it is the only paragraph in its section, or under its heading."""
    before = spot.wrappers[-1].getprevious()
    is_first = spot.wrappers[-1].tag != "p" or (before is not None and before.tag in HEADINGS)
    return spot.is_prose and is_first and not goes_on(spot)


def edges_of(spot: Spot) -> list[str]:
    before, after = spot.around
    return [re.sub(r"\w", "a", edge) for edge in (fold(before[-9:])[-1:], fold(after[:9])[:1])]
