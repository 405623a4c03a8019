"""Examples as a user gives them: a page, and the values wanted from it."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from webmine.errors import InputError
from webmine.extraction.template import Record


class Example(NamedTuple):
    page: str
    """A URL, or the path of a file."""
    records: list[Record]
    """None says that a field is absent. No records at all says that the page is of another kind."""
    from_sheet: bool = False


def gather(pages: list[list[str]], loose: list[str], sheet: Path | None, refused: list[str]) -> list[Example]:
    """The examples of a command line. Each of `pages` is a page and its values; `loose` values follow no page."""
    from webmine.teaching.sheets import read_examples

    if loose and len(pages) != 1:
        raise InputError(f"It is unclear which page {loose[0]!r} is on. Put each page's values right after its --page.")
    examples = [Example(page, records_from([*values, *loose])) for page, *values in pages]
    bare = [example.page for example in examples if not example.records]
    if len(bare) > bool(sheet):
        raise InputError(
            f"No values follow --page {bare[-1]}. Add some, as title=..., or use --not if it holds no record."
        )
    rows = read_examples(sheet, next(iter(bare), None)) if sheet else []
    return [*(example for example in examples if example.records), *rows, *(Example(page, []) for page in refused)]


def records_from(pairs: Iterable[str]) -> list[Record]:
    """`title=A city=合肥 title=B city=`: a repeated field starts the next record. An empty value is absent."""
    records: list[Record] = []
    for pair in pairs:
        name, equals, value = (pair if "=" in pair.partition("＝")[0] else pair.replace("＝", "=", 1)).partition("=")
        if not equals or not (name := name.strip()):
            raise InputError(f'{pair!r} is not field=value. Quote a value that has spaces: title="Data Engineer".')
        if not records or name in records[-1]:
            records.append({})
        records[-1][name] = value.strip() or None
    return records


__all__ = ["Example", "Record", "gather", "records_from"]
