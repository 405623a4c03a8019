"""Learning or refining a template from a user's examples, and saving it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from webmine.errors import InputError, WebmineError
from webmine.extraction import Template, learn, save_template
from webmine.extraction.learning import not_shown
from webmine.extraction.names import check_field_names
from webmine.extraction.template import Record, used_fields
from webmine.page import Page
from webmine.teaching.checks import Check, check_template
from webmine.teaching.coverage import Coverage, cover
from webmine.teaching.examples import Example
from webmine.teaching.material import Material, is_url
from webmine.teaching.spelling import respelled

OTHERS = 100  # unlabelled pages to learn with and to measure coverage on


@dataclass
class Outcome:
    template: Template
    path: Path
    coverage: Coverage
    failures: list[Check]
    """The samples, new or earlier, that the template does not reproduce."""


def teach(material: Material, name: str, examples: list[Example], save: bool = True) -> Outcome:
    base = material.existing(name)
    check_field_names({field: "text" for example in examples for record in example.records for field in record})
    given = _by_page(material, examples)
    earlier = {} if base is None else dict(_earlier(material, base, given))
    # The learner knows earlier samples by their URLs, so those in files are given to it again.
    lessons = {label: records for label, records in earlier.items() if not is_url(label)} | given
    labelled = {source: material.page(source) for source in map(material.source, given | earlier)}
    pages = labelled | {
        source: page for source, page in material.others(list(labelled), OTHERS).items() if source not in labelled
    }
    samples = [(labelled[material.source(label)], records) for label, records in lessons.items()]
    template = learn(samples, pages.values(), name=name, base=base, sources=list(lessons))
    return concluded(material, template, pages, save)


def concluded(material: Material, template: Template, pages: dict[str, Page], save: bool = True) -> Outcome:
    """Save a template that was just learned, and try it on its samples and on the pages."""
    check_field_names(template.fields)
    for name in template.fields:
        if name not in used_fields(template.rules, ()):
            raise InputError(
                f"No rule was found for '{name}'. Add a --page that shows it, with its value, or leave it out."
            )
    path = material.path(template.name)
    if save:
        save_template(template, path)
    labelled = {material.source(sample.page) for sample in template.samples if sample.page}
    failures = [check for check in check_template(material, template) if check.status == "failed"]
    return Outcome(template, path, cover(template, pages, labelled), failures)


def _by_page(material: Material, examples: list[Example]) -> dict[str, list[Record]]:
    given: dict[str, list[Record]] = {}
    for source, records, from_sheet in examples:
        page = material.page(source)
        given.setdefault(material.label(source), []).extend(respelled(records, page) if from_sheet else records)
    return given


def _earlier(material: Material, base: Template, given: dict[str, list[Record]]) -> Iterator[tuple[str, list[Record]]]:
    """The template's samples that still hold. The check afterwards reports those whose pages are gone."""
    for sample in base.samples:
        if sample.page and sample.page not in given:
            try:
                page = material.page(material.source(sample.page))
            except WebmineError:
                continue
            if not not_shown(page, sample.records):
                yield sample.page, list(sample.records)
