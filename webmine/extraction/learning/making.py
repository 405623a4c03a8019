"""Making new rules for a template, and trying a rule on samples."""

from collections.abc import Sequence
from dataclasses import replace

from webmine.extraction.learning.details import DetailLearner, layouts
from webmine.extraction.learning.lists.learner import ListLearner
from webmine.extraction.learning.lists.peers import FAR, displacement
from webmine.extraction.learning.lists.reshapes import list_seeds
from webmine.extraction.learning.lists.seeds import Seed, seeds_of
from webmine.extraction.learning.locating.lessons import Lesson, PageTree
from webmine.extraction.learning.recognising.keyed import keyed_detail
from webmine.extraction.markup import alike
from webmine.extraction.matching import differences
from webmine.extraction.rule import Rule
from webmine.extraction.template import Record, Template


class RuleMaker:
    """`others` are the site's unlabelled pages, and `refused` those that a user says hold no record."""

    def __init__(self, template: Template, others: list[PageTree], refused: list[PageTree], embedded: bool) -> None:
        self.template, self.others, self.refused, self.embedded = template, others, refused, embedded
        self.several = {name for name, kind in template.fields.items() if kind == "list"}

    def new_rules(self, lessons: Sequence[Lesson]) -> list[Rule]:
        """One for each layout among the samples. A lone record that is in one of the lists needs none."""
        lists = list(map(self._list_rule, _list_layouts([each for each in lessons if len(each.records) > 1])))
        lone = (each for each in lessons if len(each.records) == 1)
        singles = [each for each in lone if not any(self._is_listed(each, rule) for rule in lists)]
        foreign = self.refused + [lesson.tree for lesson in lessons if lesson not in singles]
        return [*(self._detail_rule(group, foreign) for group in layouts(singles)), *lists]

    def records(self, rule: Rule, tree: PageTree) -> list[Record]:
        return replace(self.template, rules=(rule,)).extract(tree.page)

    def wrong(self, rule: Rule, *lessons: Lesson) -> set[str]:
        """The fields that the rule gets wrong, whether or not it knows the pages for its own."""
        rule = rule.replace(urls=(), signs=(), only=(), skip=())
        return {each.field for one in lessons for each in differences(one.records, self.records(rule, one.tree))}

    def sourced(self, rule: Rule) -> Rule:
        """A rule reads the tree that it was learned on."""
        return rule.replace(embedded=True) if self.embedded else rule

    def _detail_rule(self, group: list[Lesson], foreign: list[PageTree]) -> Rule:
        return self.sourced(keyed_detail(DetailLearner(group, self.others, self.several).rule(foreign), group[0].tree))

    def _list_rule(self, seeds: list[Seed]) -> Rule:
        """A page may show its records twice, in brief and in full. If one list fails the examples, try the other."""
        lesson, rule = seeds[0].lesson, self._rule_of(seeds)
        fails = all(seed.lesson is lesson for seed in seeds) and self.wrong(rule, lesson)
        if fails and (other := seeds_of(lesson, outside=seeds[0].start.getparent())):
            return min(rule, self._rule_of(other), key=lambda each: len(self.wrong(each, lesson)))
        return rule

    def _rule_of(self, seeds: list[Seed]) -> Rule:
        return self.sourced(ListLearner(seeds, self.others, self.several).rule(self.refused))

    def _is_listed(self, lesson: Lesson, rule: Rule) -> bool:
        return bool(self.records(rule, lesson.tree)) and not self.wrong(rule, lesson)


def _list_layouts(lessons: Sequence[Lesson]) -> list[list[Seed]]:
    """The example records, grouped by layout."""
    groups: list[list[Seed]] = []
    for seeds in map(list_seeds, lessons):
        if group := next((each for each in groups if _is_same_list(each, seeds[0])), None):
            group += seeds
        else:
            groups.append(seeds)
    return groups


def _is_same_list(seeds: list[Seed], other: Seed) -> bool:
    if seeds[0].lesson.tree.reshape != other.lesson.tree.reshape:
        return False
    return alike(seeds[0].start, other.start) >= 0.5 and displacement(seeds, other.start) < FAR
