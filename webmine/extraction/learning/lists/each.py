"""The XPath that finds a list's records, and none of the headers, adverts and other lists around them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from webmine.extraction.ancestry import below, common_ancestor, lineage
from webmine.extraction.learning.lists.judge import badges
from webmine.extraction.learning.lists.seeds import Seed
from webmine.extraction.learning.locating.lessons import PageTree
from webmine.extraction.learning.proposing.paths import descents, paths_to
from webmine.extraction.learning.proposing.steps import Path, named_steps
from webmine.extraction.selector import Selectors, value_of
from webmine.extraction.shown import Element
from webmine.extraction.xpaths import find_elements, literal, tag

Scores = Mapping[PageTree, Mapping[Element, float]]


def best_each(seeds: Sequence[Seed], scores: Scores, span: int | None, select: Sequence[Selectors]) -> str:
    search = EachSearch(seeds, scores, span, select)
    best = search.best(list(search.paths()), 6)
    for _ in range(3):
        best = search.best([*best, *(narrower for path in best for narrower in search.narrowed(path))], 4)
    return best[0].xpath


class EachSearch:
    def __init__(self, seeds: Sequence[Seed], scores: Scores, span: int | None, select: Sequence[Selectors]) -> None:
        self.seeds, self.trees, self.span, self.select = seeds, scores, span, select
        self.scores = {element: score for found in scores.values() for element, score in found.items()}
        self.foreign = {tree.root for tree, found in scores.items() if not found}
        self._found: dict[str, list[Element]] = {}

    def best(self, paths: Sequence[Path], count: int) -> list[Path]:
        cheapest = {path.xpath: path for path in sorted(paths, key=lambda path: -path.cost)}
        return sorted(cheapest.values(), key=lambda path: -self._merit(path))[:count]

    def _merit(self, path: Path) -> float:
        found = self.found(path)
        return sum(map(self._score, found[:3000])) - 0.04 * path.cost

    def found(self, path: Path) -> list[Element]:
        if path.xpath not in self._found:
            # A foreign page counts for little, since the rule's signs also keep it out.
            limits = ((tree, 2000 if scores else 1) for tree, scores in self.trees.items())
            found = (find_elements(path.xpath, tree.root)[:limit] for tree, limit in limits)
            self._found[path.xpath] = list(chain.from_iterable(found))
        return self._found[path.xpath]

    def _score(self, element: Element) -> float:
        """An element that is no record does little harm if no field is found in it."""
        if element not in self.scores:
            harmful = self.span or any(value_of(selectors, element) for selectors in self.select)
            foreign = element.getroottree().getroot() in self.foreign
            self.scores[element] = -0.02 if not harmful else -0.1 if foreign else -0.6
        return self.scores[element]

    def paths(self) -> Iterator[Path]:
        """To the seeds and their like: by themselves, or from their parent or a wider block."""
        for seed in self.seeds[:2]:
            plain, named = Path(tag(seed.start), 1), named_steps(seed.start, weak=True)[:5]
            yield from (Path(f"//{step.xpath}", step.cost + (6 if step is plain else 2)) for step in (plain, *named))
            mates = [each.start for each in self.seeds if each.lesson is seed.lesson]
            for top in dict.fromkeys([*lineage(seed.start)[1:5], common_ancestor(*mates)]):
                yield from _from_block(seed, top, [plain, *named])

    def narrowed(self, path: Path) -> Iterator[Path]:
        wrong = sorted((each for each in self.found(path)[:3000] if self._score(each) < 0), key=self._score)
        tests = [*_required(self.seeds[0]), *(test for each in wrong[:4] for test in _excluding(each))] if wrong else []
        narrower = (Path(f"{path.xpath}[{test.xpath}]", path.cost + test.cost + 0.3) for test in dict.fromkeys(tests))
        return (each for each in narrower if self._is_general(set(wrong).difference(self.found(each))))

    def _is_general(self, left_out: set[Element]) -> bool:
        """A test made for one element of one unlabelled page says nothing about the site."""
        samples = {seed.lesson.tree.root for seed in self.seeds}
        return len(left_out) > 1 or any(each.getroottree().getroot() in samples for each in left_out)


def _from_block(seed: Seed, top: Element, steps: Sequence[Path]) -> Iterator[Path]:
    scope, parent = seed.lesson.tree.scope, lineage(seed.start)[1]
    ways = sorted(paths_to(scope, top), key=lambda path: path.cost)
    unique = (way for way in ways[10:] if len(scope.find(way.xpath)) == 1)
    between = "".join(f"{tag(each)}/" for each in below(top, parent)) if top in lineage(parent) else "/"
    for way in [*ways[:10], *islice(unique, 5)] if top is parent else ways[:3]:
        base = "/html" if way.xpath == "." else way.xpath
        yield from (Path(f"{base}/{between}{step.xpath}", way.cost + step.cost + bool(between)) for step in steps)


def _required(seed: Seed) -> Iterator[Path]:
    """What a seed has that other elements may lack."""
    start = seed.start
    links = list(islice(start.iterdescendants("a"), 2))
    for inner in dict.fromkeys([*links, *islice(start.iterdescendants("*"), 14)]):
        ways = sorted(descents(start, inner), key=lambda way: way.cost)
        yield from (Path(way.xpath, way.cost - 0.3 * (inner in links)) for way in ways[:2])
    if len(start) > 2:
        yield Path(f"count(*)>={len(start)}", 2)
        yield Path(f"*[{len(start) - 1}]", 2)
    yield from (Path(test, cost) for test, cost in (("position()>1", 2), ("position()>2", 3), ("position()<last()", 3)))
    if label := (start.text or "").strip().partition("：")[0].partition(":")[0][:12]:
        yield Path(f"contains(., {literal(label)})", 2)
    yield from (Path(f"not(contains(., '{colon}'))", 2) for colon in "：:" if seed.spans)
    if (step := sum(each.tag == start.tag for each in seed.run)) > 1:
        yield from (Path(f"position() mod {step}={offset}", 4) for offset in range(step))


def _excluding(element: Element) -> Iterator[Path]:
    """What an element that is no record has, and records may lack."""
    for step in named_steps(element, weak=True)[:5]:
        yield Path(f"not({step.xpath.removeprefix(tag(element))[1:-1]})", step.cost + 0.5)
    for inner in islice(element.iterdescendants("*"), 10):
        for step in named_steps(inner, weak=True)[:1] or [Path(tag(inner), 1)]:
            yield Path(f"not({'' if inner.getparent() is element else './/'}{step.xpath})", step.cost + 1.5)
    for badge in badges(element)[:1]:
        yield Path(f"not(.//*[normalize-space()={literal(badge)}])", 1)
