"""Trying a template on pages, without storing anything."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from webmine.errors import WebmineError
from webmine.extraction import Observation, Template
from webmine.extraction.values import Context, typed
from webmine.extraction.values.fields import Value
from webmine.page import Page
from webmine.teaching.material import Material


@dataclass
class Trial:
    page: str
    records: list[dict[str, Value]] = field(default_factory=list)
    note: str = ""
    """Why there are no records."""
    error: str = ""
    """Why the page could not be read."""


def try_template(material: Material, name: str, sources: list[str], with_types: bool = False) -> list[Trial]:
    """Each record has its fields, and the `url` that identifies it."""
    template = material.template(name)
    return [_trial(material, template, source, with_types) for source in sources]


def _trial(material: Material, template: Template, source: str, with_types: bool) -> Trial:
    try:
        page = material.library.page(source)
    except WebmineError as error:
        return Trial(source, error=str(error))
    context = Context(datetime.now(UTC), material.timezone, page.base_url or "") if with_types else None
    records = [_record(template, each, context) for each in template.observe(page)]
    return Trial(source, records, "" if records else _why_none(template, page))


def _record(template: Template, observation: Observation, context: Context | None) -> dict[str, Value]:
    record: dict[str, Value] = {}
    for name, text in observation.values.items():
        record |= typed(name, template.fields[name], text, context) if context else {name: text}
    return record | {"url": observation.url}


def _why_none(template: Template, page: Page) -> str:
    if template.rules_for(page):
        return "A rule applies to it but finds no values. Teach it this page with webmine learn."
    return "No rule takes it for one of its pages. If it is one, teach it with webmine learn."
