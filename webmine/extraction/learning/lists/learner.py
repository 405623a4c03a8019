"""Learning a rule for pages that hold a list of records."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import islice, pairwise
from typing import Any

from webmine.extraction.ancestry import common_ancestor, lineage
from webmine.extraction.learning.choosing.evidence import Evidence
from webmine.extraction.learning.choosing.fields import FieldLearner
from webmine.extraction.learning.choosing.positions import position_safe
from webmine.extraction.learning.lists.each import best_each
from webmine.extraction.learning.lists.identity import detail_link, link_selectors
from webmine.extraction.learning.lists.judge import Judge
from webmine.extraction.learning.lists.peers import displacement, peers
from webmine.extraction.learning.lists.seeds import Seed
from webmine.extraction.learning.locating.lessons import PageTree, examples_in, given_texts, spread
from webmine.extraction.learning.locating.texts import PageTexts, Scope
from webmine.extraction.learning.recognising.keyed import list_options
from webmine.extraction.learning.recognising.landmarks import Landmarks
from webmine.extraction.learning.recognising.signs import recognition
from webmine.extraction.learning.recognising.urls import shapes_of
from webmine.extraction.markup import alike, names, structure
from webmine.extraction.rule import Rule, gathered
from webmine.extraction.selector import value_of
from webmine.extraction.shapes import fits, resolve
from webmine.extraction.shown import Element, shown
from webmine.extraction.xpaths import find

_PAGES = 6  # unlabelled pages whose records are studied
_PAGER = re.compile(r"\d{1,4}|.?下一?页.?|next(?: page)?\W*|older\b.*|[>›»]+", re.IGNORECASE)


class ListLearner:
    def __init__(self, seeds: Sequence[Seed], others: Sequence[PageTree], several: Collection[str]) -> None:
        self.seeds, self.reshape = seeds, seeds[0].lesson.tree.reshape
        self.others = others = [tree.reshaped(self.reshape) for tree in others]
        self.own = list(dict.fromkeys(seed.lesson.tree for seed in seeds))
        self.peers = {tree: peers(seeds, tree) for tree in (*self.own, *others)}
        listing = spread([tree for tree in others if self.peers[tree]], len(others))
        self.studied = self.own + self._varied(sorted(listing, key=self._promise))
        self.span = self._span() if any(seed.spans for seed in seeds) else None
        self.scopes = {start: scope for tree in self.studied for start, scope in self._scopes(tree).items()}
        self.evidence = Evidence(self._unlabelled(), given_texts(seed.lesson for seed in seeds))
        examples = [
            examples_in(self.scopes[seed.run[0]], seed.values, None if self.span else seed.lesson.tree.scope)
            for seed in seeds
        ]
        self.fields = {
            name: FieldLearner([each[name] for each in examples if name in each], self.evidence, name in several)
            for name in dict.fromkeys(name for each in examples for name in each)
        }

    def rule(self, foreign: Sequence[PageTree]) -> Rule:
        select = {name: position_safe(field) for name, field in self.fields.items() if field.learn()}
        judge = Judge(self.seeds, {name: self.fields[name] for name in select}, self.scopes)
        scores = {tree: judge.scores(self.peers[tree], tree in self.own) for tree in self.studied}
        kin = [tree for tree in self.others if judge.is_kin(self.peers[tree], scores.get(tree))]
        foreign = [
            *(tree.reshaped(self.reshape) for tree in foreign),
            *(tree for tree in self.others if tree not in kin),
        ]
        scores |= {tree: {} for tree in [*foreign[:2], *spread(foreign, 10)]}
        each = best_each(self.seeds, scores, self.span, list(select.values()))
        records = [self.scopes[start] for found in scores.values() for start, score in found.items() if score > 0.02]
        link = detail_link(self.seeds[0].run[0]) or link_selectors(self.fields, self.seeds[0].anchor, records)
        found = ((value_of(link, scope.element), scope.base_url) for scope in records)
        links = shapes_of(resolve(href[1], base) for href, base in found if href)
        where = self._where(each, kin, foreign)
        where |= {"each": each} | list_options(self.seeds[0].run[0], self.own[0], select, self.own + kin, foreign)
        return Rule.model_construct(span=self.span, link=link, links=links, select=select, **where)

    def _where(self, each: str, kin: list[PageTree], foreign: list[PageTree]) -> dict[str, Any]:
        urls = shapes_of([*(tree.url for tree in self.own + kin), *self._next_pages()], listing=True)
        tree, start = self.own[0], self.seeds[0].run[0]
        landmarks = Landmarks(tree, self.reshape.parts(tree.page.root)[:1] if self.reshape else lineage(start)[:2])
        where = recognition([landmarks], self.own + kin, foreign, urls)
        leaks = [tree.url for tree in foreign if where["skip"] and tree.url and find(each, tree.root)]
        where["skip"] = tuple(shape for shape in where["skip"] if any(fits(url, [shape]) for url in leaks))
        return where | ({"reshape": self.reshape.way, "within": self.reshape.within} if self.reshape else {})

    def _promise(self, tree: PageTree) -> float:
        """Lowest for a page whose records are placed and built like the seeds."""
        start = self.seeds[0].run[0]
        return round(min(displacement(self.seeds, each) - alike(each, start) for each in self.peers[tree][:10]), 1)

    def _varied(self, trees: list[PageTree]) -> list[PageTree]:
        """The most promising pages, and some whose lists stand elsewhere, lest the rule hold to one container."""
        placed = [tree for tree in trees if displacement(self.seeds, self.peers[tree][0]) < 0.26]
        places = {tuple(map(names, lineage(self.peers[tree][0])[1:6])): tree for tree in reversed(placed)}
        return list(dict.fromkeys([*trees[:_PAGES], *spread(list(places.values()), _PAGES)]))

    def _span(self) -> int:
        """The usual distance between records, and more if a good share of them are longer."""
        gaps: Counter[int] = Counter()
        for tree in self.studied:
            for start, following in pairwise(self.peers[tree][:200]):
                between = list(islice(start.itersiblings(), 40))
                gaps.update([between.index(following) + 1] if following in between else [])
        usual = [gap for gap, count in gaps.items() if count >= 0.12 * gaps.total()]
        return max([*usual, *(len(seed.run) for seed in self.seeds)])

    def _scopes(self, tree: PageTree) -> dict[Element, Scope]:
        starts, given = self.peers[tree], {seed.run[0] for seed in self.seeds}
        kept = {*starts[:80], *starts[-20:], *spread(starts, 20), *given}
        if not self.span:
            return {each: Scope(tree.scope.texts, each, tree.page.base_url, True) for each in starts if each in kept}
        copies = zip(starts, gathered(starts, self.span), strict=True)
        return {
            start: Scope(PageTexts(copy), copy, tree.page.base_url, True) for start, copy in copies if start in kept
        }

    def _unlabelled(self) -> list[Scope]:
        """Records from all over, and one of each build, since the rare ones are where selectors differ."""
        given = {seed.run[0] for seed in self.seeds}
        scopes = [scope for start, scope in self.scopes.items() if start not in given]
        builds = {structure(scope.element): scope for scope in scopes}
        return spread(list(dict.fromkeys([*spread(scopes, 36), *spread(list(builds.values()), 16)])), 52)

    def _next_pages(self) -> list[str | None]:
        """Where the pager nearest to the list leads."""
        tree, first = self.own[0], self.seeds[0].run[0]
        records = set(self.peers[tree])
        for block in lineage(common_ancestor(first, self.peers[tree][-1]))[:5] if tree.url else ():
            anchors = (a for a in block.iter("a") if len(a) < 3 and _PAGER.fullmatch(shown(a)))
            outside = (a for a in anchors if not self.span or not shown(a).isdigit() or len(lineage(a)[1]) > 3)
            if found := list(islice((a.get("href", "") for a in outside if records.isdisjoint(lineage(a))), 8)):
                return [resolve(href, tree.page.base_url) for href in found if re.search(r"\d", href)]
        return []
