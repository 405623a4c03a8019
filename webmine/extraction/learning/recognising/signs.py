"""Signs: the marks that tell a rule's pages from the site's other kinds."""

from collections.abc import Collection, Sequence
from heapq import nlargest
from itertools import combinations, filterfalse, islice

from webmine.extraction.learning.locating.lessons import PageTree
from webmine.extraction.learning.proposing.steps import named_steps
from webmine.extraction.learning.recognising.landmarks import Landmarks
from webmine.extraction.learning.recognising.urls import skipping
from webmine.extraction.rule import Rule, signs_needed
from webmine.extraction.shapes import fits, is_telling


def with_signs(rule: Rule, samples: Sequence[Landmarks], own: Sequence[PageTree], foreign: Sequence[PageTree]) -> Rule:
    """The rule with the `signs` and `skip` that accept its own pages and refuse the most foreign ones."""
    search = _SignSearch(samples, own, foreign, rule.urls)
    signs = search.best()
    leaks = [tree.url for tree in foreign if search.passes(signs, tree)]
    # Those quickest to check come first, since checking stops when there are enough.
    return rule.replace(signs=tuple(sorted(signs, key=_is_wording)), skip=skipping(leaks, [tree.url for tree in own]))


class _SignSearch:
    def __init__(
        self, samples: Sequence[Landmarks], own: Sequence[PageTree], foreign: Sequence[PageTree], urls: Sequence[str]
    ) -> None:
        sampled = {each.tree for each in samples}
        self.stakes = [*((tree, 9 if tree in sampled else 2) for tree in own), *((tree, -1) for tree in foreign)]
        self.usual = {tree for tree in (*own, *foreign) if tree.url and fits(tree.url, urls)}
        self.has_telling_urls = any(map(is_telling, urls))
        self.worth = _pool(samples, own, foreign)
        self.shown = {tree: {sign for sign in self.worth if _shows(tree, sign)} for tree in (*own, *foreign)}
        for sign in self.worth:
            mine, theirs = (sum(sign in self.shown[tree] for tree in trees) for trees in (own, foreign))
            self.worth[sign] += 4 * mine / len(own) - 2 * theirs / (len(foreign) or 1)

    def best(self) -> tuple[str, ...]:
        ranked = sorted(self.worth, key=lambda sign: -self.worth[sign])
        best = [*islice(filter(_is_wording, ranked), 4), *islice(filterfalse(_is_wording, ranked), 7)]
        return max((each for size in (1, 2, 3, 4) for each in combinations(best, size)), key=self._merit, default=())

    def passes(self, signs: Sequence[str], tree: PageTree) -> bool:
        return len(self.shown[tree].intersection(signs)) >= signs_needed(len(signs), tree in self.usual)

    def _merit(self, signs: Sequence[str]) -> float:
        right = sum(stake for tree, stake in self.stakes if self.passes(signs, tree))
        return right + self._balance(signs) + 0.05 * sum(self.worth[sign] for sign in signs) / len(signs)

    def _balance(self, signs: Sequence[str]) -> float:
        """With two labels in four, a page at a usual URL may lack both, and any other needs one."""
        labels = sum(map(_is_wording, signs))
        if len(signs) == 4 and labels == 2 and self.has_telling_urls:
            return 0.3
        return 0.2 if len(signs) == 3 and labels < 3 else 0


def _pool(samples: Sequence[Landmarks], own: Sequence[PageTree], foreign: Sequence[PageTree]) -> dict[str, float]:
    """The signs to choose from, each with its worth before any page is asked."""
    first = samples[0]
    pool = {xpath: weight for each in samples for xpath, weight in each.weights.items()}
    # Wrappers and headings are shared with other kinds of page more often than labels are. A list repeats its labels.
    for xpath in [xpath for xpath in pool if len(own) > 2 and not xpath.startswith("/html")]:
        pool[xpath] += 1.2 * _is_wording(xpath)
        if first.spots and "[@id=" not in xpath and all(tree.count(xpath) < 2 for tree in own[:12]):
            pool[f"count({xpath})=1"] = pool.pop(xpath)
    rivals = nlargest(4, foreign, key=first.share)
    for xpath, weight in first.weights.items():
        if first.counts[xpath] == 1 and any(tree.count(xpath) > 1 for tree in rivals):
            pool.setdefault(f"count({xpath})=1", weight - 0.5)
    if rivals and first.share(rivals[0]) > 0.3:
        pool |= _contrasts(first.tree, rivals[0], pool)
    return pool


def _contrasts(tree: PageTree, rival: PageTree, known: Collection[str]) -> dict[str, float]:
    """What either page has and the other lacks."""
    mine, theirs = _all_steps(tree), _all_steps(rival)
    present = [f"//{step}" for step in mine if step not in theirs and f"//{step}" not in known]
    absent = [f"not(//{step})" for step in theirs if step not in mine]
    return dict.fromkeys(present[:12], 0.0) | dict.fromkeys(absent[:8], -0.5)


def _is_wording(sign: str) -> bool:
    return "contains(., " in sign


def _all_steps(tree: PageTree) -> dict[str, None]:
    return dict.fromkeys(
        step.xpath for each in islice(tree.page.root.iter("*"), 5000) for step in named_steps(each)[:1]
    )


def _shows(tree: PageTree, sign: str) -> bool:
    counted = sign.removeprefix("count(").removesuffix(")=1")
    return tree.count(sign) > 0 if counted == sign else tree.count(counted) == 1
