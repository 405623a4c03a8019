from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from webmine.command import WebmineCommand
from webmine.console import complain, counted, say
from webmine.errors import InputError

if TYPE_CHECKING:
    from webmine.store.database import Database

FORMATS = ("xml", "csv", "xlsx", "jsonl", "mirror", "xhtml")
_OF_PAGES = ("mirror", "xhtml")


class Command(WebmineCommand):
    prints_data = False

    def syntax(self) -> str:
        return f"{'|'.join(FORMATS)} [--site SITE] [--template NAME] [--since DATE] [-o PATH]"

    def short_desc(self) -> str:
        return "Write XML, tables, a browsable mirror, or the tidied pages"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add("--site", help="only this site")
        add("--template", metavar="NAME", help="only this template's records; or pages, or changes")
        add("--since", metavar="DATE", help="only records first seen from this date")
        add("--until", metavar="DATE", help="only records first seen up to and including this date")
        add("--gone", action="store_true", help="gone records too")
        add("-o", "--output", type=Path, help="a folder, a file, or - for standard output (default: the data folder)")

    def execute(self, args: list[str], opts: Namespace) -> None:
        from webmine.store.database import Database

        if len(args) != 1 or (format := args[0].lower()) not in FORMATS:
            raise self.usage_error()
        is_filtered = bool(opts.template or opts.since or opts.until or opts.gone)
        if is_filtered and format in _OF_PAGES:
            raise InputError(f"export {format} writes whole sites. Leave out all filters but --site.")
        # A part must not take the place of the XML that a crawl publishes.
        is_whole_site = format in ("xml", *_OF_PAGES) and not is_filtered
        output = (opts.output or self.workspace.data / (format if is_whole_site else "export")).expanduser()
        with Database(self.workspace.database) as database:
            (self.pages if format in _OF_PAGES else self.data)(database, format, output, opts)

    def data(self, database: "Database", format: str, output: Path, opts: Namespace) -> None:
        from webmine.export.jobs import STANDARD_OUTPUT, export
        from webmine.history.periods import period
        from webmine.store.reading.sheets import Filter

        wanted = Filter(opts.site, opts.template, *period(opts.since, opts.until), opts.gone)
        for path, rows in export(database, format, wanted, output):
            if path != STANDARD_OUTPUT:
                say(path if rows is None else f"{path}: {counted(rows, 'row')}")

    def pages(self, database: "Database", format: str, folder: Path, opts: Namespace) -> None:
        from webmine.export.mirror import MirrorFolder
        from webmine.sites import Site, options_of
        from webmine.store import sites

        if folder == Path("-") or folder.is_file():
            raise InputError(f"export {format} writes many files. Give -o a folder.")
        with database.reading() as connection:
            remembered = sites.remembered(connection)
        mirror = MirrorFolder(database, self.workspace.data, folder, xhtml=format == "xhtml")
        for name in sites.chosen(database, opts.site):
            written = mirror.write(Site(name, options_of(self.workspace, name, remembered)))
            say(f"{name}: {counted(written.files, 'file')} in {folder}")
            for problem in written.problems:
                complain(problem)
                self.exitcode = 1
