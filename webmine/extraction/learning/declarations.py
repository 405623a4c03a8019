"""What a template declares beside its rules: its fields, its samples and its key."""

import re
from collections.abc import Sequence
from dataclasses import replace

from webmine.extraction.learning.lists.identity import key_of
from webmine.extraction.learning.locating.lessons import Lesson, PageTree
from webmine.extraction.template import Record, Sample, Template, used_fields
from webmine.extraction.values.fields import FieldType
from webmine.extraction.values.inference import infer_type


def fields_of(base: Template, lessons: Sequence[Lesson]) -> dict[str, FieldType]:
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


def samples_of(base: Template, lessons: Sequence[Lesson]) -> tuple[Sample, ...]:
    samples = list(base.samples)
    for lesson in lessons:
        sample = Sample.model_construct(page=lesson.source, records=tuple(lesson.records))
        if lesson.source and lesson.source in (pages := [each.page for each in samples]):
            index = pages.index(lesson.source)
            samples[index] = sample.replace(records=_merged(samples[index].records, sample.records))
        else:
            samples.append(sample)
    return tuple(samples)


def _merged(old: tuple[Record, ...], new: tuple[Record, ...]) -> tuple[Record, ...]:
    """More values for a page's one record add to it. Anything else replaces what was given for the page."""
    return (old[0] | new[0],) if len(old) == len(new) == 1 else new


def without_unused(template: Template) -> Template:
    """A field that has no rule goes when the sample that named it is replaced."""
    used = used_fields(template.rules, template.samples)
    fields = {name: kind for name, kind in template.fields.items() if name in used}
    return replace(template, fields=fields, key=tuple(name for name in template.key if name in used))


def with_key(template: Template, trees: Sequence[PageTree]) -> Template:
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
