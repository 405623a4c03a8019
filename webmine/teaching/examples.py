"""Examples as a user gives them: a page, and the values wanted from it."""

from collections.abc import Iterable
from typing import NamedTuple

from webmine.errors import InputError

Record = dict[str, str | None]


class Example(NamedTuple):
    page: str
    """A URL, or the path of a file."""
    records: list[Record]
    """None says that a field is absent. No records at all says that the page is of another kind."""
    from_sheet: bool = False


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
