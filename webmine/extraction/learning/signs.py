"""Signs: the marks that tell a rule's pages from the site's other kinds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, filterfalse, islice
from typing import Any

from webmine.extraction.learning.evidence import Evidence
from webmine.extraction.learning.hooks import hooks, tag
from webmine.extraction.learning.lessons import Sheet
from webmine.extraction.learning.likeness import Model
from webmine.extraction.learning.spots import Spot
from webmine.extraction.learning.urls import is_telling, skipping
from webmine.extraction.learning.view import common_ancestor, lineage
from webmine.extraction.rule import signs_needed
from webmine.extraction.shapes import fits
from webmine.extraction.shown import Element, shown
from webmine.extraction.xpaths import literal

_FRAME = ("html", "head", "body", "tbody")


class Core:
    """The structure around a sample's values, as XPaths that weigh more the closer they are to a value."""

    def __init__(self, sheet: Sheet, elements: Sequence[Element], spots: Sequence[Spot] = ()) -> None:
        self.sheet, self.spots = sheet, spots
        self.weights: dict[str, float] = {}
        marks = [mark for element in elements for mark in _around(element)]
        for xpath, weight in (*marks, *_labels(spots), *_region(elements)):
            self.weights[xpath] = min(2.0, self.weights.get(xpath, 0) + weight)
        self.counts = {xpath: sheet.count(xpath) for xpath in self.weights}
        self.weights = {
            xpath: weight / self.counts[xpath] ** 0.25 for xpath, weight in self.weights.items() if self.counts[xpath]
        }
        self.weights = dict(sorted(self.weights.items(), key=lambda item: -item[1])[:20])
        self._shares: dict[Sheet, float] = {}

    def share(self, sheet: Sheet) -> float:
        """How much of it a page has. What the sample has once and a page has many times is a list's."""
        if sheet not in self._shares:
            found = (xpath for xpath in self.weights if 0 < sheet.count(xpath) <= 3 * self.counts[xpath])
            self._shares[sheet] = sum(self.weights[xpath] for xpath in found) / (sum(self.weights.values()) or 1)
        return self._shares[sheet]


def _around(element: Element) -> Iterator[tuple[str, float]]:
    line = lineage(element)
    named = [(each, hook.xpath) for each in line[:12] if each.tag not in _FRAME for hook in hooks(each)[:1]]
    for rank, (_, step) in enumerate(named[:4]):
        yield f"//{step}", 0.6**rank
    if named and 0 < (depth := line.index(named[0][0])) < 4:
        yield "/".join([f"//{named[0][1]}", *map(tag, reversed(line[:depth]))]), 0.7
    if len(named) < 2:
        looks = (hook.xpath for each in line[:8] for hook in hooks(each, weak=True)[:1] if hook.cost < 5)
        yield from ((f"//{step}", 0.5) for step in islice(looks, 2))
    if len(line) < 30:
        yield "/" + "/".join(map(tag, reversed(line))), 0.4 if named else 0.8


def _labels(spots: Iterable[Spot]) -> Iterator[tuple[str, float]]:
    for spot in spots:
        if not spot.is_long and Model(spot, (), Evidence(())).labelled:
            label = spot.scope.view.pieces[spot.lead.piece].parent
            test = f"contains(., {literal(spot.lead.words)})"
            yield f"//{tag(label)}[{f'text()[{test}]' if label.tag in ('div', 'td') else test}]", 1.2


def _region(elements: Sequence[Element]) -> Iterator[tuple[str, float]]:
    """The other parts and headings of the block that holds the values."""
    seen = [element for element in elements if "head" not in (each.tag for each in lineage(element))]
    if not seen:
        return
    block = common_ancestor(*seen)
    block = lineage(block)[1] if block in seen and block.tag != "html" else block
    if block.tag not in ("html", "body"):
        yield from islice(((f"//{hook.xpath}", 0.4) for child in block[:50] for hook in hooks(child)[:1]), 5)
        headings = (each for each in block.iter("h2", "h3", "h4", "dt", "th") if each not in seen and not len(each))
        for heading in islice(headings, 3):
            if 1 < len(words := shown(heading)) <= 20:
                yield f"//{tag(heading)}[contains(., {literal(words)})]", 0.3


