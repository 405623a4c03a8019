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
        from webmine.history import listing
        from webmine.store import changes
        from webmine.store.database import Database
        from webmine.urls import absolute, without_session

        if args or opts.limit < 0:
            raise self.usage_error()
        if opts.confirm:
            return self.confirm(opts)
        url = opts.url and without_session(absolute(opts.url) or opts.url)
        wanted = changes.Selection(opts.site, opts.template, kinds=opts.kind or changes.KINDS, url=url)
        with Database(self.workspace.database) as database, database.reading() as connection:
            wanted = listing.select(database, wanted, opts.since, opts.until, opts.run)
            if opts.json:
                return print_json(changes.listing(connection, wanted))
            return listing.show(connection, wanted, opts.limit)

    def confirm(self, opts: Namespace) -> None:
        from webmine.history.confirming import confirm

        if not opts.site:
            raise InputError("Say which site's drift you confirm: add --site SITE.")
        counts = confirm(self.workspace, opts.site, opts.template)
        if opts.json:
            print_json(counts)
        else:
            say("Confirmed: " + ", ".join(f"{count:,} {kind}" for kind, count in counts.items()))
