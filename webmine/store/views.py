"""One view for each template name, with a typed column for each field."""

from collections.abc import Container
from typing import TYPE_CHECKING

from sqlalchemy import Connection, bindparam, inspect, select

from webmine.errors import InputError
from webmine.store.schema import templates

if TYPE_CHECKING:
    from webmine.extraction.values import FieldType

_CLOSING_COLUMNS = ("first_seen", "last_seen", "gone_at", "duplicate_of")
_FIELDS = select(templates.c.name, templates.c.fields).where(templates.c.site == bindparam("site")).order_by("name")
_NUMBERS = {"integer", "decimal"}
_CASTS = {
    "sqlite": {"integer": "INTEGER", "decimal": "NUMERIC", "date": "TEXT", "text": "TEXT"},
    "postgresql": {"integer": "BIGINT", "decimal": "NUMERIC", "date": "DATE", "text": "TEXT"},
    "mysql": {"integer": "SIGNED", "decimal": "DOUBLE", "date": "DATE", "text": "CHAR"},
}
_VALUES = {
    "sqlite": """json_extract(typed, '$."{0}"')""",
    "postgresql": "typed ->> '{0}'",
    "mysql": """IF(JSON_TYPE(JSON_EXTRACT(typed, '$."{0}"')) = 'NULL', NULL, """
    """JSON_UNQUOTE(JSON_EXTRACT(typed, '$."{0}"')))""",
}


def templates_of(connection: Connection, site: str) -> dict[str, dict[str, "FieldType"]]:
    return {name: dict(fields) for name, fields in connection.execute(_FIELDS, {"site": site})}


def rebuild(connection: Connection, name: str) -> None:
    quote, dialect = connection.dialect.identifier_preparer.quote, connection.dialect.name
    columns = columns_of(connection, name)
    # MySQL commits at each such statement, so there the view is replaced in one.
    if not columns or dialect != "mysql":
        connection.exec_driver_sql(f"DROP VIEW IF EXISTS {quote(name)}")
    if not columns:
        return
    # Names hold only letters, digits and underscores: `extraction.names` sees to that.
    typed = [
        f"CAST({_VALUES[dialect].format(column)} AS {_CASTS[dialect][kind]}) AS {quote(column)}"
        for column, kind in columns.items()
    ]
    connection.exec_driver_sql(
        f"CREATE {'OR REPLACE ' if dialect == 'mysql' else ''}VIEW {quote(name)} AS "
        f"SELECT site, url, {', '.join(typed + closing_columns(columns))} FROM records WHERE template = '{name}'"
    )


def columns_of(connection: Connection, name: str, site: str | None = None) -> dict[str, str]:
    """The typed columns of one site, or of all that use the name. Where they disagree on a type, text holds both."""
    from webmine.extraction.values import columns

    merged: dict[str, str] = {}
    query = select(templates.c.fields).where(templates.c.name == name, *([templates.c.site == site] if site else []))
    for fields in connection.scalars(query.order_by(templates.c.site)):
        for column, kind in (each for field in fields for each in columns(*field).items()):
            known = merged.get(column, kind)
            merged[column] = kind if known == kind else "decimal" if {known, kind} == _NUMBERS else "text"
    return merged


def closing_columns(typed: Container[str]) -> list[str]:
    """Those that follow the fields, but for any whose name a field has taken."""
    return [column for column in _CLOSING_COLUMNS if column not in typed]


def sites_of(connection: Connection, name: str) -> list[str]:
    return list(connection.scalars(select(templates.c.site).where(templates.c.name == name).order_by(templates.c.site)))


def refuse_clash(connection: Connection, name: str) -> None:
    """For a name that no template has yet."""
    inspector = inspect(connection)
    for taken in (*inspector.get_table_names(), *inspector.get_view_names()):
        if taken.lower() == name.lower():
            raise InputError(f"The database already has a table or view {taken!r}. Rename the template {name!r}.")