def guard(cores: Sequence[Core], own: Sequence[Sheet], foreign: Sequence[Sheet], urls: Sequence[str]) -> dict[str, Any]:
    """A rule's `urls`, `signs` and `skip`: those that accept its own pages and refuse the most foreign ones."""
    sheets = [*own, *foreign]
    worth = _pool(cores, own, foreign)
    shows = {sign: [_shows(sheet, sign) for sheet in sheets] for sign in worth}
    for sign, flags in shows.items():
        worth[sign] += 4 * sum(flags[: len(own)]) / len(own) - 2 * sum(flags[len(own) :]) / (len(foreign) or 1)
    ranked = sorted(worth, key=lambda sign: -worth[sign])
    best = [*islice(filter(_is_wording, ranked), 4), *islice(filterfalse(_is_wording, ranked), 7)]
    usual = [bool(sheet.url and fits(sheet.url, urls)) for sheet in sheets]
    stakes = [9 if any(core.sheet is sheet for core in cores) else 2 for sheet in own] + [-1] * len(foreign)

    def passes(signs: Sequence[str], index: int) -> bool:
        return sum(shows[sign][index] for sign in signs) >= signs_needed(len(signs), usual[index])

    def merit(signs: Sequence[str]) -> float:
        right = sum(stake for index, stake in enumerate(stakes) if passes(signs, index))
        # With two labels in four, a page at a usual URL may lack both, and any other needs one.
        labels = sum(map(_is_wording, signs))
        balanced = 0.3 * (len(signs) == 4 and labels == 2 and any(map(is_telling, urls))) + 0.2 * (
            len(signs) == 3 > labels
        )
        return right + balanced + 0.05 * sum(worth[sign] for sign in signs) / len(signs)

    signs = max((each for size in (1, 2, 3, 4) for each in combinations(best, size)), key=merit, default=())
    leaks = [sheet.url for index, sheet in enumerate(sheets) if index >= len(own) and passes(signs, index)]
    # Those quickest to check come first, since checking stops when there are enough.
    return {
        "urls": tuple(urls),
        "signs": tuple(sorted(signs, key=_is_wording)),
        "skip": skipping(leaks, [sheet.url for sheet in own]),
    }


def _pool(cores: Sequence[Core], own: Sequence[Sheet], foreign: Sequence[Sheet]) -> dict[str, float]:
    listing = not cores[0].spots
    pool = {xpath: weight for core in cores for xpath, weight in core.weights.items()}
    # Wrappers and headings are shared with other kinds of page more often than labels are. A list repeats its labels.
    for xpath in list(pool):
        if len(own) > 2 and not xpath.startswith("/html"):
            pool[xpath] += 1.2 * _is_wording(xpath)
            if all(sheet.count(xpath) < 2 for sheet in own[:12]) and not listing and "[@id=" not in xpath:
                pool[f"count({xpath})=1"] = pool.pop(xpath)
    alike = sorted(foreign, key=lambda sheet: -cores[0].share(sheet))[:4]
    for xpath, weight in list(cores[0].weights.items()):
        if cores[0].counts[xpath] == 1 and any(sheet.count(xpath) > 1 for sheet in alike):
            pool.setdefault(f"count({xpath})=1", weight - 0.5)
    if alike and cores[0].share(alike[0]) > 0.3:
        mine, theirs = _all_hooks(cores[0].sheet), _all_hooks(alike[0])
        pool |= dict.fromkeys([f"//{step}" for step in mine if step not in theirs and f"//{step}" not in pool][:12], 0)
        pool |= dict.fromkeys([f"not(//{step})" for step in theirs if step not in mine][:8], -0.5)
    return pool


def _is_wording(sign: str) -> bool:
    return "contains(., " in sign


def _all_hooks(sheet: Sheet) -> dict[str, None]:
    return dict.fromkeys(hook.xpath for each in islice(sheet.page.root.iter("*"), 5000) for hook in hooks(each)[:1])


def _shows(sheet: Sheet, sign: str) -> bool:
    counted = sign.removeprefix("count(").removesuffix(")=1")
    return sheet.count(sign) > 0 if counted == sign else sheet.count(counted) == 1
