"""Signs: the marks that tell a rule's pages from the site's other kinds."""

from collections.abc import Sequence
from itertools import combinations, filterfalse, islice
from typing import Any

from webmine.extraction.learning.locating.lessons import PageTree
from webmine.extraction.learning.proposing.steps import named_steps
from webmine.extraction.learning.recognising.landmarks import Landmarks
from webmine.extraction.learning.recognising.urls import skipping
from webmine.extraction.rule import signs_needed
from webmine.extraction.shapes import fits, is_telling


def recognition(
    samples: Sequence[Landmarks], own: Sequence[PageTree], foreign: Sequence[PageTree], urls: Sequence[str]
) -> dict[str, Any]:
    """A rule's `urls`, `signs` and `skip`: those that accept its own pages and refuse the most foreign ones."""
    trees = [*own, *foreign]
    worth = _pool(samples, own, foreign)
    shows = {sign: [_shows(tree, sign) for tree in trees] for sign in worth}
    for sign, flags in shows.items():
        worth[sign] += 4 * sum(flags[: len(own)]) / len(own) - 2 * sum(flags[len(own) :]) / (len(foreign) or 1)
    ranked = sorted(worth, key=lambda sign: -worth[sign])
    best = [*islice(filter(_is_wording, ranked), 4), *islice(filterfalse(_is_wording, ranked), 7)]
    usual = [bool(tree.url and fits(tree.url, urls)) for tree in trees]
    stakes = [9 if any(landmarks.tree is tree for landmarks in samples) else 2 for tree in own] + [-1] * len(foreign)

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
    leaks = [tree.url for index, tree in enumerate(trees) if index >= len(own) and passes(signs, index)]
    # Those quickest to check come first, since checking stops when there are enough.
    return {
        "urls": tuple(urls),
        "signs": tuple(sorted(signs, key=_is_wording)),
        "skip": skipping(leaks, [tree.url for tree in own]),
    }


def _pool(samples: Sequence[Landmarks], own: Sequence[PageTree], foreign: Sequence[PageTree]) -> dict[str, float]:
    listing = not samples[0].spots
    pool = {xpath: weight for landmarks in samples for xpath, weight in landmarks.weights.items()}
    # Wrappers and headings are shared with other kinds of page more often than labels are. A list repeats its labels.
    for xpath in list(pool):
        if len(own) > 2 and not xpath.startswith("/html"):
            pool[xpath] += 1.2 * _is_wording(xpath)
            if all(tree.count(xpath) < 2 for tree in own[:12]) and not listing and "[@id=" not in xpath:
                pool[f"count({xpath})=1"] = pool.pop(xpath)
    alike = sorted(foreign, key=lambda tree: -samples[0].share(tree))[:4]
    for xpath, weight in list(samples[0].weights.items()):
        if samples[0].counts[xpath] == 1 and any(tree.count(xpath) > 1 for tree in alike):
            pool.setdefault(f"count({xpath})=1", weight - 0.5)
    if alike and samples[0].share(alike[0]) > 0.3:
        mine, theirs = _all_steps(samples[0].tree), _all_steps(alike[0])
        pool |= dict.fromkeys([f"//{step}" for step in mine if step not in theirs and f"//{step}" not in pool][:12], 0)
        pool |= dict.fromkeys([f"not(//{step})" for step in theirs if step not in mine][:8], -0.5)
    return pool


def _is_wording(sign: str) -> bool:
    return "contains(., " in sign


def _all_steps(tree: PageTree) -> dict[str, None]:
    return dict.fromkeys(
        step.xpath for each in islice(tree.page.root.iter("*"), 5000) for step in named_steps(each)[:1]
    )


def _shows(tree: PageTree, sign: str) -> bool:
    counted = sign.removeprefix("count(").removesuffix(")=1")
    return tree.count(sign) > 0 if counted == sign else tree.count(counted) == 1
