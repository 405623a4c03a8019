"""How much a value found on an unlabelled page resembles a sample: in its label, markup and form."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from webmine.extraction.learning.forms import has_words_beside_date, is_date, unlikeness
from webmine.extraction.learning.hooks import icon, is_icon, names, stem
from webmine.extraction.learning.spots import Spot
from webmine.extraction.learning.view import Scope, common_ancestor
from webmine.extraction.learning.wanted import fold
from webmine.extraction.shown import Element


class Evidence:
    """Unlabelled pages or records of the samples' kind, which tell the fixed from the changing."""

    def __init__(self, scopes: Sequence[Scope], values: Iterable[str] = ()) -> None:
        self.scopes, self._values = scopes, {fold(value) for value in values}
        self._shares: dict[str, float] = {}

    def share(self, text: str) -> float:
        """The share of scopes that have this text. With none to ask, any short text may be fixed."""
        if text not in self._shares:
            found = sum(scope.has_text(fold(text)) for scope in self.scopes)
            self._shares[text] = found / len(self.scopes) if self.scopes else 0.5 * (len(text) <= 24)
        return self._shares[text]

    def is_fixed(self, text: str) -> bool:
        """Another field's value is never fixed, though a menu may show it on every page."""
        if text.endswith((":", "：")):
            return True
        folded = fold(text).strip("|/,-·")
        if any(value == folded or (folded and folded in value and len(value) < 12) for value in self._values):
            return False
        return self.share(text) >= (0.5 if self.scopes and self.scopes[0].listed else 0.25)

    def is_lasting(self, name: str) -> bool:
        share = sum(name in scope.names for scope in self.scopes) / (len(self.scopes) or 1)
        return share >= 0.5 or (stem(name.lstrip("#")) == name.lstrip("#") and (share > 0 or len(self.scopes) < 3))


class Model:
    """One sample spot, as the measure of others."""

    def __init__(self, spot: Spot, values: Sequence[str], evidence: Evidence) -> None:
        self.spot, self.values, self.evidence = spot, values, evidence
        self.own, self.outer = self._weights(_own_names(spot)), self._weights(_outer_names(spot))

    def likeness(self, spot: Spot, value: str) -> float:
        """1 for a perfect match. Below 0, null is the better answer."""
        label = self._label_penalty(spot)
        trust, shifted = self._trust(spot, bool(self.labelled or self.caption) and not label)
        label += shifted
        own = _own_names(spot)
        near = own.union(*map(names, islice(spot.wrappers[-1].iterancestors(), 1)))
        markup = 1.1 * _missing(self.own, near) + 0.4 * _missing(self.outer, own | _outer_names(spot))
        markup += 0.25 * (spot.element.tag != self.spot.element.tag) + 0.3 * (spot.source != self.spot.source)
        markup += 0.25 * (not self.own and bool(own - self.outer.keys()))
        form = min(unlikeness(value, known) for known in self.values) * (0.9 if self.own or self.labelled else 1.4)
        return max(-1.0, 1 - label - trust * (markup + form) - self._edge_penalty(spot, value))

    def _trust(self, spot: Spot, same_label: bool) -> tuple[float, float]:
        """How much markup and form count, given the label and position; and a penalty for the wrong column."""
        (index, count), (own_index, own_count) = _place(spot), _place(self.spot)
        if spot.scope.listed and count == own_count and _item(self.spot).tag == "td":
            return (0.2, 0) if index == own_index else (1, 0.6)
        same_label = same_label or bool(_distinctive(spot) & _distinctive(self.spot))
        return 0.4 if same_label else 0.55 if (index, count) == (own_index, own_count) else 1, 0

    @cached_property
    def caption(self) -> str:
        """A label that is not before the value: the header above it, or the words that follow it."""
        words = "" if self.spot.lead.colon else _caption(self.spot)
        fixed = self.evidence.is_fixed(words) and (self.evidence.scopes or len(words) > 1)
        return words if words and fixed else ""

    @cached_property
    def labelled(self) -> bool:
        """Whether the words before the sample are its label, rather than whatever happens to precede it."""
        spot, lead = self.spot, self.spot.lead
        if not lead.words or spot.source or not spot.inside or self.caption:
            return False
        view = spot.scope.view
        label = view.pieces[lead.piece].parent
        tags = {each.tag for each in view.wrappers(label)}
        if lead.colon or (tags & {"th", "dt", "label"} and self.evidence.is_fixed(lead.words)):
            # A value with a class of its own may follow a rare prefix, such as `Poll:`, that is no label.
            rare = len(self.evidence.scopes) >= 8 and self.evidence.share(lead.words + ":" * lead.colon) < 0.15
            return not (rare and (max(self.own.values(), default=0) > 0.9 or not lead.colon))
        if spot.scope.listed:
            return self.evidence.share(lead.words) > 0.8 and "td" not in tags
        pair = common_ancestor(label, spot.element)
        paired = pair.tag == "tr" or (view.spans[pair][0] == lead.piece and view.spans[pair][1] <= spot.pieces[1] + 2)
        return paired and not tags & {"a", "h1"} and self.evidence.is_fixed(lead.words)

    def _label_penalty(self, spot: Spot) -> float:
        mine, theirs = fold(self.spot.lead.words), fold(spot.lead.words)
        if self.caption:
            words = _caption(spot)
            return 0 if words.rstrip("s") == self.caption.rstrip("s") else 1.2 if words else 0.15
        if mine == theirs:
            return 0
        if not self.labelled:
            return 0.15 * (bool(mine) and self.evidence.share(mine) > 0.7) + 0.3 * spot.lead.colon
        if mine.rstrip("(s)") == theirs.rstrip("(s)"):
            return 0.02
        if theirs and (theirs in mine or mine in theirs) and not self.spot.scope.has_text(theirs + ":"):
            return 0.3
        if spot.scope.has_text(mine + ":") or (theirs and self.spot.scope.has_text(theirs)):
            return 1.5
        return 0.7 if self.own else 1.2

    def _edge_penalty(self, spot: Spot, value: str) -> float:
        """For a value that was cut in the wrong place, or that runs on into the next."""
        penalty = 0.7 * (spot.torn and not self.spot.torn)
        for mine, theirs in zip(_edges(self.spot), _edges(spot), strict=True):
            penalty += 0 if mine == theirs else 0.25 if theirs else 0.03
        for mark, weight in ((r"\n", 0.3), (r"[^\W\d][:：]", 0.15), (r"[|｜]", 0.3), (r"[:：]$", 0.9), (r"^\W*$", 0.5)):
            if re.search(mark, value) and not any(re.search(mark, known) for known in self.values):
                penalty += weight
        if self.spot.pieces[0] == self.spot.pieces[1] and spot.pieces[0] < spot.pieces[1] and not spot.source:
            penalty += 0.05 if self.spot.fills else 0.2
        penalty += 0.15 * (self.spot.fills and not spot.fills)
        penalty += 0.5 * (all(map(is_date, self.values)) and has_words_beside_date(value))
        opening = re.split("[:：]", value, maxsplit=1)[0]
        return penalty + 0.9 * (len(opening) < 20 and self.labelled and self._is_label(opening))

    def _is_label(self, value: str) -> bool:
        if any(fold(known).startswith(fold(value)) for known in self.values):
            return False
        labelled = self.spot.scope.has_text(fold(value) + ":") and self.evidence.share(value + ":") >= 0.3
        return labelled or fold(value) == fold(self.spot.lead.words)

    def _weights(self, found: set[str]) -> dict[str, float]:
        """A name that few elements have says the most."""
        lasting = sorted(name for name in found if name.startswith("@") or self.evidence.is_lasting(name))
        return {name: 1 / (self.spot.scope.names[name] or 1) ** 0.5 for name in lasting}


