"""Names of templates and fields, which become the names of SQL views, their columns and files."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, count
from unicodedata import normalize

from webmine.errors import InputError
from webmine.extraction.reserved import RESERVED
from webmine.extraction.values import FieldType, columns

_LONGEST = 63  # Bytes: PostgreSQL cuts a longer name without a word.
_LAST_CHARACTER = "\uffff"  # that MySQL takes in a name
VIEW_COLUMNS = ("site", "url", "first_seen", "last_seen", "gone_at")
TABLES = ("pages", "records", "changes", "runs", "captures", "alembic_version")
_PREFIXES = ("webmine_", "analysis_", "sqlite_", "pg_")
_FILES = re.compile(r"site|con|prn|aux|nul|(?:com|lpt)\d")  # site.yaml, and the devices of Windows


def check_template_name(name: str) -> None:
    if fault := _template_fault(name):
        raise InputError(f"{name!r} cannot name a template: {fault}. Use '{template_name(name)}'.")


def check_field_names(fields: Mapping[str, FieldType]) -> None:
    for _, mistake in field_mistakes(fields):
        raise InputError(mistake)


def field_mistakes(fields: Mapping[str, FieldType]) -> Iterator[tuple[str, str]]:
    """Each name that is not valid beside the valid ones before it, with the reason and a name that is."""
    earlier: dict[str, FieldType] = {}
    for name, type in fields.items():
        if fault := _field_fault(name, type, earlier):
            others = {other: kind for other, kind in fields.items() if other != name}
            yield name, f"{name!r} cannot name a field: {fault}. Use '{field_name(name, type, others)}'."
        else:
            earlier[name] = type


def template_name(label: str, taken: frozenset[str] = frozenset()) -> str:
    """The valid name nearest to any label."""
    stem = _stem(label, _LONGEST - 10) or "items"
    stem = f"my_{stem}" if f"{stem}_".startswith(_PREFIXES) or _template_fault(stem) else stem
    return next(name for name in _numbered(stem) if name not in taken)


def field_name(label: str, type: FieldType, others: Mapping[str, FieldType]) -> str:
    """The name nearest to any label that is valid beside the other fields."""
    stem = _stem(label, _LONGEST - len("_currency_999")) or "field"
    stem = "link" if stem == "url" else f"item_{stem}" if stem in RESERVED or stem in VIEW_COLUMNS else stem
    return next(name for name in _numbered(stem) if not _field_fault(name, type, others))


def _numbered(stem: str) -> Iterator[str]:
    return chain([stem], (f"{stem}_{number}" for number in count(2)))


def _stem(label: str, size: int) -> str:
    label = "".join(each if each <= _LAST_CHARACTER else " " for each in normalize("NFKC", label).lower())
    stem = "_".join(re.findall(r"[^\W_]+", label))
    stem = f"n{stem}" if stem[:1].isdigit() else stem
    return stem.encode()[:size].decode(errors="ignore").rstrip("_")


def _fault(name: str) -> str | None:
    if not re.fullmatch(r"[^\W\d]\w*", name) or max(name) > _LAST_CHARACTER or name != normalize("NFKC", name):
        return "a name is letters (Chinese too), digits and '_', and does not start with a digit"
    if name != name.lower():
        return "databases disagree about capital letters"
    if len(name.encode()) > _LONGEST:
        return f"it is longer than {_LONGEST} bytes (21 Chinese characters)"
    return "SQL reserves this word" if name in RESERVED else None


def _template_fault(name: str) -> str | None:
    if name in TABLES or name.startswith(_PREFIXES):
        return "the database uses this name itself"
    return f"the file name {name}.yaml is reserved" if _FILES.fullmatch(name) else _fault(name)


def _field_fault(name: str, type: FieldType, others: Mapping[str, FieldType]) -> str | None:
    if name in VIEW_COLUMNS:
        return "every template already has a column of this name"
    if fault := _fault(name):
        return fault
    for column in columns(name, type):
        for other in (column, column.rpartition("_")[0]):
            if other in others and column in columns(other, others[other]):
                return f"the field '{other}' also gives a column '{column}'"
        if len(column.encode()) > _LONGEST:
            return f"its column '{column}' is longer than {_LONGEST} bytes"
    return None
