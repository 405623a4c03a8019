"""Learning a rule for pages that each hold one record."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean

from webmine.extraction.learning.choosing.evidence import Evidence
from webmine.extraction.learning.choosing.fields import FieldLearner, field_learners
from webmine.extraction.learning.choosing.positions import selectors_of
from webmine.extraction.learning.locating.lessons import Lesson, PageTree, given_texts
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.learning.recognising.landmarks import Landmarks
from webmine.extraction.learning.recognising.signs import with_signs
from webmine.extraction.learning.recognising.urls import familiar, shapes_of
from webmine.extraction.rule import Rule
from webmine.extraction.sampling import spread

_EVIDENCE = 32  # unlabelled pages that selectors are tried on


def _landmarks_of(lesson: Lesson, others: Sequence[PageTree] = (), spots: Sequence[Spot] = ()) -> Landmarks:
    spots = spots or [next(iter(example.spots)) for example in lesson.examples.values() if example.spots]
    return Landmarks(lesson.tree, [spot.element for spot in spots], spots, others)


def layouts(lessons: Sequence[Lesson]) -> list[list[Lesson]]:
    """Samples grouped by the structure around their values."""
    marks = {lesson: _landmarks_of(lesson) for lesson in lessons}
    groups: list[list[Lesson]] = []
    for lesson in lessons:
        for group in groups:
            if any(max(marks[lesson].share(each.tree), marks[each].share(lesson.tree)) >= 0.55 for each in group):
                group.append(lesson)
                break
        else:
            groups.append([lesson])
    return groups


class DetailLearner:
    def __init__(self, lessons: Sequence[Lesson], others: Sequence[PageTree], several: Collection[str]) -> None:
        self.lessons, self.others = lessons, others
        self.urls = shapes_of(lesson.tree.url for lesson in lessons)
        self.samples = [_landmarks_of(lesson, others) for lesson in lessons[:3]]
        scopes = [tree.scope for tree in spread(self._likely(), _EVIDENCE)]
        evidence = Evidence(scopes or [lesson.tree.scope for lesson in lessons[1:]], given_texts(lessons))
        self.fields = field_learners([lesson.examples for lesson in lessons], evidence, several)

    def rule(self, foreign: Sequence[PageTree]) -> Rule:
        """`foreign` are pages known to be of another kind or layout."""
        select = selectors_of(self.fields)
        self.samples = [_landmarks_of(lesson, self.others, self._spots(lesson)) for lesson in self.lessons[:3]]
        own = [lesson.tree for lesson in self.lessons] + self._kin([self.fields[name] for name in select])
        rule = Rule.model_construct(select=select, urls=shapes_of(tree.url for tree in own))
        return with_signs(rule, self.samples, own, [*foreign, *(tree for tree in self.others if tree not in own)])

    def _likely(self) -> list[PageTree]:
        """The unlabelled pages that seem to be of the samples' kind, before any field is learned."""
        nearness = {tree: self._share(tree) + 0.15 * familiar(tree.url, self.urls) for tree in self.others}
        floor = max(0.35, 0.5 * max(nearness.values(), default=0))
        return [tree for tree in self.others if nearness[tree] >= floor]

    def _share(self, tree: PageTree) -> float:
        return max(landmarks.share(tree) for landmarks in self.samples)

    def _spots(self, lesson: Lesson) -> list[Spot]:
        return [spot for field in self.fields.values() if (spot := field.spot_in(lesson.tree.scope))]

    def _kin(self, fields: Sequence[FieldLearner]) -> list[PageTree]:
        """The unlabelled pages that are of the samples' kind, by structure, fields and URL together."""
        fit: dict[PageTree, list[float]] = {}
        kin = []
        for tree in self.others:
            share, known = self._share(tree), familiar(tree.url, self.urls)
            if (known > 0 or not tree.url) and share > 0.8:
                kin.append(tree)
            elif share + known > -0.9:
                fit[tree] = [max(0.0, field.result(tree.scope)[1]) for field in fields]
                if (share + fmean(fit[tree] or [0])) / 2 + (0.15 if known > 0 else 0.12 * known) >= 0.42:
                    kin.append(tree)
        strangers = self._strangers(kin, fit) if fields else []
        return [tree for tree in kin if tree not in strangers]

    def _strangers(self, kin: Sequence[PageTree], fit: Mapping[PageTree, list[float]]) -> list[PageTree]:
        """Pages in the same dress but in another part of the site, where some of the fields are never right."""
        families = defaultdict(list)
        for tree in kin:
            if tree.url and tree in fit and familiar(tree.url, self.urls) <= 0:
                families[shapes_of([tree.url])].append(tree)
        return [
            tree for family in families.values() if _lacks_fields([fit[each] for each in family]) for tree in family
        ]


def _lacks_fields(fits: Sequence[list[float]]) -> bool:
    """Given how well each page fits each field."""
    return fmean(max(scores) < 0.5 for scores in zip(*fits, strict=True)) >= (0.33 if len(fits) > 2 else 0.6)
