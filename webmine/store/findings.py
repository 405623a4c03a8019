"""Store what `analyze` found."""

from collections.abc import Mapping

from sqlalchemy import Connection

from webmine.store.findings_schema import TABLES
from webmine.store.statements import Values, chunks, upsert


def replace(connection: Connection, analysis: str, site: str | None, rows: Mapping[str, list[Values]]) -> None:
    """Put the rows, given by table name, in place of those that the analysis had."""
    for table in TABLES:
        connection.execute(table.delete().where(table.c.analysis == analysis))
        for chunk in chunks(list(enumerate(rows[table.name], 1))):
            numbered = "number" in table.c
            keyed = (
                {"analysis": analysis, "site": site} | ({"number": n} if numbered else {}) | row for n, row in chunk
            )
            upsert(connection, table, keyed)