def _caption(spot: Spot) -> str:
    view, outer = spot.scope.view, spot.wrappers[-1]
    parent = outer.getparent()
    if spot.source or not spot.inside or not spot.whole or parent is None:
        return ""
    if outer.tag == "td":
        above = parent.getprevious()
        if spot.scope.listed or above is None or len(above) != len(parent) or above.find("td") is not None:
            return ""
        return view.text(above[parent.index(outer)])
    first, last = view.spans[parent if spot.fills else spot.element]
    if (first, last - 2) != spot.pieces or view.pieces[last - 1].parent.tag == "a":
        return ""
    words = fold(view.pieces[last - 1].text)
    return words if re.fullmatch(r"[^\W\d]{1,16}", words) else ""


def _missing(weights: dict[str, float], found: set[str]) -> float:
    return sum(weight for name, weight in weights.items() if name not in found) / (sum(weights.values()) or 1)


def _own_names(spot: Spot) -> set[str]:
    found = {name for wrapper in spot.wrappers if wrapper is not spot.scope.element for name in names(wrapper)}
    pictures = [icon(wrapper) for wrapper in spot.wrappers[:2]]
    if not spot.source and (piece := spot.scope.view.pieces[spot.pieces[0]]).tail and is_icon(piece.owner):
        pictures = [piece.owner]
    for picture in pictures:
        if picture is not None:
            found.update(names(picture) or [f"@{picture.get('src')}"] * (len(picture.get("src", "")) < 40))
    return found


def _outer_names(spot: Spot) -> set[str]:
    found: set[str] = set()
    for ancestor in () if spot.element is spot.scope.element else islice(spot.wrappers[-1].iterancestors(), 3):
        if ancestor is spot.scope.element or ancestor.tag == "body":
            break
        found.update(names(ancestor))
    return found


def _distinctive(spot: Spot) -> set[object]:
    """Tags that mark a value as surely as a label does. A page has many small headings, but a record has one."""
    tags = ("h1", "h2", "h3", "h4", "h5", "time", "cite") if spot.scope.listed else ("h1",)
    return {each.tag for each in spot.wrappers if each.tag in tags}


def _item(spot: Spot) -> Element:
    """The value's cell, or else the outermost element that holds only the value."""
    return next((each for each in spot.wrappers if each.tag == "td"), spot.wrappers[-1])


def _place(spot: Spot) -> tuple[int, int]:
    """Where siblings are as many as in the sample, none is missing and a position can be trusted."""
    parent = _item(spot).getparent()
    if parent is None or spot.element is spot.scope.element or len(parent) > 200:
        return 0, 0
    return parent.index(_item(spot)), len(parent)


def _edges(spot: Spot) -> list[str]:
    before, after = spot.around
    return [re.sub(r"\w", "a", edge) for edge in (fold(before[-9:])[-1:], fold(after[:9])[:1])]
