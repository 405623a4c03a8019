"""One view for each template name, with a typed column for each field."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, select

from webmine.errors import InputError
from webmine.store.schema import templates
from webmine.store.statements import upsert

if TYPE_CHECKING:
    from webmine.extraction import Template
    from webmine.extraction.values import FieldType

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
    query = select(templates.c.name, templates.c.fields).where(templates.c.site == site).order_by(templates.c.name)
    return {name: dict(fields) for name, fields in connection.execute(query)}


def register(connection: Connection, site: str, current: Iterable["Template"]) -> None:
    """Record a site's templates, and update the views of those whose fields have changed."""
    stored = templates_of(connection, site)
    for template in current:
        if template.name not in stored:
            _refuse_clash(connection, template.name)
        # Pairs, because MySQL would reorder an object's keys.
        row = {
            "site": site,
            "name": template.name,
            "fields": list(template.fields.items()),
            "version": template.version,
        }
        upsert(connection, templates, [row])
        if list(stored.get(template.name, {}).items()) != row["fields"]:
            rebuild(connection, template.name)


def rebuild(connection: Connection, name: str) -> None:
    quote, dialect = connection.dialect.identifier_preparer.quote, connection.dialect.name
    connection.exec_driver_sql(f"DROP VIEW IF EXISTS {quote(name)}")
    # Names hold only letters, digits and underscores: `extraction.names` sees to that.
    if typed := [
        f"CAST({_VALUES[dialect].format(column)} AS {_CASTS[dialect][kind]}) AS {quote(column)}"
        for column, kind in _columns(connection, name).items()
    ]:
        connection.exec_driver_sql(
            f"CREATE VIEW {quote(name)} AS SELECT site, url, {', '.join(typed)}, first_seen, last_seen, gone_at "
            f"FROM records WHERE template = '{name}'"
        )


def _columns(connection: Connection, name: str) -> dict[str, str]:
    """The columns of all sites that use the name. Where they disagree on a type, text holds both."""
    from webmine.extraction.values import columns

    merged: dict[str, str] = {}
    for fields in connection.scalars(
        select(templates.c.fields).where(templates.c.name == name).order_by(templates.c.site)
    ):
        for column, kind in (each for field in fields for each in columns(*field).items()):
            merged[column] = kind if merged.get(column, kind) == kind else "text"
    return merged


def _refuse_clash(connection: Connection, name: str) -> None:
    if connection.scalar(select(templates.c.name).where(templates.c.name == name).limit(1)):
        return
    inspector = inspect(connection)
    for taken in (*inspector.get_table_names(), *inspector.get_view_names()):
        if taken.lower() == name.lower():
            raise InputError(f"The database already has a table or view {taken!r}. Rename the template {name!r}.")
