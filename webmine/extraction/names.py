"""Names of templates and fields, which become the names of SQL views, their columns and files."""

import re
from collections.abc import Mapping
from itertools import count
from unicodedata import normalize

from webmine.errors import InputError
from webmine.extraction.reserved import RESERVED
from webmine.extraction.values import FieldType, columns

LONGEST = 63  # Bytes: PostgreSQL cuts a longer name without a word.
VIEW_COLUMNS = ("site", "url", "first_seen", "last_seen", "gone_at")
TABLES = ("pages", "records", "changes", "runs", "captures", "alembic_version")
_PREFIXES = ("webmine_", "analysis_", "sqlite_", "pg_")
_FILES = re.compile(r"site|con|prn|aux|nul|(?:com|lpt)\d")  # site.yaml, and the devices of Windows


def check_template_name(name: str) -> None:
    if fault := _template_fault(name):
        raise InputError(f"{name!r} cannot name a template: {fault}. Use '{template_name(name)}'.")


def check_field_names(fields: Mapping[str, FieldType]) -> None:
    earlier: dict[str, FieldType] = {}
    for name, type in fields.items():
        if fault := _field_fault(name, type, earlier):
            others = {other: kind for other, kind in fields.items() if other != name}
            raise InputError(f"{name!r} cannot name a field: {fault}. Use '{field_name(name, type, others)}'.")
        earlier[name] = type


def template_name(label: str, taken: frozenset[str] = frozenset()) -> str:
    """The valid name nearest to any label."""
    stem = _stem(label, LONGEST - 10) or "items"
    stem = f"my_{stem}" if f"{stem}_".startswith(_PREFIXES) or _template_fault(stem) else stem
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def field_name(label: str, type: FieldType, others: Mapping[str, FieldType]) -> str:
    """The name nearest to any label that is valid beside the other fields."""
    stem = _stem(label, LONGEST - len("_currency_999")) or "field"
    stem = "link" if stem == "url" else f"item_{stem}" if stem in RESERVED or stem in VIEW_COLUMNS else stem
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(name for name in names if not _field_fault(name, type, others))


def _stem(label: str, size: int) -> str:
    stem = "_".join(re.findall(r"[^\W_]+", re.sub("[^\0-\uffff]", " ", normalize("NFKC", label).lower())))
    stem = f"n{stem}" if stem[:1].isdigit() else stem
    return stem.encode()[:size].decode(errors="ignore").rstrip("_")


def _fault(name: str) -> str | None:
    # MySQL takes no character beyond U+FFFF in a name.
    if not re.fullmatch(r"[^\W\d]\w*", name) or max(name) > "\uffff" or name != normalize("NFKC", name):
        return "a name is letters (Chinese too), digits and '_', and does not start with a digit"
    if name != name.lower():
        return "databases disagree about capital letters"
    if len(name.encode()) > LONGEST:
        return f"it is longer than {LONGEST} bytes (21 Chinese characters)"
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
    owners = {column: other for other, kind in others.items() for column in columns(other, kind)}
    for column in columns(name, type):
        if column in owners:
            return f"the field '{owners[column]}' also gives a column '{column}'"
        if len(column.encode()) > LONGEST:
            return f"its column '{column}' is longer than {LONGEST} bytes"
    return None
