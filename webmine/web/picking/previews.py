"""A draft, taught as `learn` teaches it."""

from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from webmine.errors import InputError
from webmine.extraction import Template, to_yaml
from webmine.extraction.names import check_field_names, check_template_name
from webmine.extraction.template import filled
from webmine.teaching.coverage import Coverage, cover
from webmine.teaching.lessons import Outcome, teach
from webmine.teaching.reports import check_data
from webmine.web.picking import doubts, offers
from webmine.web.picking.cache import DraftMaterial, SiteCache, within
from webmine.web.picking.draft import Draft, Field, Pick
from webmine.web.picking.grouping import by_page, examples_of
from webmine.web.picking.marks import locate
from webmine.web.picking.sketch import sketched

T = TypeVar("T")
Preview = dict[str, object]
_LINES, _FIRST_LINES, _FIRST_ELEMENTS = 100, 12, 2000
_MARKED = 300  # records on the page on show


def learned(cache: SiteCache, draft: Draft) -> tuple[Template, Preview]:
    """Exactly what saving would give."""
    outcome = _taught(cache, draft, "draft", save=False)
    extras: Preview = {"failures": list(map(check_data, outcome.failures)), "yaml": to_yaml(outcome.template)}
    return outcome.template, _preview(cache, draft, outcome.template, outcome.coverage, _LINES) | extras


def provisional(cache: SiteCache, draft: Draft) -> Preview:
    """At once, on a few pages: what was last learned of this draft, with a sketch of each pick made since."""
    template, known = _last_learned(cache, draft)
    for url, picks in by_page(draft).items():
        page, new = cache.archived(url), [pick for pick in picks if _place(pick) not in known]
        template = sketched(template, page, cache.numbering(page), picks, new)
    kinds = {field.name: field.type or template.fields.get(field.name, "text") for field in draft.fields}
    template, page = replace(template, fields=kinds), cache.archived(draft.page)
    near = (each for each in cache.neighbours(page.url or "") if each.url not in (page.url, *draft.refused))
    pages = {each.url or "": each for each in (page, *within(_FIRST_ELEMENTS, near))}
    coverage = replace(cover(template, pages, set()), advice=None)
    return _preview(cache, draft, template, coverage, _FIRST_LINES) | {"failures": [], "yaml": None}


def _last_learned(cache: SiteCache, draft: Draft) -> tuple[Template, set[object]]:
    """The template of the fullest earlier draft that this one has only added to, and the places of its picks."""
    names = {_place(pick): pick.field for pick in draft.picks}
    earlier = [
        (old, template)
        for old, template in list(cache.learned)
        if old.start == draft.start and all(_place(pick) in names for pick in old.picks)
    ]
    if not earlier:
        return _base(cache, draft, "draft"), set()
    old, template = max(reversed(earlier), key=lambda each: len(each[0].picks))
    kept = {field.was: field.name for field in draft.fields if field.was}
    renamed = {field.name: kept[field.was] for field in old.fields if field.was in kept}
    renamed |= {pick.field: names[_place(pick)] for pick in old.picks}
    return _with_fields(template, [Field(new, was) for was, new in renamed.items()]), set(map(_place, old.picks))


def _place(pick: Pick) -> object:
    return pick.page, pick.node, pick.text, pick.text is None and pick.field


def _preview(cache: SiteCache, draft: Draft, template: Template, coverage: Coverage, most: int) -> Preview:
    lines, page = doubts.lines_of(template, coverage, cache.page), cache.archived(draft.page)
    return {
        "fields": {
            each.name: {"type": each.type, "filled": each.filled, "of": each.records} for each in coverage.fields
        },
        "found": (found := locate(template, page, cache.numbering(page)))[:_MARKED],
        "listed": sum(bool(each.nodes) for each in found),
        "lines": lines[:most],
        "doubtful": sum(bool(line.doubts) for line in lines),
        "records": sum(not line.note for line in lines),
        "matched": coverage.matched,
        "pages": coverage.pages,
    }


def save(cache: SiteCache, draft: Draft, name: str) -> Path:
    check_template_name(name)
    is_editing = draft.start is not None and draft.start.page is None and draft.start.name == name
    if not is_editing and cache.existing(name):
        raise InputError(f"The site already has a template '{name}'. Choose another name.")
    return _taught(cache, draft, name, save=True).path


def starting_point(cache: SiteCache, draft: Draft) -> Template | None:
    if not (start := draft.start):
        return None
    return offers.template_of(cache, start.page, start.name) if start.page else cache.template(start.name)


def _taught(cache: SiteCache, draft: Draft, name: str, save: bool) -> Outcome:
    base = _base(cache, draft, name)
    return teach(DraftMaterial(cache, base), name, list(examples_of(cache, draft, base)), save)


def _base(cache: SiteCache, draft: Draft, name: str) -> Template:
    check_field_names({field.name: field.type or "text" for field in draft.fields})
    return _with_fields(starting_point(cache, draft) or Template(name, {}, ()), draft.fields)


def _with_fields(template: Template, fields: list[Field]) -> Template:
    """With the fields that the user has kept, under their present names and types."""
    names = {field.was: field.name for field in fields if field.was and field.was in template.fields}

    def renamed(values: dict[str, T]) -> dict[str, T]:
        return {names[old]: value for old, value in values.items() if old in names}

    rules = (rule.replace(select=renamed(rule.select)) for rule in template.rules)
    samples = ((each, tuple(filter(filled, map(renamed, each.records)))) for each in template.samples)
    return replace(
        template,
        fields=renamed(template.fields) | {field.name: field.type for field in fields if field.type},
        rules=tuple(rule for rule in rules if rule.select),
        key=tuple(names[old] for old in template.key if old in names),
        samples=tuple(each.replace(records=kept) for each, kept in samples if kept or not each.records),
    )
