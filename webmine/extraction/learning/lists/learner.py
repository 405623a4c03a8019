"""Learning a rule for pages that hold a list of records."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import islice, pairwise

from webmine.extraction.ancestry import lineage
from webmine.extraction.learning.choosing.evidence import Evidence
from webmine.extraction.learning.choosing.fields import field_learners
from webmine.extraction.learning.choosing.positions import selectors_of
from webmine.extraction.learning.lists.each import best_each
from webmine.extraction.learning.lists.identity import detail_link, link_selectors
from webmine.extraction.learning.lists.judge import Judge
from webmine.extraction.learning.lists.pager import next_pages
from webmine.extraction.learning.lists.peers import NEAR, displacement, peers
from webmine.extraction.learning.lists.seeds import Seed
from webmine.extraction.learning.locating.lessons import Example, PageTree, examples_in, given_texts
from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.learning.recognising.keyed import keyed_list
from webmine.extraction.learning.recognising.landmarks import Landmarks
from webmine.extraction.learning.recognising.signs import with_signs
from webmine.extraction.learning.recognising.urls import shapes_of
from webmine.extraction.markup import alike, names, structure
from webmine.extraction.rule import Rule, gathered
from webmine.extraction.sampling import spread
from webmine.extraction.selector import value_of
from webmine.extraction.shapes import fits, resolve
from webmine.extraction.shown import Element
from webmine.extraction.xpaths import find

_PAGES = 6  # unlabelled pages whose records are studied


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
        evidence = Evidence(self._unlabelled(), given_texts(seed.lesson for seed in seeds))
        self.fields = field_learners(list(map(self._examples, seeds)), evidence, several)

    def rule(self, foreign: Sequence[PageTree]) -> Rule:
        """`foreign` are pages known to be of another kind."""
        select = selectors_of(self.fields)
        if not select:
            return Rule.model_construct(select=select)
        judge = Judge(self.seeds, {name: self.fields[name] for name in select}, self.scopes)
        scores = {tree: judge.scores(self.peers[tree], tree in self.own) for tree in self.studied}
        own = self.own + [tree for tree in self.others if judge.is_kin(self.peers[tree], scores.get(tree))]
        foreign = [tree.reshaped(self.reshape) for tree in foreign] + [tree for tree in self.others if tree not in own]
        scores |= {tree: {} for tree in [*foreign[:2], *spread(foreign, 10)]}
        each = best_each(self.seeds, scores, self.span, list(select.values()))
        records = [self.scopes[start] for found in scores.values() for start, score in found.items() if score > 0.02]
        rule = self._linked(Rule.model_construct(each=each, span=self.span, select=select), records)
        return keyed_list(self._placed(rule, own, foreign), self.seeds[0].start, own, foreign)

    def _examples(self, seed: Seed) -> dict[str, Example]:
        return examples_in(self.scopes[seed.start], seed.values, None if self.span else seed.lesson.tree.scope)

    def _linked(self, rule: Rule, records: list[Scope]) -> Rule:
        link = detail_link(self.seeds[0].start) or link_selectors(self.fields, self.seeds[0].anchor, records)
        hrefs = (resolve(found[1], each.page.base_url) for each in records if (found := value_of(link, each.element)))
        return rule.replace(link=link, links=shapes_of(hrefs))

    def _placed(self, rule: Rule, own: list[PageTree], foreign: list[PageTree]) -> Rule:
        """With what tells its pages. Only pages where it would find something need skipping."""
        first, start = own[0], self.seeds[0].start
        pager = next_pages(first, start, self.peers[first], bool(self.span))
        rule = rule.replace(urls=shapes_of([*(tree.url for tree in own), *pager], listing=True))
        around = self.reshape.parts(first.page.root)[:1] if self.reshape else lineage(start)[:2]
        rule = with_signs(rule, [Landmarks(first, around)], own, foreign)
        leaks = [tree.url for tree in foreign if rule.skip and tree.url and find(rule.each or "", tree.root)]
        rule = rule.replace(skip=tuple(shape for shape in rule.skip if any(fits(url, [shape]) for url in leaks)))
        return rule.replace(reshape=self.reshape.way, within=self.reshape.within) if self.reshape else rule

    def _promise(self, tree: PageTree) -> float:
        """Lowest for a page whose records are placed and built like the seeds."""
        start = self.seeds[0].start
        return round(min(displacement(self.seeds, each) - alike(each, start) for each in self.peers[tree][:10]), 1)

    def _varied(self, trees: list[PageTree]) -> list[PageTree]:
        """The most promising pages, and some whose lists stand elsewhere, lest the rule hold to one container."""
        placed = [tree for tree in trees if displacement(self.seeds, self.peers[tree][0]) < NEAR]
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
        starts, given = self.peers[tree], {seed.start for seed in self.seeds}
        kept = {*starts[:80], *starts[-20:], *spread(starts, 20), *given}
        if not self.span:
            return {each: tree.record(each) for each in starts if each in kept}
        copies = zip(starts, gathered(starts, self.span), strict=True)
        return {start: tree.copied_record(copy) for start, copy in copies if start in kept}

    def _unlabelled(self) -> list[Scope]:
        """Records from all over, and one of each build, since the rare ones are where selectors differ."""
        given = {seed.start for seed in self.seeds}
        scopes = [scope for start, scope in self.scopes.items() if start not in given]
        builds = {structure(scope.element): scope for scope in scopes}
        return spread(list(dict.fromkeys([*spread(scopes, 36), *spread(list(builds.values()), 16)])), 52)
