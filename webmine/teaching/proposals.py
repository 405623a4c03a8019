"""Finding what a site offers with no examples, and making templates of the proposals that a user accepts."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from webmine.errors import InputError
from webmine.extraction import Template, learn
from webmine.extraction.discovery import Found, Proposal, propose
from webmine.extraction.learning import not_shown
from webmine.extraction.matching import abridged, differences
from webmine.extraction.names import check_field_names
from webmine.extraction.sampling import evenly
from webmine.extraction.shapes import url_shape
from webmine.extraction.template import Record, used_fields
from webmine.page import Page
from webmine.teaching.lessons import OTHERS, Outcome, concluded
from webmine.teaching.material import Material, html_files, is_url

_SAMPLES = 3
_LONGEST = 120  # A longer value is kept as a passage, by its first and last words.


@dataclass
class Survey:
    pages: dict[str, Page]
    proposals: list[Proposal]

    def proposal(self, name: str) -> Proposal:
        for proposal in self.proposals:
            if proposal.name == name:
                return proposal
        known = ", ".join(proposal.name for proposal in self.proposals)
        raise InputError(
            f"Nothing named '{name}' was found. " + (f"Choose from {known}." if known else "Use webmine learn.")
        )


def survey(material: Material, sources: list[str], limit: int = OTHERS) -> Survey:
    """Look at the given pages, files and folders, or with none at a sample of the site's archive."""
    named = [each for source in sources for each in _expanded(source, limit)]
    pages = {source: material.page(source) for source in named} if sources else material.others([], limit)
    if not pages:
        crawl = f"webmine crawl site -a site={material.site or 'SITE'} -a url=URL"
        raise InputError(f"There are no pages to look at. Name some URLs or HTML files, or first run: {crawl}")
    return Survey(pages, propose(pages.values()))


def accept_all(material: Material, found: Survey, choices: list[str], fields: str | None = None) -> Iterator[Outcome]:
    """Choices and fields as they are typed: `job=postings`, and `title,text_2=city`."""
    kept = {new: old for old, new in map(_renaming, re.findall("[^,，]+", fields or ""))}
    for proposal, name in [(found.proposal(old), new) for old, new in map(_renaming, choices)]:
        yield accept(material, found, proposal, name, kept)


def accept(
    material: Material,
    found: Survey,
    proposal: Proposal,
    name: str,
    fields: Mapping[str, str] | None = None,
    save: bool = True,
) -> Outcome:
    """Save a proposal as the template `name`. `fields` maps the names to keep to the proposal's own."""
    if material.existing(name):
        raise InputError(f"The template '{name}' exists. Choose another name, as in --save {proposal.name}=NAME.")
    fields = fields or {field: field for field in proposal.fields}
    if unknown := [field for field in fields.values() if field not in proposal.fields]:
        raise InputError(f"'{proposal.name}' has no field '{unknown[0]}'. Choose from {', '.join(proposal.fields)}.")
    base = Template(name, {new: proposal.fields[old] for new, old in fields.items()}, ())
    check_field_names(base.fields)
    samples = [
        (page, _as_sample(page, records, fields))
        for page, records in (*_detail_samples(proposal.details), *_list_samples(proposal.lists))
    ]
    samples = [(page, records) for page, records in samples if any(any(record.values()) for record in records)]
    sources = {page: source for source, page in found.pages.items()}
    labels = [material.label(sources[page]) for page, _ in samples]
    others = material.others(list(found.pages), OTHERS) if len(found.pages) < 10 else {}
    pages = {
        source if is_url(source) else material.source(material.label(source)): page
        for source, page in (others | found.pages).items()
    }
    template = learn(samples, pages.values(), base=base, sources=labels)
    return concluded(material, _confirmed(template, [page for page, _ in samples]), pages, save)


def _renaming(text: str) -> tuple[str, str]:
    old, _, new = map(str.strip, text.partition("="))
    return old, new or old


def _expanded(source: str, limit: int) -> list[str]:
    if is_url(source) or not Path(source).is_dir():
        return [source]
    return evenly(html_files(Path(source)), limit)


def _detail_samples(found: Found) -> Found:
    return [found[number] for number in _fullest([records[0] for _, records in found])]


def _list_samples(found: Found) -> Iterator[tuple[Page, list[Record]]]:
    """A page for each shape of URL and set of fields, since those may be different layouts."""
    pages: dict[object, tuple[Page, list[Record]]] = {}
    for page, records in sorted(found, key=lambda each: -len(each[1])):
        pages.setdefault((url_shape(page.url), *records[0]), (page, records))
    for page, records in list(pages.values())[:_SAMPLES]:
        yield page, [records[number] for number in _fullest(records)]


def _fullest(records: list[Record]) -> list[int]:
    """The numbers of a few records that between them show the most fields, and of one that lacks some."""
    shown = [{name for name, value in record.items() if value} for record in records]
    chosen: list[int] = []
    seen: set[str] = set()
    for turn in range(min(_SAMPLES, len(records))):
        left = (number for number in range(len(records)) if number not in chosen)
        fullness = -1 if turn == _SAMPLES - 1 else 1
        chosen.append(max(left, key=lambda number: (len(shown[number] - seen), fullness * len(shown[number]))))
        seen |= shown[chosen[-1]]
    return sorted(chosen)


def _as_sample(page: Page, records: list[Record], fields: Mapping[str, str]) -> list[Record]:
    """Under their new names, and without the values that the learner would not find."""
    records = [{new: _shortened(record[old]) for new, old in fields.items() if old in record} for record in records]
    missing = not_shown(page, records)
    return [{name: value for name, value in record.items() if value not in missing} for record in records]


def _shortened(text: str | None) -> str | None:
    if text is None or len(text) <= _LONGEST or text.startswith("http"):
        return text
    return abridged(text, 30)


def _confirmed(template: Template, pages: list[Page]) -> Template:
    """Without the guesses that the rules do not bear out: no user has vouched for these samples."""
    fields = {name: type for name, type in template.fields.items() if name in used_fields(template.rules, ())}
    samples = []
    for sample, page in zip(template.samples, pages, strict=False):
        wrong = {each.field for each in differences(list(sample.records), template.extract(page))}
        records = (
            {name: each[name] for name in each if name in fields and name not in wrong} for each in sample.records
        )
        if kept := tuple(record for record in records if any(record.values())):
            samples.append(sample.replace(records=kept))
    key = tuple(name for name in template.key if name in fields)
    return replace(template, fields=fields, samples=tuple(samples), key=key)
