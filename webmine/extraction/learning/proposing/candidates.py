"""Candidate selectors for one spot: a path to some text that holds the value, and a cut of that text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from webmine.extraction.ancestry import common_ancestor, lineage
from webmine.extraction.columns import cell_at, column_of, top_rows
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.learning.proposing.cuts import Cut, IsFixed, Options, cuts, last_resort
from webmine.extraction.learning.proposing.keys import is_under_header
from webmine.extraction.learning.proposing.label_paths import from_label, labels_near
from webmine.extraction.learning.proposing.paths import anywhere, joined, paths_to
from webmine.extraction.learning.proposing.sources import Source, Sources
from webmine.extraction.learning.proposing.steps import Path, named_steps
from webmine.extraction.matching import Wanted, fold, unfold
from webmine.extraction.selector import Selector
from webmine.extraction.shown import BLOCKS, Element, shown, shown_together
from webmine.extraction.xpaths import find, literal, tag

_BLANK = Selector(xpath=".").replace(xpath=None)
_COUNTED = re.compile(r"(?:^|/)[^/:]*\[(?:\d+|last\(\)[-\d]*)\](?:/text\(\)|/following-sibling::node\(\).*)?$")


@dataclass(eq=False)
class Candidate:
    selector: Selector
    cost: float
    spot: Spot


def is_counting(selector: Selector) -> bool:
    """Whether it takes whatever stands at a position, and so a neighbour where the value is missing."""
    return not selector.regex and bool(selector.part or selector.before == " " or _COUNTED.search(selector.path))


class Proposer:
    """Makes the candidates for one spot."""

    def __init__(self, spot: Spot, wanted: Wanted, is_fixed: IsFixed) -> None:
        self.spot, self.scope, self.wanted, self.is_fixed = spot, spot.scope, wanted, is_fixed
        self.labels = list(labels_near(spot, is_fixed)) if spot.inside and spot.source != "text()" else []

    def candidates(self) -> Iterator[Candidate]:
        is_named = not self.spot.source and is_under_header(self.scope, self.spot.element)
        for source in () if is_named else Sources(self.spot, self.wanted, self.is_fixed):
            nodes = find(source.step or ".", source.element)
            texts = [shown_together(nodes)] if source.all else map(self.scope.shown, nodes[:20])
            if ways := next(filter(None, map(self._cuts, texts)), None):
                for path in self._paths(source):
                    yield from self._combined({"xpath": path.xpath, "all": source.all}, path.cost, ways)
        for options, cost in (*self._labelled(), *self._columns()):
            selector = _BLANK.replace(**options)
            for _, text in islice(selector.values(self.scope.element), 1):
                yield from self._combined(options, cost, self._cuts(text))

    def _combined(self, options: Options, cost: float, ways: list[Cut]) -> Iterator[Candidate]:
        for cut, more in ways:
            yield Candidate(_BLANK.replace(**options | cut), cost + more, self.spot)

    def _cuts(self, text: str) -> list[Cut]:
        """The best few cuts that give the value, or one of several values, from this text."""
        if self.spot.absolute:
            return [({"absolute": True}, 0)]
        if self.wanted.matches(text):
            return list(cuts(text, 0, len(text), self.is_fixed))
        found: dict[tuple[object, ...], Cut] = {}
        for wanted in dict.fromkeys((self.wanted, Wanted(self.wanted.lines[0]))):
            for cut, cost in self._working_cuts(text, wanted):
                found.setdefault(tuple(cut.items()), (cut, cost))
                if "part" in cut and wanted is not self.wanted:  # Where one value is a piece, all may be.
                    found["all", cut["split"]] = cut | {"part": None}, cost - 1
        return sorted(found.values(), key=lambda way: way[1])[:8]

    def _working_cuts(self, text: str, wanted: Wanted) -> list[Cut]:
        def works(cut: Cut) -> bool:
            return any(map(wanted.matches, _BLANK.replace(**cut[0]).cut(text)[:1]))

        places = [unfold(text, *place) for place in islice(wanted.places(fold(text)), 3)]
        usual = [cut for place in places for cut in cuts(text, *place, self.is_fixed) if works(cut)]
        return usual or list(filter(works, (last_resort(text, *place) for place in places)))

    def _paths(self, source: Source) -> list[Path]:
        paths = list(paths_to(self.scope, source.element))
        for label, step in self.labels:
            start = (
                Path(f"self::{step.xpath}", step.cost) if label is self.scope.element else anywhere(self.scope, step)
            )
            paths += [joined(start, way) for way in from_label(label, source.element)]
        if source.step == "text()" and self.spot.source and (key := self._cuts(shown(source.element.text or ""))):
            mark = key[0][0].get("after") or ""
            paths.append(anywhere(self.scope, Path(f"{tag(source.element)}[contains(., {literal(mark)})]", 0)))
        ends = Path(source.step, source.cost)
        return [joined(Path("", path.cost) if path.xpath == "." and source.step else path, ends) for path in paths]

    def _labelled(self) -> Iterator[Cut]:
        lead = self.spot.lead
        if self.spot.source or not self.spot.inside or not lead.words:
            return
        piece = self.scope.texts.pieces[lead.piece]
        whole = shown(piece.text).strip(":： ")
        for label in dict.fromkeys((lead.words, whole if whole.endswith(lead.words) and len(whole) < 40 else "")):
            if label and (lead.colon or self.is_fixed(label)):
                cost = 0.3 if lead.colon or piece.parent.tag in ("th", "dt", "td", "label") else 1.5
                yield {"label": label}, cost + (0 if self.scope.listed else 0.5)
                for area in () if self.scope.listed else self._areas(common_ancestor(piece.parent, self.spot.element)):
                    yield {"xpath": area.xpath, "label": label}, cost + area.cost / 2

    def _areas(self, inner: Element) -> Iterator[Path]:
        """Searching a part of the page is quicker, and passes over the same label elsewhere."""
        steps = (step for each in lineage(inner)[:8] if each.tag in BLOCKS for step in named_steps(each)[:1])
        return (anywhere(self.scope, Path(step.xpath, step.cost + n / 5)) for n, step in enumerate(islice(steps, 3)))

    def _columns(self) -> Iterator[Cut]:
        cell = next((each for each in lineage(self.spot.element)[:5] if each.tag == "td"), None)
        if cell is None or (row := cell.getparent()) is None or len(row) < 2 or self.spot.source:
            return
        if self.scope.listed and row is not self.scope.element:
            return
        for header in (cell_at(top, column_of(cell)) for top in top_rows(row) if top is not row):
            if header is None or not (words := shown(header)):
                continue
            if header.tag == "th" and len(words) <= 250:
                yield {"column": words}, 0.3
            elif len(words) <= 30 and not self.scope.listed and self.is_fixed(words):
                yield {"column": words}, 1.5
