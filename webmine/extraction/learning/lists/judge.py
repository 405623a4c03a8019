"""Which of a seed's peers are records, and which are headers, adverts or the items of another list."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from statistics import fmean

from webmine.extraction.learning.choosing.fields import FieldLearner
from webmine.extraction.learning.lists.peers import NEAR, displacement
from webmine.extraction.learning.lists.seeds import Seed
from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.markup import alike, stems
from webmine.extraction.matching import fold
from webmine.extraction.shown import Element

_ADVERT = re.compile(r"(?:.*[-_])?(?:ads?|adv|advert\w*|sponsor\w*|promo\w*|tuiguang|guanggao|gg)(?:[-_].*)?", re.I)
_BADGES = frozenset({"广告", "推广", "赞助", "ad", "advert", "advertisement", "sponsored", "promoted"})


class Judge:
    def __init__(
        self, seeds: Sequence[Seed], fields: Mapping[str, FieldLearner], scopes: Mapping[Element, Scope]
    ) -> None:
        self.seeds, self.fields, self.scopes = seeds, fields, scopes
        self.starts = [seed.start for seed in seeds]
        self.numeric = [name for name in fields if all(_has_digit(seed, name) for seed in seeds)]

    def scores(self, found: Sequence[Element], sample: bool) -> dict[Element, float]:
        """Above 0 for a record. Of a long list only some are studied, and the rest count for little."""
        if not sample and not self.is_kin(found, None):
            return {}
        return {each: self._score(each) if each in self.scopes else 0.01 for each in found}

    def is_kin(self, found: Sequence[Element], scores: Mapping[Element, float] | None) -> bool:
        """Whether a page with these peers holds the seeds' kind of list."""
        placed = any(displacement(self.seeds, each) < NEAR for each in found[:200])
        return (placed or len(found) >= 8) and (scores is None or any(score > 0 for score in scores.values()))

    def _score(self, element: Element) -> float:
        if element in self.starts:
            return 1000  # No XPath may leave out an example.
        results = {name: field.result(self.scopes[element]) for name, field in self.fields.items()}
        values = {name: value for name, (value, _) in results.items()}
        if self._is_advert(element) or self._is_header(element, values) or self._is_doubled(element):
            return -1
        return self._merit(element, results) - 1.3 * displacement(self.seeds, element)

    def _merit(self, element: Element, results: Mapping[str, tuple[str | None, float]]) -> float:
        """By how like the examples' its values and its build are, wherever it stands."""
        likeness = fmean(score if value else 0.3 for value, score in results.values())
        anchor = results.get(self.seeds[0].anchor, (None, 0.5))[1]
        build = max(alike(element, start) for start in self.starts[:3])
        filled = fmean(bool(value) for value, _ in results.values())
        odd = (1 - filled) * (0.6 * (1 - build) + 0.4 * self._is_dressed_differently(element))
        odd *= 0.3 if anchor > 0.75 and self._is_anchored() else 1
        merit = 0.4 * anchor + 0.6 * likeness - 0.4 - odd
        if any(stems(element) & stems(start) for start in self.starts) or self._is_more_prose(element):
            # With the records' class and all their fields it is one, however odd its values.
            return max(merit, 0.1) if filled == 1 else merit
        has_other_class = stems(element) and all(map(stems, self.starts))
        return merit - 0.5 if has_other_class and build < 0.75 else merit

    def _is_more_prose(self, element: Element) -> bool:
        """Items of prose in one list differ in their inline markup as their sentences do."""
        has_prose = any(field.chosen[0].spot.is_prose for field in self.fields.values())
        return has_prose and not self._is_dressed_differently(element) and displacement(self.seeds, element) < NEAR

    def _is_anchored(self) -> bool:
        """Whether the anchor field has a class or id of its own, so that finding it is good proof of a record."""
        field = self.fields.get(self.seeds[0].anchor)
        return bool(field and (field.prototype(field.chosen[0]).own or field.prototype(field.chosen[0]).outer))

    def _is_doubled(self, element: Element) -> bool:
        """Of nested elements with the same values, the one placed like the seeds counts, or else the inner."""
        place = displacement(self.seeds, element)
        inner = [each for each in islice(element.iterdescendants(str(element.tag)), 3) if each in self.scopes]
        outer = [each for each in islice(element.iterancestors(str(element.tag)), 3) if each in self.scopes]
        rivals = [each for each in inner if displacement(self.seeds, each) <= place]
        rivals += [each for each in outer if displacement(self.seeds, each) < place]
        return any(self._values(each) == self._values(element) for each in rivals)

    def _values(self, element: Element) -> list[str | None]:
        return [field.result(self.scopes[element])[0] for field in self.fields.values()]

    def _is_dressed_differently(self, element: Element) -> bool:
        theirs = [stems(start) for start in self.starts]
        if element.tag == "tr" and all(len(element) != len(start) for start in self.starts):
            return True
        return not any(stems(element) & each or stems(element) == each for each in theirs)

    def _is_advert(self, element: Element) -> bool:
        return bool(self._advert_marks(element).difference(*map(self._advert_marks, self.starts)))

    def _advert_marks(self, element: Element) -> set[str]:
        return {name for name in stems(element) if _ADVERT.fullmatch(name)} | set(badges(element))

    def _is_header(self, element: Element, values: Mapping[str, str | None]) -> bool:
        """A first row with words where the records have numbers, or one that is marked as a head."""
        if any(alike(element, each) > 0.8 for each in islice(element.itersiblings(preceding=True), 3)):
            return False
        own = stems(element).difference(*map(stems, self.starts))
        marked = any(re.search(r"head|title|^(?:hd|th|tit)$", name, re.IGNORECASE) for name in own)
        wordy = [name for name in self.numeric if values[name] and not re.search(r"\d", values[name] or "")]
        plain = not any(re.search(r"\d", value) or len(value.encode()) > 30 for value in values.values() if value)
        unlinked = element.find(".//a") is None and all(start.find(".//a") is not None for start in self.starts)
        dressed = any(element.get(name) != self.starts[0].get(name) for name in ("class", "bgcolor", "style"))
        hints = len(wordy) + unlinked + dressed + bool(wordy and self._is_named(values))
        return plain and (marked or hints > 1)

    def _is_named(self, values: Mapping[str, str | None]) -> bool:
        """Whether a value is no more than a column's name would be."""
        anchor = self.seeds[0].anchor
        shortest = min(len(wanted.text) for seed in self.seeds if (wanted := seed.values.get(anchor)))
        is_short = len(values.get(anchor) or "") <= max(4, shortest // 2)
        return is_short or any(fold(value or "") == name for name, value in values.items())


def badges(element: Element) -> list[str]:
    texts = (each.text.strip() for each in islice(element.iter("*"), 80) if each.text and len(each.text) < 40)
    return [text for text in texts if fold(text).strip("[]()") in _BADGES]


def _has_digit(seed: Seed, name: str) -> bool:
    wanted = seed.values.get(name)
    return bool(wanted and re.search(r"\d", wanted.text))
