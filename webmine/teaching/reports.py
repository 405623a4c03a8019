"""Teaching's results as JSON data, and as text for a terminal."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from rich.cells import cell_len, set_cell_size

from webmine.console import counted, plain, print_table, say
from webmine.extraction.discovery import Proposal
from webmine.extraction.sampling import evenly
from webmine.extraction.saving import rules_text
from webmine.extraction.template import Record
from webmine.teaching.checks import Check
from webmine.teaching.coverage import Coverage, Row
from webmine.teaching.lessons import Outcome

_ROWS = 5
_WIDEST = 7  # More fields than this are printed one under another.


def outcome_data(outcome: Outcome) -> dict[str, object]:
    coverage = outcome.coverage
    return {
        "template": outcome.template.name,
        "path": str(outcome.path),
        "rule": rules_text(outcome.template),
        "pages": coverage.pages,
        "matched": coverage.matched,
        "records": len(coverage.rows),
        "fields": [field._asdict() for field in coverage.fields],
        "rows": [{"page": row.page, "values": row.values} for row in _sample_rows(outcome)],
        "next_page": coverage.advice and coverage.advice._asdict(),
        "failures": [check_data(check) for check in outcome.failures],
    }


def proposal_data(proposal: Proposal) -> dict[str, object]:
    return {
        "name": proposal.name,
        "fields": proposal.fields,
        "list_pages": len(proposal.lists),
        "list_urls": proposal.list_shapes,
        "detail_pages": len(proposal.details),
        "detail_urls": proposal.detail_shapes,
        "rows": _preview(proposal),
    }


def check_data(check: Check) -> dict[str, object]:
    return asdict(check) | {"differences": [each._asdict() for each in check.differences]}


def print_outcome(outcome: Outcome, saved: bool = True) -> None:
    say(f"Saved {outcome.path}:" if saved else f"Not saved. {outcome.path} would hold:", "")
    say(*(f"  {line}" for line in rules_text(outcome.template).splitlines()), "")
    _print_coverage(outcome.coverage)
    print_records([row.values for row in _sample_rows(outcome)])
    for check in outcome.failures:
        say()
        print_check(check)
    if outcome.coverage.pages <= len(outcome.template.samples):
        say("", "There was no other page to try the rule on. Crawl the site first for a sturdier rule.")
    if advice := outcome.coverage.advice:
        say("", f"The most useful page to label next is {advice.page}", f"  because {advice.reason}.")


def print_proposal(proposal: Proposal) -> None:
    say(f"{proposal.name}:")
    kinds = (("list", proposal.lists, proposal.list_shapes), ("detail", proposal.details, proposal.detail_shapes))
    for kind, found, shapes in (each for each in kinds if each[1]):
        records = counted(sum(len(records) for _, records in found), "record")
        where = f" at {', '.join(shapes[:3])}" if shapes else ""
        say(f"  {records} on {counted(len(found), f'{kind} page')}{where}")
    rows = _preview(proposal)
    cells = [[name, type, *(brief(row.get(name), 28) for row in rows)] for name, type in proposal.fields.items()]
    say()
    print_table(["field", "type", *(f"example {number}" for number, _ in enumerate(rows, 1))], cells)


def print_check(check: Check) -> None:
    subject = " ".join(filter(None, ("/".join(filter(None, (check.site, check.template))), check.page)))
    say(f"{check.status.upper() if check.status == 'failed' else check.status:8}  {subject}")
    for line in check.problem.splitlines():
        say(f"    {line}")
    for name, expected, found in check.differences if check.status == "failed" else ():
        say(f"    {name}: expected {_quoted(expected)}, found {_quoted(found)}")


def print_records(records: Sequence[Mapping[str, object]], longest: int = 40) -> None:
    """A record a row or, where they are few or wide, a field a row."""
    if len(records) > 1 and (len(records[0]) <= _WIDEST or len(records) > 3):
        print_table(list(records[0]), ([brief(value, longest) for value in record.values()] for record in records))
    elif records:
        header = ["field", *(f"record {number}" for number, _ in enumerate(records, 1))]
        print_table(header, ([name, *(brief(each[name], longest) for each in records)] for name in records[0]))


def _print_coverage(coverage: Coverage) -> None:
    records, pages = counted(len(coverage.rows), "record"), counted(coverage.pages, "page")
    say(f"{records} on {coverage.matched:,} of the {pages} tried:", "")
    rows = [
        [name, type, f"{filled}/{total}", f"{filled / (total or 1):.0%}", ", ".join(map(brief, untyped[:2]))]
        for name, type, filled, total, untyped in coverage.fields
    ]
    width = 5 if any(row[4] for row in rows) else 4
    print_table(["field", "type", "filled", "share", "kept as text only"][:width], (row[:width] for row in rows))
    say()


def _sample_rows(outcome: Outcome) -> list[Row]:
    """From pages that were not examples, and from detail pages, where there are such."""
    known = {sample.page for sample in outcome.template.samples}
    rows = [row for row in outcome.coverage.rows if row.page not in known] or outcome.coverage.rows
    count = _ROWS if len(outcome.template.fields) <= _WIDEST else 3
    return evenly([row for row in rows if not row.listed] or rows, count)


def _preview(proposal: Proposal) -> list[Record]:
    listed = [record for _, records in proposal.lists for record in records]
    own = evenly([records[0] for _, records in proposal.details], 2 if listed else 3)
    rows = own + evenly(listed[1:] if own else listed, 3 - len(own))
    unseen = [name for name in proposal.fields if not any(row.get(name) for row in rows[:2])]
    # The last example shows as many as it can of the fields that the first two lack.
    rivals = [*rows[2:], *(records[0] for _, records in proposal.details if not listed), *listed]
    return [*rows[:2], max(rivals, key=lambda row: sum(bool(row.get(name)) for name in unseen))] if rows[2:] else rows


def brief(value: object, longest: int = 24) -> str:
    text = plain(value).replace("\n", " / ")
    return text if cell_len(text) <= longest else f"{set_cell_size(text, longest - 1).rstrip()}…"


def _quoted(text: str | None) -> str:
    return "nothing" if text is None else repr(brief(text, 80))
