"""One analysis from start to end: read, mine, store, report."""

from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from webmine import sites
from webmine.analysis import report
from webmine.analysis.associations import find_rules
from webmine.analysis.collection import Collection, collect
from webmine.analysis.findings import Findings
from webmine.analysis.request import Request
from webmine.analysis.storing import rows_of
from webmine.analysis.subjects import labels
from webmine.analysis.subjects.categories import labels_from
from webmine.analysis.subjects.classes import Verdict, classify, rare_labels
from webmine.analysis.subjects.clusters import find_clusters
from webmine.analysis.tables import Facet, Table, repeats, tabulate
from webmine.analysis.trends.series import find_trends
from webmine.errors import InputError
from webmine.files import replacing
from webmine.store import analyses, templates
from webmine.store.database import Database
from webmine.store.sites import chosen
from webmine.workspace import Workspace

Progress = Callable[[str], None]


def run(workspace: Workspace, request: Request, progress: Progress) -> Findings:
    entries = labels.read_labels(request.labels) if request.labels else []  # first, so that a mistake costs no wait
    with Database(workspace.database) as database:
        lexicons = {name: sites.lexicon_of(workspace, name) for name in chosen(database, request.site)}
        tables, as_of = _read_records(database, list(lexicons), request, progress)
        only = set(tables[0].page_ids) if request.template else None
        collection = collect(database, lexicons, request, only, progress)
        findings = _begin(request, collection, tables, as_of)
        given = _given_labels(findings, collection, request.labels, entries)
        progress("Finding clusters")
        findings.clusters, numbers = find_clusters(collection.pages, collection.vectors, request.clusters)
        progress("Learning classes")
        findings.classes, verdicts = classify(collection.vectors, given)
        progress("Finding associations and trends")
        _mine_tables(findings, collection, tables, verdicts, _today(as_of, request.until))
        progress("Writing the tables and the report")
        path = workspace.data / "reports" / f"{findings.name}.html"
        findings.sentences, findings.report = report.sentences(findings), str(path)
        rows = rows_of(findings, collection, numbers, verdicts)
        database.write(lambda connection: analyses.replace(connection, findings.name, findings.site, rows))
    with replacing(path) as file:
        file.write(report.render(findings, request).encode())
    return findings


def _given_labels(
    findings: Findings, collection: Collection, file: Path | None, entries: list[labels.Entry]
) -> dict[int, str]:
    """By row: the user's if there is a file of them, else the site's own categories."""
    if not file:
        return labels_from([page.categories for page in collection.pages])
    given, findings.unmatched_labels = labels.match(file, entries, collection.rows_of)
    findings.rare_labels = rare_labels(given)
    return given


def _read_records(
    database: Database, names: list[str], request: Request, progress: Progress
) -> tuple[list[Table], date | None]:
    with database.reading() as connection:
        templates.check_name(connection, request.template, request.site)
        known = analyses.template_fields(connection, names)
        wanted = {name: fields for name, fields in known.items() if request.template in (None, name)}
        fields = sorted({field for each in wanted.values() for field in each})
        if request.by and request.by not in fields:
            raise InputError(f"No record has a field {request.by!r}. They have: {', '.join(fields) or 'none'}.")
        tables = []
        for name in wanted:
            progress(f"Reading records: {name}")
            tables.append(tabulate(name, wanted[name], analyses.records_of(connection, names, name), request))
        return tables, analyses.last_crawled(connection, names)


def _begin(request: Request, collection: Collection, tables: list[Table], as_of: date | None) -> Findings:
    site = collection.sites[0] if len(collection.sites) == 1 else None
    chinese = [page.is_chinese for page in collection.pages] or [each for table in tables for each in table.chinese]
    language = request.language or ("zh" if 2 * sum(chinese) > len(chinese) else "en")
    records = sum(len(table.days) for table in tables)
    return Findings(request.name(site), site, language, as_of, len(collection.pages), len(collection.copies), records)


def _page_table(collection: Collection, named: dict[int, str | None]) -> Table:
    pages = collection.pages
    facets: dict[str, Facet] = {
        "label": [(label,) if (label := named.get(row)) else () for row in range(len(pages))],
        "site": [(page.site,) for page in pages],
    }
    return Table(
        None,
        [page.id for page in pages],
        [page.is_chinese for page in pages],
        collection.dated_by,
        [page.day for page in pages],
        {name: facet for name, facet in facets.items() if repeats(facet)},
    )


def _mine_tables(
    findings: Findings, collection: Collection, tables: list[Table], verdicts: dict[int, Verdict], today: date
) -> None:
    for table in (each for each in tables if each.days):
        findings.rules += find_rules(table, collection.keywords_of(table.page_ids))
        findings.trends.append(find_trends(table, today))
    if collection.pages:
        # A predicted label follows from the words, so it is no evidence for a rule. Trends need it, since sites
        # tend to list only their newest pages.
        given = _page_table(collection, {row: each.label for row, each in verdicts.items() if each.source == "given"})
        labelled = _page_table(collection, {row: each.label for row, each in verdicts.items()})
        findings.rules += find_rules(given, collection.keywords_of(given.page_ids))
        findings.trends.append(find_trends(labelled, today, collection.vectors))


def _today(as_of: date | None, until: date | None) -> date:
    """The first day that is not over: that of the last crawl, or the one after the last that the user asked for."""
    return until + timedelta(days=1) if until and as_of and until < as_of else as_of or date.min
