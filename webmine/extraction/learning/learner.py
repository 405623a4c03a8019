"""From samples to a template."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from webmine.errors import InputError
from webmine.extraction.learning.embedded import need_embedded
from webmine.extraction.learning.lists.identity import key_of
from webmine.extraction.learning.locating.lessons import Given, Lesson, PageTree, as_record, spread
from webmine.extraction.learning.refining import Reviser
from webmine.extraction.template import Record, Sample, Template, filled
from webmine.extraction.values import FieldType, infer_type
from webmine.formats.views import view
from webmine.page import Page

_OTHERS = 100  # unlabelled pages that are looked at


def learn(
    samples: Iterable[tuple[Page, Sequence[Given]]],
    others: Iterable[Page] = (),
    *,
    name: str | None = None,
    base: Template | None = None,
    sources: Sequence[str | None] = (),
) -> Template:
    """Learn a template from pages and the records on them, or refine `base` with them.

    Two or more records on a page mean a list, and none means a page of another kind. `others` are unlabelled pages of
    the site, of any kind; to refine, include those of the earlier samples. `sources` names the sample pages in the
    template, where their URLs will not do.
    """
    labels = iter(sources)
    lessons = [_lesson(page, records, next(labels, None) or page.url) for page, records in samples]
    base = base or Template("records", {}, ())
    if not base.rules and not any(lesson.records for lesson in lessons):
        raise InputError("There is nothing to learn from. Give a page and at least one value on it, as title=...")
    if embedded := any(rule.embedded for rule in base.rules) or need_embedded(lessons):
        lessons = [replace(each, tree=PageTree(view(each.tree.page, embedded))) for each in lessons]
    trees = [
        PageTree(view(page, embedded)) for page in others if not any(_is_same(page, each.tree.page) for each in lessons)
    ]
    earlier = _earlier(base, lessons, trees)
    trees = [tree for tree in trees if all(tree is not lesson.tree for lesson in earlier)]
    template = replace(base, name=name or base.name, fields=_fields(base, lessons), samples=_samples(base, lessons))
    trees = trees if len(trees) <= _OTHERS else spread(trees, _OTHERS)
    template = Reviser(template, earlier, lessons, trees).revised()
    return _keyed(template, [each.tree for each in lessons] + trees[:10])


def _lesson(page: Page, records: Sequence[Given] | Given, source: str | None) -> Lesson:
    given = [as_record(record) for record in (records if isinstance(records, Sequence) else [records])]
    return Lesson(PageTree(view(page)), source, [record for record in given if filled(record)])


def _is_same(page: Page, other: Page) -> bool:
    return page is other or (page.url is not None and page.url == other.url and page.xhtml == other.xhtml)


def _earlier(base: Template, lessons: Sequence[Lesson], trees: Sequence[PageTree]) -> list[Lesson]:
    """The base's samples whose pages are at hand and still show their values."""
    at_hand = {tree.page.url: tree for tree in trees if tree.page.url}
    again = {lesson.source for lesson in lessons}
    found = [
        Lesson(at_hand[sample.page], sample.page, list(sample.records))
        for sample in base.samples
        if sample.page in at_hand and sample.page not in again
    ]
    return [lesson for lesson in found if lesson.holds()]


def _fields(base: Template, lessons: Sequence[Lesson]) -> dict[str, FieldType]:
    fields = dict(base.fields)
    for name in dict.fromkeys(name for lesson in lessons for record in lesson.records for name in record):
        if name not in fields:
            wanted = [each for lesson in lessons for values in lesson.values if (each := values.get(name))]
            fields[name] = _type(name, [each.text for each in wanted if not each.passage])
    return fields


def _type(name: str, texts: list[str]) -> FieldType:
    """`genre=Crime` asks for one value, whereas `genres=Crime` asks for all there are."""
    kind = infer_type(name, texts)
    single = re.search("[a-rt-z]$", name) and not any("\n" in text for text in texts)
    return "text" if kind == "list" and single else kind


def _samples(base: Template, lessons: Sequence[Lesson]) -> tuple[Sample, ...]:
    samples = list(base.samples)
    for lesson in lessons:
        index = next(
            (n for n, each in enumerate(samples) if lesson.source and each.page == lesson.source), len(samples)
        )
        records = lesson.records
        if index < len(samples):
            records = _merged(samples[index].records, records)
        samples[index : index + 1] = [Sample.model_construct(page=lesson.source, records=tuple(records))]
    return tuple(samples)


def _merged(old: Sequence[Record], new: list[Record]) -> list[Record]:
    """More values for a page's one record add to it. Anything else replaces what was given for the page."""
    return [old[0] | new[0]] if len(old) == len(new) == 1 else new


def _keyed(template: Template, trees: Sequence[PageTree]) -> Template:
    if template.key or not any(rule.each for rule in template.rules):
        return template
    pages = [[each for each in template.observe(tree.page) if each.listed] for tree in trees]
    # Without a page's URL no link can be resolved, which is no sign that there are none.
    linkless = [
        page
        for page, tree in zip(pages, trees, strict=True)
        if tree.page.base_url and any(not each.url for each in page)
    ]
    if not linkless and all(rule.link for rule in template.rules if rule.each):
        return template
    return replace(template, key=key_of(template.fields, [[each.values for each in page] for page in pages]))
