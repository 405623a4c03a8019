import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

from webmine.command import WebmineCommand
from webmine.console import print_json
from webmine.errors import StoreError

if TYPE_CHECKING:
    from webmine.scheduling.submitting import Round


class Command(WebmineCommand):
    def syntax(self) -> str:
        return "[--loop | --list | --now site|archive [-a OPTION=VALUE]]"

    def short_desc(self) -> str:
        return "Submit the sites that are due to scrapyd, and list what runs next"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--loop", action="store_true", help="look again every minute")
        mode.add_argument("--list", action="store_true", help="submit nothing")
        mode.add_argument("--now", choices=("site", "archive"), help="start this spider on every target at once")
        parser.add_argument(
            "-a", dest="arguments", action="append", default=[], metavar="OPTION=VALUE", help="for --now"
        )

    def execute(self, args: list[str], opts: Namespace) -> None:
        if args or (opts.arguments and not opts.now) or not all("=" in each for each in opts.arguments):
            raise self.usage_error()
        done = self._round(opts)
        self._report(done, opts, listing=not opts.now)
        with suppress(KeyboardInterrupt):
            while opts.loop:
                time.sleep(60.5 - time.time() % 60)
                known, done = done.problems, self._round(opts)
                self._report(done, opts, listing=False, known=known)
        self.exitcode = int(bool(done.problems) and not opts.loop)

    def _round(self, opts: Namespace) -> "Round":
        from webmine.scheduling import nodes, submitting

        if opts.list:
            return submitting.look(self.workspace)
        if opts.now:
            done, arguments = submitting.Round(), dict(each.split("=", 1) for each in opts.arguments)
            submitting.launch(nodes.targets(), opts.now, arguments, done)
            return done
        try:
            return submitting.submit_due(self.workspace, nodes.targets())
        except StoreError as error:  # a loop outlasts a database that is down
            return submitting.Round(problems=[str(error)])

    def _report(self, done: "Round", opts: Namespace, listing: bool, known: list[str] | None = None) -> None:
        from webmine.reporting import webhook
        from webmine.scheduling import reports

        if opts.json:
            print_json(reports.as_data(done))
        else:
            reports.show_actions(done)
            if listing:
                reports.show_upcoming(done)
        if not opts.list:
            new_problems = [each for each in done.problems if each not in (known or ())]
            webhook.send(self.workspace.webhook, [webhook.failure(None, each) for each in new_problems])
