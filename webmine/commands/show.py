from argparse import ArgumentParser, Namespace

from webmine.command import WebmineCommand
from webmine.console import print_json


class Command(WebmineCommand):
    def syntax(self) -> str:
        return "URL|FILE [--site SITE] [--json]"

    def short_desc(self) -> str:
        return "Show what each stage makes of one page"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--site", help="use this site's options and templates (default: the site that has the URL)")

    def execute(self, args: list[str], opts: Namespace) -> None:
        from webmine.library import Library
        from webmine.reporting import stages

        if len(args) != 1:
            raise self.usage_error()
        library = Library(self.workspace, opts.site or Library(self.workspace, None).site_holding(args[0]))
        capture = library.capture(args[0])
        (print_json if opts.json else stages.show)(
            stages.gather(capture, library.read(capture), library.site_with_rules())
        )
