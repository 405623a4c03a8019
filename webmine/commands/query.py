import math
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from typing import TYPE_CHECKING

from webmine.command import WebmineCommand
from webmine.console import counted, print_json, print_table, say

if TYPE_CHECKING:
    from webmine.store.database import Database


class Command(WebmineCommand):
    def syntax(self) -> str:
        return '"SELECT ..." | --xpath PATH | --xquery QUERY | --tables'

    def short_desc(self) -> str:
        return "Run read-only SQL on the database, or XPath or XQuery on the XML"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--xpath", metavar="PATH", help="XPath 1.0, on each site's XML")
        parser.add_argument("--xquery", metavar="QUERY", help="XQuery 3.1, on each site's XML")
        parser.add_argument("--site", help="with --xpath or --xquery: only this site")
        parser.add_argument("--tables", action="store_true", help="list the tables and their columns")

    def execute(self, args: list[str], opts: Namespace) -> None:
        from webmine.store.database import Database
        from webmine.store.reading.queries import tables

        on_xml = opts.xpath or opts.xquery
        if len(args) + sum(map(bool, (opts.xpath, opts.xquery, opts.tables))) != 1 or (opts.site and not on_xml):
            raise self.usage_error()
        with Database(self.workspace.database) as database:
            if on_xml:
                self.on_xml(database, opts)
            elif not opts.tables:
                self.sql(database, args[0], opts)
            elif opts.json:
                print_json(tables(database))
            else:
                say(*(f"{name}: {', '.join(columns)}" for name, columns in tables(database).items()))

    def sql(self, database: "Database", statement: str, opts: Namespace) -> None:
        from webmine.store.reading.queries import query

        with query(database, statement) as (columns, found):
            rows = (list(map(_plain, row)) for row in found)
            (_print_objects if opts.json else _print_rows)(columns, rows)

    def on_xml(self, database: "Database", opts: Namespace) -> None:
        from webmine.export.xquery import ask

        answers = ask(database, self.workspace.data / "xml", opts.site, opts.xpath or opts.xquery, bool(opts.xquery))
        if opts.json:
            print_json(answers)
        else:
            for answer in answers:
                say(answer)


def _print_objects(columns: list[str], rows: Iterator[list[object]]) -> None:
    # A join's columns may share a name.
    keys = [f"{name}:{n}" if (n := columns[:at].count(name)) else name for at, name in enumerate(columns)]
    print_json(dict(zip(keys, row, strict=True)) for row in rows)


def _print_rows(columns: list[str], rows: Iterator[list[object]]) -> None:
    counter = count()
    print_table(columns, (row for row, _ in zip(rows, counter, strict=False)))
    say(f"({counted(next(counter), 'row')})")


def _plain(value: object) -> object:
    """A value that JSON can hold. The servers give decimals where SQLite gives plain numbers."""
    if isinstance(value, Decimal | float) and not math.isfinite(value):
        return str(value)
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return value.hex() if isinstance(value, bytes) else value
