"""Teaching a template new samples: a new layout gets a rule, and a rule changes only where a sample contradicts it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile

from webmine.extraction.learning.choosing.positions import position_safe
from webmine.extraction.learning.details import DetailLearner, layouts
from webmine.extraction.learning.lists.learner import ListLearner
from webmine.extraction.learning.lists.peers import displacement
from webmine.extraction.learning.lists.reshapes import list_seeds
from webmine.extraction.learning.lists.seeds import Seed, seeds_of
from webmine.extraction.learning.locating.lessons import Lesson, PageTree
from webmine.extraction.learning.recognising.keyed import detail_signs
from webmine.extraction.learning.recognising.urls import skipping
from webmine.extraction.markup import alike
from webmine.extraction.matching import agrees, differences
from webmine.extraction.rule import Rule
from webmine.extraction.selector import Selectors, value_of
from webmine.extraction.shapes import fits
from webmine.extraction.shown import Element
from webmine.extraction.template import Record, Template
from webmine.formats.views import View

Learner = DetailLearner | ListLearner


class Reviser:
    def __init__(
        self, template: Template, earlier: list[Lesson], lessons: list[Lesson], others: list[PageTree]
    ) -> None:
        self.template, self.earlier, self.others = template, earlier, others
        self.lessons = [lesson for lesson in lessons if lesson.records]
        self.refused = [lesson.tree for lesson in (*earlier, *lessons) if not lesson.records]
        self.several = {name for name, kind in template.fields.items() if kind == "list"}
        self.embedded = any(isinstance(page := each.tree.page, View) and page.embedded for each in lessons)

    def revised(self) -> Template:
        rules, left = list(self.template.rules), self.lessons
        for index, rule in enumerate(rules):
            mine = [lesson for lesson in left if self._belongs(lesson, rule)]
            left = [lesson for lesson in left if lesson not in mine]
            rules[index] = self._refusing(self._refined(rule, mine), mine)
        lists = [self._list_rule(seeds) for seeds in _lists([each for each in left if len(each.records) > 1])]
        singles = [
            each for each in left if len(each.records) == 1 and not any(self._is_listed(each, rule) for rule in lists)
        ]
        listed = [lesson.tree for lesson in left if lesson not in singles]
        details = [self._detail_rule(group, listed) for group in layouts(singles)]
        return replace(self.template, rules=tuple(rule for rule in (*rules, *details, *lists) if rule.select))

    def _detail_rule(self, group: list[Lesson], listed: list[PageTree]) -> Rule:
        rule = DetailLearner(group, self.others, self.several).rule(self.refused + listed)
        return self._sourced(rule.model_copy(update=detail_signs(rule.select, group[0].tree)))

    def _list_rule(self, seeds: list[Seed]) -> Rule:
        """A page may show its records twice, in brief and in full. If one list fails the examples, try the other."""
        lesson, rule = seeds[0].lesson, self._rule_of(seeds)
        fails = all(seed.lesson is lesson for seed in seeds) and self._wrong(rule, lesson)
        if fails and (other := seeds_of(lesson, outside=seeds[0].run[0].getparent())):
            return min(rule, self._rule_of(other), key=lambda each: len(self._wrong(each, lesson)))
        return rule

    def _rule_of(self, seeds: list[Seed]) -> Rule:
        return self._sourced(ListLearner(seeds, self.others, self.several).rule(self.refused))

    def _sourced(self, rule: Rule) -> Rule:
        """A rule reads the tree that it was learned on."""
        return rule.model_copy(update={"embedded": True}) if self.embedded else rule

    def _records(self, rule: Rule, lesson: Lesson, anywhere: bool = True) -> list[Record]:
        rule = rule.model_copy(update={"urls": (), "signs": (), "only": (), "skip": ()}) if anywhere else rule
        return replace(self.template, rules=(rule,)).extract(lesson.tree.page)

    def _wrong(self, rule: Rule, lesson: Lesson) -> set[str]:
        """The fields that the rule gets wrong."""
        return {each.field for each in differences(lesson.records, self._records(rule, lesson))}

    def _is_listed(self, lesson: Lesson, rule: Rule) -> bool:
        return bool(self._records(rule, lesson, anywhere=False)) and not self._wrong(rule, lesson)

    def _belongs(self, lesson: Lesson, rule: Rule) -> bool:
        """Whether a sample is of a rule's layout: the rule knows its page, or reads it well without knowing it."""
        if len(lesson.records) > 1 and not rule.each:
            return False
        shown = {name for record in lesson.records for name, value in record.items() if value} & rule.select.keys()
        right = len(shown - self._wrong(rule, lesson))
        found = self._records(rule, lesson, anywhere=False)
        if rule.each and len(lesson.records) == 1:
            return bool(found) and right > 0
        if found and (rule.signs or right or not shown or any(each.get(name) for each in found for name in shown)):
            return True
        return right > len(shown) / 2

    def _refined(self, rule: Rule, lessons: list[Lesson]) -> Rule:
        wrong = set().union(*(self._wrong(rule, lesson) for lesson in lessons))
        unknown = [each for each in lessons if not rule.covers(each.tree.root, each.tree.url)]
        if not wrong and not unknown:
            return rule
        rule = self._sourced(rule)
        earlier = [each for each in self.earlier if each.records and self._belongs(each, rule)]
        fresh = self._learner(rule, earlier + lessons).rule(self.refused)
        if unknown:
            urls = tuple(dict.fromkeys(rule.urls + fresh.urls))
            only = rule.only and tuple(dict.fromkeys(rule.only + fresh.urls))
            skip = tuple(
                shape for shape in rule.skip if not any(fits(each.tree.url or "", [shape]) for each in unknown)
            )
            rule = rule.model_copy(update={"urls": urls, "only": only, "skip": skip})
            if not all(rule.covers(each.tree.root, each.tree.url) for each in unknown):
                rule = rule.model_copy(update={"signs": fresh.signs})
        if rule.each and (rule.span != fresh.span or not all(self._has_rows(rule, each) for each in lessons)):
            rows = ("reshape", "within", "each", "span", "link")
            rule = rule.model_copy(update={name: getattr(fresh, name) for name in rows})
            wrong = set().union(*(self._wrong(rule, lesson) for lesson in earlier + lessons))
        for name in (name for name in self.template.fields if name in wrong):
            rule = self._mended(rule, name, fresh.select.get(name, ()), earlier, lessons)
        return rule

    def _learner(self, rule: Rule, lessons: list[Lesson]) -> Learner:
        if not rule.each:
            return DetailLearner(lessons, self.others, self.several)
        seeds = [seed for lesson in lessons for seed in self._seeds(rule, lesson)]
        return ListLearner(seeds, self.others, self.several)

    def _seeds(self, rule: Rule, lesson: Lesson) -> list[Seed]:
        """One record of a known list is the one whose values the rule reads best."""
        rule, lesson = _reshaped(rule, lesson)
        if len(lesson.records) > 1:
            return seeds_of(lesson) or list_seeds(lesson)
        given = {name: value for name, value in lesson.records[0].items() if value and name in rule.select}
        right = {
            start: [name for name, value in given.items() if agrees(value, _read(rule, name, context))]
            for start, context in rule.records(lesson.tree.root)
        }
        start = max(right, key=lambda start: len(right[start]))
        rest = takewhile(lambda each: each not in right, islice(start.itersiblings(), (rule.span or 1) - 1))
        anchor = max(right[start] or given, key=lambda name: len(given[name]))
        return [Seed(lesson, lesson.values[0], [start, *rest], bool(rule.span), anchor)]

    def _has_rows(self, rule: Rule, lesson: Lesson) -> bool:
        """Whether the rule finds the elements that the sample's records are in."""
        rule, lesson = _reshaped(rule, lesson)
        mine = {start for start, _ in rule.records(lesson.tree.root)}
        return all(seed.run[0] in mine for seed in self._seeds(rule, lesson))

    def _mended(self, rule: Rule, name: str, fresh: Selectors, earlier: list[Lesson], lessons: list[Lesson]) -> Rule:
        """The old selectors stay, as alternatives, unless they were the learner's own or the samples forbid it."""
        old = rule.select.get(name, ())
        new = tuple(each for each in fresh if each not in old)
        options = [old + new, new + old, fresh]
        if old and earlier and self._was_learned(rule, name, earlier):
            options.insert(0, fresh)
        rules = [rule.model_copy(update={"select": rule.select | {name: each}}) for each in options if each]
        return min(
            rules, key=lambda each: sum(name in self._wrong(each, one) for one in earlier + lessons), default=rule
        )

    def _was_learned(self, rule: Rule, name: str, earlier: list[Lesson]) -> bool:
        field = self._learner(rule, earlier).fields.get(name)
        if field is None:
            return False
        field.learn()
        return set(rule.select[name]) <= {*position_safe(field), *(each.selector for each in field.candidates)}

    def _refusing(self, rule: Rule, lessons: list[Lesson]) -> Rule:
        """Keep a rule off the pages that the user says hold no record: by their URLs, or else by new signs."""
        leaks = [tree for tree in self.refused if self._records(rule, Lesson(tree, None, []), anywhere=False)]
        if not leaks:
            return rule
        known = [each for each in self.earlier if each.records and self._belongs(each, rule)] + lessons
        urls = [each.tree.url for each in known] + [each.page for each in self.template.samples if each.records]
        rule = rule.model_copy(update={"skip": rule.skip + skipping([tree.url for tree in leaks], urls)})
        if known and any(rule.covers(tree.root, tree.url) for tree in leaks):
            return rule.model_copy(update={"signs": self._learner(rule, known).rule(self.refused).signs})
        return rule


def _reshaped(rule: Rule, lesson: Lesson) -> tuple[Rule, Lesson]:
    """The page as the rule sees it, and the rule for that page."""
    if not rule.reshape:
        return rule, lesson
    return rule.model_copy(update={"reshape": None, "within": None}), lesson.reshaped(rule.reshaping)


def _read(rule: Rule, name: str, context: Element) -> str | None:
    found = value_of(rule.select[name], context)
    return found and found[1]


def _lists(lessons: Sequence[Lesson]) -> list[list[Seed]]:
    """The example records, grouped by layout."""
    groups: list[list[Seed]] = []
    for seeds in map(list_seeds, lessons):
        start = seeds[0].run[0]
        shaped = (each for each in groups if each[0].lesson.tree.reshape == seeds[0].lesson.tree.reshape)
        same = (each for each in shaped if alike(each[0].run[0], start) >= 0.5 and displacement(each, start) < 0.7)
        if group := next(same, None):
            group += seeds
        else:
            groups.append(seeds)
    return groups
