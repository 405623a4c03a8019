from argparse import ArgumentParser, Namespace

from webmine.command import WebmineCommand
from webmine.console import print_json


class Command(WebmineCommand):
    def syntax(self) -> str:
        return "[--site SITE] [--json]"

    def short_desc(self) -> str:
        return "Report each site's runs, hosts, types, codes and failures"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--site", help="only this site, in detail")

    def execute(self, args: list[str], opts: Namespace) -> None:
        from webmine.reporting import status
        from webmine.store.database import Database

        if len(args) > 1:
            raise self.usage_error()
        with Database(self.workspace.database) as database:
            found = status.gather(database, opts.site or next(iter(args), None), self.workspace, detailed=opts.json)
        (print_json if opts.json else status.show)(found)
        self.exitcode = int(any(each["problem"] for each in found))
