from argparse import ArgumentParser, Namespace
from pathlib import Path

from webmine.command import WebmineCommand
from webmine.console import print_json, say


class Command(WebmineCommand):
    def syntax(self) -> str:
        return "NAME --site SITE --page URL|FILE field=value ..."

    def short_desc(self) -> str:
        return "Learn or refine a template from example values"

    def long_desc(self) -> str:
        return (
            "Learn or refine a template from the values that you want from a page. A repeated field starts the next "
            "record of a list, field= says that a field is absent, and 'first words ... last words' gives a passage."
        )

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add("--site", help="the site, whose templates are in rules/SITE")
        add(
            "--page",
            nargs="+",
            action="append",
            default=[],
            metavar=("URL|FILE", "field=value"),
            help="may be repeated",
        )
        add(
            "--not", dest="refused", action="append", default=[], metavar="URL|FILE", help="a page that holds no record"
        )
        add("--examples", type=Path, metavar="FILE", help="a CSV or XLSX file with a column for each field, and 'page'")
        add("--dry-run", action="store_true", help="show the result and save nothing")

    def execute(self, args: list[str], opts: Namespace) -> None:
        from webmine.teaching.examples import gather
        from webmine.teaching.lessons import teach
        from webmine.teaching.material import Material
        from webmine.teaching.reports import outcome_data, print_outcome

        if not args or "=" in args[0] or opts.site is None or not (opts.page or opts.examples or opts.refused):
            raise self.usage_error()
        examples = gather(opts.page, args[1:], opts.examples, opts.refused)
        outcome = teach(Material(self.workspace, opts.site), args[0], examples, save=not opts.dry_run)
        self.exitcode = int(bool(outcome.failures))
        if opts.json:
            print_json(outcome_data(outcome))
            return
        print_outcome(outcome, saved=not opts.dry_run)
        if not opts.dry_run:
            say("", f"To fill the table '{args[0]}', run: webmine crawl archive -a site={opts.site}")
