"""How much a value found on an unlabelled page resembles a sample: in its label, markup and form."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from webmine.extraction.learning.forms import unlikeness
from webmine.extraction.learning.hooks import icon, is_icon, names, stem
from webmine.extraction.learning.spots import Spot
from webmine.extraction.learning.view import Scope, common_ancestor
from webmine.extraction.learning.wanted import fold


class Evidence:
    """Unlabelled pages or records of the samples' kind, which tell the fixed from the changing."""

    def __init__(self, scopes: Sequence[Scope]) -> None:
        self.scopes = scopes
        self._shares: dict[str, float] = {}

    def share(self, text: str) -> float:
        """The share of scopes that have this text. With none to ask, any short text may be fixed."""
        if text not in self._shares:
            found = sum(scope.has_text(fold(text)) for scope in self.scopes)
            self._shares[text] = found / len(self.scopes) if self.scopes else 0.5 * (len(text) <= 24)
        return self._shares[text]

    def is_fixed(self, text: str) -> bool:
        return self.share(text) >= 0.25 or text.endswith((":", "："))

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
        trust = 0.4 if self.labelled and not label else 0.55 if _place(spot) == _place(self.spot) else 1.0
        markup = 1.1 * _missing(self.own, _own_names(spot)) + 0.4 * _missing(self.outer, _outer_names(spot))
        markup += 0.25 * (spot.element.tag != self.spot.element.tag) + 0.3 * (spot.source != self.spot.source)
        markup += 0.25 * (not self.own and bool(_own_names(spot)))
        form = min(unlikeness(value, known) for known in self.values) * (0.9 if self.own or self.labelled else 1.4)
        return max(-1.0, 1 - label - trust * (markup + form) - self._edge_penalty(spot, value))

    @cached_property
    def labelled(self) -> bool:
        """Whether the words before the sample are its label, rather than whatever happens to precede it."""
        spot, lead = self.spot, self.spot.lead
        if not lead.words or spot.source or not spot.inside:
            return False
        view = spot.scope.view
        label = view.pieces[lead.piece].parent
        tags = {each.tag for each in view.wrappers(label)}
        if lead.colon or (tags & {"th", "dt", "label"} and self.evidence.is_fixed(lead.words)):
            return not (spot.scope.listed and self.evidence.share(lead.words) < 0.1 and not lead.colon)
        if spot.scope.listed:
            return self.evidence.share(lead.words) > 0.8 and "td" not in tags
        pair = common_ancestor(label, spot.element)
        paired = pair.tag == "tr" or (view.spans[pair][0] == lead.piece and view.spans[pair][1] <= spot.pieces[1] + 2)
        return paired and not tags & {"a", "h1"} and self.evidence.is_fixed(lead.words)

    def _label_penalty(self, spot: Spot) -> float:
        mine, theirs = fold(self.spot.lead.words), fold(spot.lead.words)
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
        return penalty + 0.9 * (len(value) < 20 and self.labelled and self._is_label(value))

    def _is_label(self, value: str) -> bool:
        return fold(value) == fold(self.spot.lead.words) or self.spot.scope.has_text(fold(value) + ":")

    def _weights(self, found: set[str]) -> dict[str, float]:
        """A name that few elements have says the most."""
        lasting = sorted(name for name in found if name.startswith("@") or self.evidence.is_lasting(name))
        return {name: 1 / (self.spot.scope.names[name] or 1) ** 0.5 for name in lasting}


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


def _place(spot: Spot) -> tuple[int, int]:
    """Where siblings are as many as in the sample, none is missing and a position can be trusted."""
    parent = spot.wrappers[-1].getparent()
    if parent is None or spot.element is spot.scope.element or len(parent) > 200:
        return 0, 0
    return parent.index(spot.wrappers[-1]), len(parent)


def _edges(spot: Spot) -> list[str]:
    before, after = spot.around
    return [re.sub(r"\w", "a", edge) for edge in (fold(before[-9:])[-1:], fold(after[:9])[:1])]
