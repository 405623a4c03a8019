"""Learning a rule for pages that each hold one record."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean

from webmine.extraction.learning.evidence import Evidence
from webmine.extraction.learning.fields import FieldLearner
from webmine.extraction.learning.lessons import Lesson, Sheet, given_texts, spread
from webmine.extraction.learning.signs import Core, guard
from webmine.extraction.learning.slots import guarded
from webmine.extraction.learning.spots import Spot
from webmine.extraction.learning.urls import familiar, shapes_of
from webmine.extraction.rule import Rule

_EVIDENCE = 32  # unlabelled pages that selectors are tried on


def core_of(lesson: Lesson, spots: Sequence[Spot] = ()) -> Core:
    spots = spots or [next(iter(example.spots)) for example in lesson.examples.values() if example.spots]
    return Core(lesson.sheet, [spot.element for spot in spots], spots)


def layouts(lessons: Sequence[Lesson]) -> list[list[Lesson]]:
    """Samples grouped by the structure around their values."""
    cores = {lesson: core_of(lesson) for lesson in lessons}
    groups: list[list[Lesson]] = []
    for lesson in lessons:
        for group in groups:
            if any(max(cores[lesson].share(each.sheet), cores[each].share(lesson.sheet)) >= 0.55 for each in group):
                group.append(lesson)
                break
        else:
            groups.append([lesson])
    return groups


class DetailLearner:
    def __init__(self, lessons: Sequence[Lesson], others: Sequence[Sheet], several: Collection[str]) -> None:
        self.lessons, self.others = lessons, others
        self.urls = shapes_of(lesson.sheet.url for lesson in lessons)
        self.cores = [core_of(lesson) for lesson in lessons[:3]]
        nearness = {sheet: self._share(sheet) + 0.15 * familiar(sheet.url, self.urls) for sheet in others}
        floor = max(0.35, 0.5 * max(nearness.values(), default=0))
        likely = [sheet for sheet in others if nearness[sheet] >= floor]
        evidence = [sheet.scope for sheet in spread(likely, _EVIDENCE)]
        self.evidence = Evidence(evidence or [lesson.sheet.scope for lesson in lessons[1:]], given_texts(lessons))
        names = dict.fromkeys(name for lesson in lessons for name in lesson.examples)
        self.fields = {
            name: FieldLearner(
                [each.examples[name] for each in lessons if name in each.examples], self.evidence, name in several
            )
            for name in names
        }

    def rule(self, foreign: Sequence[Sheet]) -> Rule:
        """`foreign` are pages known to be of another kind or layout."""
        select = {name: guarded(field) for name, field in self.fields.items() if field.learn()}
        self.cores = [core_of(lesson, self._spots(lesson)) for lesson in self.lessons[:3]]
        own = [lesson.sheet for lesson in self.lessons] + self._kin({name: self.fields[name] for name in select})
        foreign = [*foreign, *(sheet for sheet in self.others if sheet not in own)]
        return Rule.model_construct(
            select=select, **guard(self.cores, own, foreign, shapes_of(each.url for each in own))
        )

    def _share(self, sheet: Sheet) -> float:
        return max(core.share(sheet) for core in self.cores)

    def _spots(self, lesson: Lesson) -> list[Spot]:
        return [spot for field in self.fields.values() if (spot := field.spot_in(lesson.sheet.scope))]

    def _kin(self, fields: Mapping[str, FieldLearner]) -> list[Sheet]:
        """The unlabelled pages that are of the samples' kind, by structure, fields and URL together."""
        fit: dict[Sheet, list[float]] = {}
        kin = []
        for sheet in self.others:
            share, known = self._share(sheet), familiar(sheet.url, self.urls)
            if (known > 0 or not sheet.url) and share > 0.8:
                kin.append(sheet)
            elif share + known > -0.9:
                fit[sheet] = [max(0.0, field.result(sheet.scope)[1]) for field in fields.values()]
                kin += [sheet] * (
                    (share + fmean(fit[sheet] or [0])) / 2 + (0.15 if known > 0 else 0.12 * known) >= 0.42
                )
        strangers = self._strangers(kin, fit) if fields else []
        return [sheet for sheet in kin if sheet not in strangers]

    def _strangers(self, kin: Sequence[Sheet], fit: Mapping[Sheet, list[float]]) -> list[Sheet]:
        """Pages in the same dress but in another part of the site, where some of the fields are never right."""
        families = defaultdict(list)
        for sheet in kin:
            if sheet.url and sheet in fit and familiar(sheet.url, self.urls) <= 0:
                families[shapes_of([sheet.url])].append(sheet)
        return [
            sheet
            for family in families.values()
            if fmean(max(scores) < 0.5 for scores in zip(*(fit[each] for each in family), strict=True))
            >= (0.33 if len(family) > 2 else 0.6)
            for sheet in family
        ]
