"""From samples to a template."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from webmine.errors import InputError
from webmine.extraction.learning.declarations import fields_of, samples_of, with_key, without_unused
from webmine.extraction.learning.embedded import needs_embedded
from webmine.extraction.learning.locating.lessons import Lesson, PageTree
from webmine.extraction.learning.making import RuleMaker
from webmine.extraction.learning.refining import Refiner
from webmine.extraction.matching import fold
from webmine.extraction.sampling import spread
from webmine.extraction.template import Record, Template, filled
from webmine.formats.views import View, view
from webmine.page import Page

Given = Mapping[str, str | Sequence[str] | None]
"""A record as a user gives it. None or an empty text says that the field is absent."""
_USAGE = 'A sample is a page and its records, as in learn([(page, [{"title": "..."}])]).'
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
    lessons = [_lesson(sample, next(labels, None)) for sample in samples]
    base = base or Template("records", {}, ())
    if not base.rules and not any(lesson.records for lesson in lessons):
        raise InputError("There is nothing to learn from. Give a page and at least one value on it, as title=...")
    if embedded := any(rule.embedded for rule in base.rules) or any(map(needs_embedded, lessons)):
        lessons = [replace(each, tree=PageTree(view(each.tree.page, embedded))) for each in lessons]
    pages = [page for page in map(_checked, others) if not any(_is_same(page, each.tree.page) for each in lessons)]
    earlier = _earlier(base, lessons, pages, embedded)
    trees = _unlabelled(pages, earlier, embedded)
    template = replace(base, name=name or base.name, fields=fields_of(base, lessons), samples=samples_of(base, lessons))
    return with_key(_with_rules(template, earlier, lessons, trees), [each.tree for each in lessons] + trees[:10])


def _lesson(sample: tuple[Page, Sequence[Given] | Given], source: str | None) -> Lesson:
    if not isinstance(sample, tuple | list) or len(sample) != 2:
        raise InputError(_USAGE)
    page, given = sample
    records = [_as_record(record) for record in (given if isinstance(given, Sequence) else [given])]
    return Lesson(PageTree(view(_checked(page))), source or page.url, [record for record in records if filled(record)])


def _as_record(given: object) -> Record:
    if not isinstance(given, Mapping) or not all(isinstance(name, str) for name in given):
        raise InputError(_USAGE)
    return {name: _as_text(value) for name, value in given.items()}


def _as_text(value: object) -> str | None:
    text = "\n".join(map(str, value)) if isinstance(value, list | tuple) else "" if value is None else str(value)
    return text.strip() if fold(text) else None


def _checked(page: Page) -> Page:
    if not isinstance(page, Page):
        raise InputError(f"A page is what webmine.read() gives, not {type(page).__name__}. Read it first.")
    return page


def _is_same(page: Page, sample: Page) -> bool:
    if page is sample or (isinstance(sample, View) and page is sample.original):
        return True
    return page.url is not None and page.url == sample.url and page.xhtml == sample.xhtml


def _unlabelled(pages: list[Page], earlier: list[Lesson], embedded: bool) -> list[PageTree]:
    labelled = {lesson.source for lesson in earlier}
    pages = [page for page in pages if page.url not in labelled]
    return [PageTree(view(page, embedded)) for page in (pages if len(pages) <= _OTHERS else spread(pages, _OTHERS))]


def _with_rules(template: Template, earlier: list[Lesson], lessons: list[Lesson], others: list[PageTree]) -> Template:
    refused = [lesson.tree for lesson in (*earlier, *lessons) if not lesson.records]
    embedded = any(isinstance(page := each.tree.page, View) and page.embedded for each in lessons)
    refiner = Refiner(RuleMaker(template, others, refused, embedded), earlier)
    rules = tuple(rule for rule in refiner.rules([lesson for lesson in lessons if lesson.records]) if rule.select)
    if not rules:
        raise InputError("No rule was found that gives these values. Give each as the page shows it, in one piece.")
    return without_unused(replace(template, rules=rules))


def _earlier(base: Template, lessons: Sequence[Lesson], pages: Sequence[Page], embedded: bool) -> list[Lesson]:
    """The base's samples whose pages are at hand and still show their values."""
    at_hand = {page.url: page for page in pages if page.url}
    again = {lesson.source for lesson in lessons}
    found = [
        Lesson(PageTree(view(at_hand[sample.page], embedded)), sample.page, list(sample.records))
        for sample in base.samples
        if sample.page in at_hand and sample.page not in again
    ]
    return [lesson for lesson in found if lesson.holds()]
