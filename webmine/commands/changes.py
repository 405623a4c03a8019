from argparse import ArgumentParser, Namespace

from webmine.command import WebmineCommand
from webmine.console import print_json, say
from webmine.errors import InputError


class Command(WebmineCommand):
    def syntax(self) -> str:
        return "[--site SITE] [--template NAME] [--since DATE|RUN] [--confirm]"

    def short_desc(self) -> str:
        return "List the records that are new, changed and gone"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add("--site", help="only this site")
        add("--template", help="only this template")
        add("--since", metavar="DATE|RUN", help="from this date, or after this run (default: the last crawl)")
        add("--until", metavar="DATE", help="up to and including this date")
        add("--run", type=int, help="only this run")
        add("--kind", action="append", choices=("new", "changed", "gone", "back"), help="may be repeated")
        add("--url", help="the whole history of the record at this address")
        add("--limit", type=int, default=200, metavar="N", help="rows of the table, or 0 for all (200)")
        add("--confirm", action="store_true", help="with --site: apply what is held as drift")

    def execute(self, args: list[str], opts: Namespace) -> None:
        from webmine.history import news
        from webmine.history.periods import moment
        from webmine.store import changes
        from webmine.store.database import Database

        if args or opts.limit < 0:
            raise self.usage_error()
        if opts.confirm:
            return self.confirm(opts)
        until, kinds = moment(opts.until, end=True), opts.kind or changes.KINDS
        wanted = changes.Selection(opts.site, opts.template, until=until, kinds=kinds, url=opts.url)
        with Database(self.workspace.database) as database, database.reading() as connection:
            found = changes.listing(connection, news.select(database, wanted, opts.since, opts.run))
            return print_json(list(found)) if opts.json else news.show(found, opts.limit)

    def confirm(self, opts: Namespace) -> None:
        from webmine.history.health import confirm

        if not opts.site:
            raise InputError("Say which site's drift you confirm: add --site SITE.")
        counts = confirm(self.workspace, opts.site, opts.template)
        if opts.json:
            print_json(counts)
        else:
            say("Confirmed: " + ", ".join(f"{count:,} {kind}" for kind, count in counts.items()))
