"""The elements of a page that are built and placed like the seeds."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from webmine.extraction.learning.lists.seeds import Seed
from webmine.extraction.learning.locating.lessons import PageTree
from webmine.extraction.markup import Structure, overlap, stems, structure
from webmine.extraction.shown import HEADINGS, Element, shown

Ancestry = tuple[tuple[object, frozenset[str]], ...]
NEAR = 0.26  # Below this displacement, an element stands where the seeds do.
FAR = 0.7  # Above this, it is in another list.
_ASIDE = re.compile(r"nav|menu|footer|side(?!r)|relat|recomm|similar|popular|hot|rank|tuijian|widget", re.IGNORECASE)


def peers(seeds: Sequence[Seed], tree: PageTree) -> list[Element]:
    """The elements that are built and placed like the start of a seed."""
    starts = {seed.start for seed in seeds}
    builds = list(dict.fromkeys(structure(seed.start) for seed in seeds))
    rivals = [structure(each) for seed in seeds for each in seed.run[1:] if each.tag == seed.start.tag]
    followers = set().union(*(stems(each) for seed in seeds for each in seed.run[1:])).difference(*map(stems, starts))
    are_sentences = not rivals and all(_is_sentence(start, seeds[0].start) for start in starts)
    places: dict[Element | None, float] = {}
    found = []
    for element in tree.root.iter(*dict.fromkeys(str(seed.start.tag) for seed in seeds)):
        if followers & stems(element):
            continue
        if (parent := element.getparent()) not in places:
            places[parent] = displacement(seeds, element)
        is_like = element in starts or (places[parent] < FAR and _is_built_like(element, builds, rivals))
        is_like = is_like or (are_sentences and places[parent] < NEAR and _is_sentence(element, seeds[0].start))
        if is_like or (not places[parent] and not rivals and _is_variant(element, seeds)):
            found.append(element)
    if any(build in rivals for build in builds):
        kept = starts.union(_in_step(seeds[0], found))
        return [element for element in found if element in kept]
    return found


def _is_built_like(element: Element, builds: Sequence[Structure], rivals: Sequence[Structure]) -> bool:
    """Like the start of a record, and not more like one of its later siblings."""
    build = structure(element)
    own, other = (max((overlap(build, each) for each in group), default=0) for group in (builds, rivals))
    return own >= 0.5 and (own >= other or other < 0.8)


def _is_variant(element: Element, seeds: Sequence[Seed]) -> bool:
    """A record with a picture is often built quite unlike one without, but of the same parts."""
    mine = _parts(element)
    return any(len(theirs := _parts(seed.start)) > 2 and len(mine & theirs) >= 0.7 * len(theirs) for seed in seeds[:2])


def _is_sentence(element: Element, like: Element) -> bool:
    """Such an item may have any inline markup."""
    return element.tag == "li" and stems(element) == stems(like) and shown(element).endswith((".", "。"))


def _parts(element: Element) -> set[tuple[object, frozenset[str]]]:
    return {
        (each.tag, stems(each))
        for each in islice(element.iterdescendants("*"), 80)
        if (each.text or "").strip() or each.tag in HEADINGS
    }


def _in_step(seed: Seed, found: list[Element]) -> list[Element]:
    """Where the siblings of a record are all built alike, only counting tells which starts one."""
    step = sum(each.tag == seed.start.tag for each in seed.run)
    offset = found.index(seed.start) % step if seed.start in found else 0
    return found[offset::step]


def displacement(seeds: Sequence[Seed], element: Element) -> float:
    """How far an element's surroundings are from those of the nearest seed: 0 for the same, 1 for another list's."""
    mine = _ancestry(element)
    found = min(_displacement(mine, theirs) for theirs in dict.fromkeys(_ancestry(seed.start) for seed in seeds[:4]))
    distinctive = len(seeds[0].values) > 2 and stems(seeds[0].start) & stems(element)
    return found * (0.5 if distinctive and found < 1 else 1)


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
