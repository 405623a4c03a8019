"""Which elements of a page are records like the seeds, and which are headers, adverts or another list."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice
from statistics import fmean

from webmine.extraction.learning.builds import alike, structure
from webmine.extraction.learning.fields import FieldLearner
from webmine.extraction.learning.hooks import stems
from webmine.extraction.learning.lessons import Sheet
from webmine.extraction.learning.seeds import Seed
from webmine.extraction.learning.view import Scope
from webmine.extraction.learning.wanted import fold
from webmine.extraction.shown import Element

_ASIDE = re.compile(r"nav|menu|footer|side(?!r)|relat|recomm|similar|popular|hot|rank|tuijian|widget", re.IGNORECASE)
_ADVERT = re.compile(r"(?:.*[-_])?(?:ads?|adv|advert\w*|sponsor\w*|promo\w*|tuiguang|guanggao|gg)(?:[-_].*)?", re.I)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5")
BADGES = frozenset({"广告", "推广", "赞助", "ad", "advert", "advertisement", "sponsored", "promoted"})


def peers(seeds: Sequence[Seed], sheet: Sheet) -> list[Element]:
    """The elements that are built and placed like the start of a seed."""
    starts = {seed.run[0] for seed in seeds}
    builds = list(dict.fromkeys(structure(seed.run[0]) for seed in seeds))
    rivals = [structure(each) for seed in seeds for each in seed.run[1:] if each.tag == seed.run[0].tag]
    followers = set().union(*(stems(each) for seed in seeds for each in seed.run[1:])).difference(*map(stems, starts))
    places: dict[Element | None, float] = {}
    found = []
    for element in sheet.root.iter(*dict.fromkeys(str(seed.run[0].tag) for seed in seeds)):
        if followers & stems(element):
            continue
        if (parent := element.getparent()) not in places:
            places[parent] = displacement(seeds, element)
        if (
            element in starts
            or (places[parent] < 0.7 and _is_built_like(element, builds, rivals))
            or (not places[parent] and not rivals and _is_variant(element, seeds))
        ):
            found.append(element)
    if any(build in rivals for build in builds):
        kept = starts.union(_in_step(seeds[0], found))
        return [element for element in found if element in kept]
    return found


def _is_built_like(element: Element, builds: Sequence[frozenset[object]], rivals: Sequence[frozenset[object]]) -> bool:
    build = structure(element)
    own, other = (
        max((2 * len(build & each) / (len(build) + len(each)) for each in group), default=0)
        for group in (builds, rivals)
    )
    return own >= 0.5 and (own >= other or other < 0.8)


def _is_variant(element: Element, seeds: Sequence[Seed]) -> bool:
    """A record with a picture is often built quite unlike one without, but of the same parts."""
    mine = _parts(element)
    return any(len(theirs := _parts(seed.run[0])) > 2 and len(mine & theirs) >= 0.7 * len(theirs) for seed in seeds[:2])


def _parts(element: Element) -> set[tuple[object, frozenset[str]]]:
    return {
        (each.tag, stems(each))
        for each in islice(element.iterdescendants("*"), 80)
        if (each.text or "").strip() or each.tag in _HEADINGS
    }


def _in_step(seed: Seed, found: list[Element]) -> list[Element]:
    """Where the siblings of a record are all built alike, only counting tells which starts one."""
    step = sum(each.tag == seed.run[0].tag for each in seed.run)
    offset = found.index(seed.run[0]) % step if seed.run[0] in found else 0
    return found[offset::step]


def displacement(seeds: Sequence[Seed], element: Element) -> float:
    """How far an element's surroundings are from those of the nearest seed: 0 for the same, 1 for another list's."""
    mine = _ancestry(element)
    found = min(_displacement(mine, theirs) for theirs in dict.fromkeys(_ancestry(seed.run[0]) for seed in seeds[:4]))
    distinctive = len(seeds[0].values) > 2 and stems(seeds[0].run[0]) & stems(element)
    return found * (0.5 if distinctive and found < 1 else 1)


Ancestry = tuple[tuple[object, frozenset[str]], ...]


def _ancestry(element: Element) -> Ancestry:
    return tuple(
        (each.tag, stems(each)) for each in islice(element.iterancestors(), 8) if each.tag not in ("body", "html")
    )


@lru_cache(maxsize=1024)
def _displacement(mine: Ancestry, theirs: Ancestry) -> float:
    known = {name for tag, names in theirs for name in (tag, *names)}
    aside = any(_ASIDE.search(str(name)) for tag, names in mine for name in (tag, *names) if name not in known)
    if aside and (mine[:1] != theirs[:1] or not any(_ASIDE.search(str(name)) for name in known)):
        return 1
    cost = 0.1 * (len(mine) != len(theirs))
    for weight, (tag, names), (their_tag, their_names) in zip((0.55, 0.3, 0.2, 0.1), mine, theirs, strict=False):
        shared = len(names & their_names) / len(names | their_names) if names | their_names else 1
        cost += weight * (1.3 if tag != their_tag else 1 if not shared else 0.3 * (1 - shared))
    if mine[:2] == theirs[:2] and all(names for _, names in mine[:2]):
        cost *= 0.3  # One component, set in another part of a page.
    return min(cost, 0.99 + (mine[:1] != theirs[:1]))


class Judge:
    def __init__(
        self, seeds: Sequence[Seed], fields: Mapping[str, FieldLearner], scopes: Mapping[Element, Scope]
    ) -> None:
        self.seeds, self.fields, self.scopes = seeds, fields, scopes
        self.starts = [seed.run[0] for seed in seeds]
        self.numeric = [name for name in fields if all(_has_digit(seed, name) for seed in seeds)]

    def scores(self, found: Sequence[Element], sample: bool) -> dict[Element, float]:
        """Above 0 for a record. Of a long list only some are studied, and the rest count for little."""
        if not sample and not self.is_kin(found, None):
            return {}
        return {each: self._score(each) if each in self.scopes else 0.01 for each in found}

    def is_kin(self, found: Sequence[Element], scores: Mapping[Element, float] | None) -> bool:
        placed = any(displacement(self.seeds, each) < 0.26 for each in found[:200])
        return (placed or len(found) >= 8) and (scores is None or any(score > 0 for score in scores.values()))

    def _score(self, element: Element) -> float:
        if element in self.starts:
            return 1000  # No XPath may leave out an example.
        results = {name: field.result(self.scopes[element]) for name, field in self.fields.items()}
        if self._is_advert(element) or self._is_header(element, {name: value for name, (value, _) in results.items()}):
            return -1
        if self._is_doubled(element):
            return -1
        likeness = {name: score if value else 0.3 for name, (value, score) in results.items()}
        anchor = results.get(self.seeds[0].anchor, (None, 0.5))[1]
        build = max(alike(element, start) for start in self.starts[:3])
        filled = fmean(bool(value) for value, _ in results.values())
        odd = (1 - filled) * (0.6 * (1 - build) + 0.4 * self._is_dressed_differently(element))
        odd *= 0.3 if anchor > 0.75 and self._is_anchored() else 1
        merit = 0.4 * anchor + 0.6 * fmean(likeness.values()) - 0.4 - odd
        if (
            build < 0.75
            and stems(element)
            and all(stems(start) and not stems(start) & stems(element) for start in self.starts)
        ):
            merit -= 0.5
        if filled == 1 and any(stems(element) & stems(start) for start in self.starts):
            merit = max(merit, 0.1)  # It has the records' class and all their fields, however odd its values.
        return merit - 1.3 * displacement(self.seeds, element)

    def _is_anchored(self) -> bool:
        """Whether the anchor field has a class or id of its own, so that finding it is good proof of a record."""
        field = self.fields.get(self.seeds[0].anchor)
        return bool(field and (field.model(field.chosen[0]).own or field.model(field.chosen[0]).outer))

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
        return plain and (
            marked
            or (unlinked and dressed)
            or len(wordy) > 1
            or bool(wordy and (unlinked or dressed or self._is_named(values)))
        )

    def _is_named(self, values: Mapping[str, str | None]) -> bool:
        """Whether a value is no more than a column's name would be."""
        anchor = self.seeds[0].anchor
        shortest = min(len(wanted.text) for seed in self.seeds if (wanted := seed.values.get(anchor)))
        return len(values.get(anchor) or "") <= max(4, shortest // 2) or any(
            fold(v or "") == n for n, v in values.items()
        )


def badges(element: Element) -> list[str]:
    texts = (each.text.strip() for each in islice(element.iter("*"), 80) if each.text and len(each.text) < 40)
    return [text for text in texts if fold(text).strip("[]()") in BADGES]


def _has_digit(seed: Seed, name: str) -> bool:
    wanted = seed.values.get(name)
    return bool(wanted and re.search(r"\d", wanted.text))
