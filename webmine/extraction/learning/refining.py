"""Teaching rules that exist already. A rule changes only where a sample contradicts it."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import islice, takewhile

from webmine.extraction.learning.choosing.positions import position_safe
from webmine.extraction.learning.details import DetailLearner
from webmine.extraction.learning.lists.learner import ListLearner
from webmine.extraction.learning.lists.reshapes import list_seeds
from webmine.extraction.learning.lists.seeds import Seed, seeds_of
from webmine.extraction.learning.locating.lessons import Lesson, PageTree
from webmine.extraction.learning.making import RuleMaker
from webmine.extraction.learning.recognising.urls import skipping
from webmine.extraction.matching import agrees
from webmine.extraction.rule import Rule
from webmine.extraction.selector import Selectors, value_of
from webmine.extraction.shapes import fits
from webmine.extraction.shown import Element


class Refiner:
    """`earlier` are the samples that the rules were learned from."""

    def __init__(self, maker: RuleMaker, earlier: list[Lesson]) -> None:
        self.maker, self.earlier = maker, [lesson for lesson in earlier if lesson.records]

    def rules(self, lessons: list[Lesson]) -> Iterator[Rule]:
        """The template's rules, each taught the samples of its layout, and then new ones for the samples left."""
        for rule in self.maker.template.rules:
            mine = [lesson for lesson in lessons if self._belongs(lesson, rule)]
            lessons = [lesson for lesson in lessons if lesson not in mine]
            yield self._refusing(self._refined(rule, mine), mine)
        yield from self.maker.new_rules(lessons)

    def _belongs(self, lesson: Lesson, rule: Rule) -> bool:
        """Whether a sample is of a rule's layout: the rule knows its page, or reads it well without knowing it."""
        if len(lesson.records) > 1 and not rule.each:
            return False
        shown = {name for record in lesson.records for name, value in record.items() if value} & rule.select.keys()
        right = len(shown - self.maker.wrong(rule, lesson))
        found = self.maker.records(rule, lesson.tree)
        if rule.each and len(lesson.records) == 1:
            return bool(found) and right > 0
        if found and (rule.signs or right or not shown or any(each.get(name) for each in found for name in shown)):
            return True
        return right > len(shown) / 2

    def _earlier_of(self, rule: Rule) -> list[Lesson]:
        return [lesson for lesson in self.earlier if self._belongs(lesson, rule)]

    def _refined(self, rule: Rule, lessons: list[Lesson]) -> Rule:
        wrong = self.maker.wrong(rule, *lessons)
        unknown = [each.tree for each in lessons if not rule.covers(each.tree.root, each.tree.url)]
        if not wrong and not unknown:
            return rule
        rule = self.maker.sourced(rule)
        earlier = self._earlier_of(rule)
        fresh = self._learner(rule, earlier + lessons).rule(self.maker.refused)
        old_learner = cache(partial(self._learner, rule, earlier))
        rule = _widened(rule, fresh, unknown) if unknown else rule
        if rule.each and (rule.span != fresh.span or not all(_has_rows(rule, each) for each in lessons)):
            rule = rule.replace(
                **{name: getattr(fresh, name) for name in ("reshape", "within", "each", "span", "link")}
            )
            wrong = self.maker.wrong(rule, *earlier, *lessons)
        for name in (name for name in self.maker.template.fields if name in wrong):
            is_ours = bool(earlier and name in rule.select) and _was_learned(rule, name, old_learner())
            rule = self._mended(rule, name, fresh.select.get(name, ()), is_ours, earlier + lessons)
        return rule

    def _learner(self, rule: Rule, lessons: list[Lesson]) -> DetailLearner | ListLearner:
        if not rule.each:
            return DetailLearner(lessons, self.maker.others, self.maker.several)
        seeds = [seed for lesson in lessons for seed in _seeds(rule, lesson)]
        return ListLearner(seeds, self.maker.others, self.maker.several)

    def _mended(self, rule: Rule, name: str, fresh: Selectors, is_ours: bool, lessons: list[Lesson]) -> Rule:
        """The old selectors stay, as alternatives, unless they were the learner's own or the samples forbid it."""
        old = rule.select.get(name, ())
        new = tuple(each for each in fresh if each not in old)
        options = [fresh, old + new, new + old] if is_ours else [old + new, new + old, fresh]
        rules = [rule.replace(select=rule.select | {name: each}) for each in options if each]
        return min(rules, key=lambda each: sum(name in self.maker.wrong(each, one) for one in lessons), default=rule)

    def _refusing(self, rule: Rule, lessons: list[Lesson]) -> Rule:
        """Keep a rule off the pages that the user says hold no record: by their URLs, or else by new signs."""
        leaks = [tree for tree in self.maker.refused if self.maker.records(rule, tree)]
        if not leaks:
            return rule
        known = self._earlier_of(rule) + lessons
        urls = [each.tree.url for each in known] + [each.page for each in self.maker.template.samples if each.records]
        rule = rule.replace(skip=rule.skip + skipping([tree.url for tree in leaks], urls))
        if known and any(rule.covers(tree.root, tree.url) for tree in leaks):
            return rule.replace(signs=self._learner(rule, known).rule(self.maker.refused).signs)
        return rule


def _widened(rule: Rule, fresh: Rule, unknown: list[PageTree]) -> Rule:
    """So that it takes further pages for its own: by their URLs, or else by the signs of a rule learned afresh."""
    rule = rule.replace(
        urls=tuple(dict.fromkeys(rule.urls + fresh.urls)),
        only=rule.only and tuple(dict.fromkeys(rule.only + fresh.urls)),
        skip=tuple(shape for shape in rule.skip if not any(fits(tree.url or "", [shape]) for tree in unknown)),
    )
    return rule if all(rule.covers(tree.root, tree.url) for tree in unknown) else rule.replace(signs=fresh.signs)


def _was_learned(rule: Rule, name: str, learner: DetailLearner | ListLearner) -> bool:
    """Whether a learner of the earlier samples thinks of the field's selectors. If not, a user wrote them."""
    if (field := learner.fields.get(name)) is None:
        return False
    field.learn()
    return set(rule.select[name]) <= {*position_safe(field), *(each.selector for each in field.candidates)}


def _seeds(rule: Rule, lesson: Lesson) -> list[Seed]:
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


def _has_rows(rule: Rule, lesson: Lesson) -> bool:
    """Whether the rule finds the elements that the sample's records are in."""
    rule, lesson = _reshaped(rule, lesson)
    mine = {start for start, _ in rule.records(lesson.tree.root)}
    return all(seed.start in mine for seed in _seeds(rule, lesson))


def _reshaped(rule: Rule, lesson: Lesson) -> tuple[Rule, Lesson]:
    """The page as the rule sees it, and the rule for that page."""
    if not rule.reshape:
        return rule, lesson
    return rule.replace(reshape=None, within=None), lesson.reshaped(rule.reshaping)


def _read(rule: Rule, name: str, context: Element) -> str | None:
    found = value_of(rule.select[name], context)
    return found and found[1]
