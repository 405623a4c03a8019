"""How much a value found on an unlabelled page resembles a sample: in its label, markup and form."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from webmine.extraction.ancestry import common_ancestor
from webmine.extraction.learning.choosing.evidence import Evidence
from webmine.extraction.learning.choosing.forms import has_words_beside_date, is_date, unlikeness
from webmine.extraction.learning.choosing.surroundings import (
    caption_of,
    distinctive_tags,
    edges_of,
    goes_on,
    icon_names,
    is_section,
    item_of,
    outer_names,
    own_names,
    place_of,
)
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.markup import names
from webmine.extraction.matching import fold


class Prototype:
    """One sample spot, as the measure of others."""

    def __init__(self, spot: Spot, values: Sequence[str], evidence: Evidence) -> None:
        self.spot, self.values, self.evidence = spot, values, evidence
        self.own, self.outer = self._weights(own_names(spot)), self._weights(outer_names(spot))
        self.icons = icon_names(spot)

    @property
    def is_marked(self) -> bool:
        """Whether it has a class or id that nothing else in its page or record has."""
        return any(weight > 0.9 for weight in self.own.values())

    @property
    def is_passage(self) -> bool:
        """Whether it is a long text with no label, other than a byline that no other page has."""
        return self.spot.is_long and not (self.labelled and self.evidence.share(self.spot.lead.words))

    def likeness(self, spot: Spot, value: str) -> float:
        """1 for a perfect match. Below 0, null is the better answer."""
        markup = self._markup_penalty(spot) + self._stops_short(spot)
        if self.is_passage:  # It has no label or form, and may be of any length but that of a caption.
            return max(-1.0, 1 - 0.7 * markup - 0.6 * (len(value) < 60) - 0.2 * (self.spot.whole and not spot.whole))
        label = self._label_penalty(spot)
        trust, shifted = self._trust(spot, bool(self.labelled or self.caption) and not label)
        if self.spot.is_prose:
            return max(-1.0, 1 - (label + shifted) - trust * markup - self._prose_penalty(spot, value))
        form = min(unlikeness(value, known) for known in self.values) * (0.9 if self.own or self.labelled else 1.4)
        return max(-1.0, 1 - (label + shifted) - trust * (markup + form) - self._edge_penalty(spot, value))

    def _stops_short(self, spot: Spot) -> float:
        """A sample that is the only paragraph of its section stands for the whole section."""
        return 0.8 * (not spot.scope.listed and is_section(self.spot) and goes_on(spot))

    def _prose_penalty(self, spot: Spot, value: str) -> float:
        is_fragment = not spot.is_paragraph and "\n" not in value
        return 0.4 * is_fragment + 0.4 * (len(value.encode()) < 20) + 0.3 * (spot.scope.listed and "\n" in value)

    def _markup_penalty(self, spot: Spot) -> float:
        own, icons = own_names(spot), icon_names(spot)
        near = own.union(*map(names, islice(spot.wrappers[-1].iterancestors(), 1)))
        # Another icon marks another field. With none at all, the sample's may have been a badge such as "new".
        unmarked = set() if icons else self.icons
        penalty = 1.1 * _missing(self.own, near | unmarked) + 0.15 * bool(unmarked)
        penalty += 0.4 * _missing(self.outer, own | outer_names(spot))
        penalty += 0.25 * (spot.element.tag != self.spot.element.tag) + 0.3 * (spot.source != self.spot.source)
        penalty += 0.8 * _is_other_icon(self.icons, icons)
        return penalty + 0.25 * (not self.own and bool(own - self.outer.keys()))

    def _trust(self, spot: Spot, same_label: bool) -> tuple[float, float]:
        """How much markup and form count, given the label and position; and a penalty for the wrong column."""
        (index, count), (own_index, own_count) = place_of(spot), place_of(self.spot)
        if spot.scope.listed and count == own_count and item_of(self.spot).tag == "td":
            return (0.2, 0) if index == own_index else (1, 0.6)
        if spot.scope.listed and _is_all(spot) and _is_all(self.spot):
            return 0.2, 0
        same_label = same_label or bool(distinctive_tags(spot) & distinctive_tags(self.spot))
        return 0.4 if same_label else 0.55 if (index, count) == (own_index, own_count) else 1, 0

    @cached_property
    def caption(self) -> str:
        """A label that is not before the value: the header above it, or the words that follow it."""
        words = "" if self.spot.lead.colon else caption_of(self.spot)
        fixed = self.evidence.is_fixed(words) and (self.evidence.scopes or len(words) > 1)
        return words if words and fixed else ""

    @cached_property
    def labelled(self) -> bool:
        """Whether the words before the sample are its label, rather than whatever happens to precede it."""
        spot, lead = self.spot, self.spot.lead
        if not lead.words or spot.source or not spot.inside or self.caption:
            return False
        texts = spot.scope.texts
        label = texts.pieces[lead.piece].parent
        tags = {each.tag for each in texts.wrappers(label)}
        if lead.colon or (tags & {"th", "dt", "label"} and self.evidence.is_fixed(lead.words)):
            # A value with a class of its own may follow a rare prefix, such as `Poll:`, that is no label.
            rare = len(self.evidence.scopes) >= 8 and self.evidence.share(lead.words + ":" * lead.colon) < 0.15
            return not (rare and (self.is_marked or not lead.colon))
        if spot.scope.listed:
            return self.evidence.share(lead.words) > 0.8 and "td" not in tags and not self.is_marked
        pair = common_ancestor(label, spot.element)
        paired = pair.tag == "tr" or (texts.spans[pair][0] == lead.piece and texts.spans[pair][1] <= spot.pieces[1] + 2)
        return paired and not tags & {"a", "h1"} and self.evidence.is_fixed(lead.words)

    def _label_penalty(self, spot: Spot) -> float:
        mine, theirs = fold(self.spot.lead.words), fold(spot.lead.words)
        if self.caption:
            words = caption_of(spot)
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
        for mine, theirs in zip(edges_of(self.spot), edges_of(spot), strict=True):
            penalty += 0 if mine == theirs else 0.25 if theirs else 0.03
        for mark, weight in ((r"\n", 0.3), (r"[^\W\d][:：]", 0.15), (r"[|｜]", 0.3), (r"[:：]$", 0.9), (r"^\W*$", 0.5)):
            if re.search(mark, value) and not any(re.search(mark, known) for known in self.values):
                penalty += weight
        if self.spot.pieces[0] == self.spot.pieces[1] and spot.pieces[0] < spot.pieces[1] and not spot.source:
            penalty += 0.05 if self.spot.nearly_fills else 0.2
        if self.spot.nearly_fills and not spot.nearly_fills:
            # A part of a paragraph is most likely a part of a sentence.
            penalty += 0.45 if self.spot.element.tag == spot.element.tag == "p" else 0.15
        penalty += 0.5 * (all(map(is_date, self.values)) and has_words_beside_date(value))
        opening = re.split("[:：]", value, maxsplit=1)[0]
        return penalty + 0.9 * (len(opening) < 20 and self.labelled and self._is_label(opening))

    def _is_label(self, value: str) -> bool:
        if any(fold(known).startswith(fold(value)) for known in self.values):
            return False
        labelled = self.spot.scope.has_text(fold(value) + ":") and self.evidence.share(value + ":") >= 0.3
        is_next = (
            self.spot.scope.texts.folded.startswith(fold(value), self.spot.end) and self.evidence.share(value) >= 0.9
        )
        return labelled or is_next or fold(value) == fold(self.spot.lead.words)

    def _weights(self, found: set[str]) -> dict[str, float]:
        """A name that few elements have says the most."""
        lasting = sorted(name for name in found if name.startswith("@") or self.evidence.is_lasting(name))
        return {name: 1 / (self.spot.scope.names[name] or 1) ** 0.5 for name in lasting}


def _is_all(spot: Spot) -> bool:
    """Whether its record holds nothing else, so that it cannot be another field."""
    return (spot.start, spot.end) == (spot.scope.start, spot.scope.end)


def _is_other_icon(mine: set[str], theirs: set[str]) -> bool:
    mine, theirs = ({re.sub(r"\d", "", name) for name in each} for each in (mine, theirs))
    return bool(mine - theirs and theirs - mine)


def _missing(weights: dict[str, float], found: set[str]) -> float:
    return sum(weight for name, weight in weights.items() if name not in found) / (sum(weights.values()) or 1)
