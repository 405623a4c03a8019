from argparse import ArgumentParser, Namespace

from webmine.command import WebmineCommand


class Command(WebmineCommand):
    prints_data = False

    def syntax(self) -> str:
        return "[--port N] [--host ADDRESS] [--no-browser]"

    def short_desc(self) -> str:
        return "Open the workbench: point at what you want, and get a table"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add("--port", type=int, metavar="N", help="the port to listen on (8765, or any free one if that is taken)")
        add("--host", default="127.0.0.1", metavar="ADDRESS", help="any address but loopback needs a token")
        add("--no-browser", action="store_true", help="only print the address")

    def execute(self, args: list[str], opts: Namespace) -> None:
        from webmine.web.server import serve

        if args or not 0 <= (opts.port or 0) <= 65535:
            raise self.usage_error()
        serve(self.workspace, opts.host, opts.port, open_browser=not opts.no_browser)
