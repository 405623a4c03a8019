from argparse import ArgumentParser, Namespace
from pathlib import Path

from webmine.command import WebmineCommand
from webmine.console import print_json, say


class Command(WebmineCommand):
    def syntax(self) -> str:
        return "[--site SITE] [--template NAME] [--since DAY] [--until DAY] [--labels FILE] [options]"

    def short_desc(self) -> str:
        return "Find clusters, classes, associations and trends, and write a report"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--site", help="only this site")
        parser.add_argument("--template", metavar="NAME", help="only this template's records and their pages")
        parser.add_argument("--since", metavar="DAY", help="only from this day on, like 2026-03-01 or 30d")
        parser.add_argument("--until", metavar="DAY", help="only up to and including this day")
        parser.add_argument("--labels", metavar="FILE", type=Path, help="a CSV or XLSX file with columns url and label")
        parser.add_argument("--clusters", metavar="N", type=int, help="how many clusters (default: chosen for you)")
        parser.add_argument("--by", metavar="FIELD", help="group records by this field first")
        parser.add_argument("--summaries", action="store_true", help="mine summaries: faster, a little less accurate")
        parser.add_argument("--language", metavar="en|zh", help="of the report (default: that of most pages)")

    def execute(self, args: list[str], opts: Namespace) -> None:
        from msgspec import to_builtins

        from webmine.analysis import Request, analyze
        from webmine.analysis.progress import shown
        from webmine.history.periods import moment

        if args:
            raise self.usage_error()
        plain = ("site", "template", "labels", "clusters", "by", "summaries", "language")
        since, until = (time and time.date() for time in map(moment, (opts.since, opts.until)))
        request = Request(since=since, until=until, **{name: getattr(opts, name) for name in plain})
        with shown() as progress:
            findings = analyze(self.workspace, request, progress)
        if opts.json:
            print_json(to_builtins(findings))
        else:
            say(*findings.sentences, "", f"Report: {findings.report}")
