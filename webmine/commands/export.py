from argparse import ArgumentParser, Namespace
from pathlib import Path

from webmine.command import WebmineCommand
from webmine.console import complain, counted, say

FORMATS = ("xml", "mirror", "xhtml")


class Command(WebmineCommand):
    prints_data = False

    def syntax(self) -> str:
        return f"{'|'.join(FORMATS)} [--site SITE] [-o FOLDER]"

    def short_desc(self) -> str:
        return "Write XML, a browsable mirror, or the tidied pages"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--site", help="only this site")
        parser.add_argument("-o", "--output", type=Path, help="where to write (default: in the data folder)")

    def execute(self, args: list[str], opts: Namespace) -> None:
        from webmine.export.mirror import Mirror
        from webmine.export.xml import export_xml
        from webmine.library import Library
        from webmine.store import sites
        from webmine.store.database import Database

        if len(args) != 1 or args[0] not in FORMATS:
            raise self.usage_error()
        workspace = self.workspace
        folder = opts.output or workspace.data / args[0]
        with Database(workspace.database) as database:
            for name in sites.chosen(database, opts.site):
                if args[0] == "xml":
                    say(export_xml(database, name, folder))
                    continue
                written = Mirror(database, workspace.data, Library(workspace, name).site).write(
                    folder, xhtml=args[0] == "xhtml"
                )
                say(f"{name}: {counted(written.files, 'file')} in {folder}")
                for problem in written.problems:
                    complain(problem)
                    self.exitcode = 1
