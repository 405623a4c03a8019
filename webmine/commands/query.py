from argparse import Namespace

from webmine.command import WebmineCommand
from webmine.console import counted, print_json, print_table, say


class Command(WebmineCommand):
    def syntax(self) -> str:
        return '"SELECT ..." [--json]'

    def short_desc(self) -> str:
        return "Run read-only SQL on the database"

    def execute(self, args: list[str], opts: Namespace) -> None:
        from webmine.store.database import Database
        from webmine.store.queries import query

        if len(args) != 1:
            raise self.usage_error()
        with Database(self.workspace.database) as database, query(database, args[0]) as (columns, found):
            rows = list(found)
        if opts.json:
            print_json([dict(zip(columns, row, strict=True)) for row in rows])
        else:
            print_table(columns, rows)
            say(f"({counted(len(rows), 'row')})")
