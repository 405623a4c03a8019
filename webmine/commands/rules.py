from argparse import ArgumentParser, Namespace
from collections import Counter

from webmine.command import WebmineCommand
from webmine.console import print_json, say


class Command(WebmineCommand):
    def syntax(self) -> str:
        return "check [NAME ...] [--site SITE]"

    def short_desc(self) -> str:
        return "Check templates against the samples they were learned from"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--site", help="only this site's templates")

    def execute(self, args: list[str], opts: Namespace) -> None:
        match args:
            case ["check", *names]:
                self.check(names, opts)
            case _:
                raise self.usage_error()

    def check(self, names: list[str], opts: Namespace) -> None:
        from webmine.teaching.checks import check_all
        from webmine.teaching.reports import check_data, print_check

        checks = check_all(self.workspace, opts.site, names)
        counts = Counter(check.status for check in checks)
        self.exitcode = int("failed" in counts)
        if opts.json:
            print_json(list(map(check_data, checks)))
            return
        for check in checks:
            print_check(check)
        say(", ".join(f"{count} {status}" for status, count in counts.items()) or "There are no templates to check.")
