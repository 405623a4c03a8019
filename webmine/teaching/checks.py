"""Replaying the samples that templates were learned from."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from webmine.errors import InputError, WebmineError
from webmine.extraction import Sample, Template
from webmine.extraction.learning import not_shown
from webmine.extraction.matching import Difference, agrees, differences
from webmine.extraction.template import Record
from webmine.page import Page
from webmine.sites import folders
from webmine.teaching.material import Material
from webmine.workspace import Workspace


@dataclass
class Check:
    """`outdated` is no failure: the page has other content now, and the template still reads it."""

    site: str
    template: str | None
    page: str | None
    status: Literal["passed", "outdated", "untested", "failed"]
    problem: str = ""
    differences: list[Difference] = field(default_factory=list)


def check_all(workspace: Workspace, site: str | None = None, names: list[str] | None = None) -> list[Check]:
    """The checks of one site or of all. A name that matches nothing is a mistake, not a pass."""
    sites = folders(workspace) if site is None else [site]
    checks = [check for each in sites for check in check_site(Material(workspace, each), names)]
    seen = {check.template for check in checks}
    if None not in seen and (missing := [name for name in names or () if name not in seen]):
        raise InputError(f"There is no template '{missing[0]}' under {workspace.rules / (site or '')}. Check its name.")
    if site and not checks:
        raise InputError(f"The site '{site}' has no templates in {workspace.site_folder(site)}. Check its name.")
    return checks


def check_site(material: Material, names: list[str] | None = None) -> Iterator[Check]:
    """A check for each sample of the site's templates, or of those named."""
    try:
        templates = material.templates()
    except WebmineError as error:
        yield Check(material.site, None, None, "failed", str(error))
        return
    for template in templates.values():
        if not names or template.name in names:
            yield from check_template(material, template)


def check_template(material: Material, template: Template) -> Iterator[Check]:
    samples = [sample for sample in template.samples if sample.page]
    if not samples:
        yield Check(material.site, template.name, None, "untested", "it has no samples; add one with webmine learn")
    for sample in samples:
        check = Check(material.site, template.name, sample.page, "failed")
        try:
            _replay(check, template, sample, material.page(material.source(sample.page or "")))
        except WebmineError as error:
            check.problem = str(error)
        yield check


def _replay(check: Check, template: Template, sample: Sample, page: Page) -> None:
    found = template.extract(page)
    check.differences = differences(sample.records, found)
    if bool(found) != bool(sample.records):
        check.problem = "the page should give no record, but does" if found else "the page gives no record"
    elif not check.differences:
        check.status = "passed"
    elif (gone := not_shown(page, sample.records)) and all(
        _is_outdated(each, gone, found) for each in check.differences
    ):
        check.status, check.problem = "outdated", "the page no longer shows the sample's values"


def _is_outdated(difference: Difference, gone: set[str], found: list[Record]) -> bool:
    """In a list, another record may well show the same city."""
    name, expected, _ = difference
    if not expected:
        return True
    return any(row.get(name) for row in found) and (
        expected in gone or any(agrees(expected, row.get(name)) for row in found)
    )
