from argparse import ArgumentParser, Namespace

from webmine.command import WebmineCommand
from webmine.console import complain, counted, print_json, say


class Command(WebmineCommand):
    def syntax(self) -> str:
        return "NAME --site SITE URL|FILE ..."

    def short_desc(self) -> str:
        return "Try a template on some pages; stores nothing"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--site", help="the site, whose templates are in rules/SITE")
        parser.add_argument("--typed", action="store_true", help="give the typed columns of the SQL view too")

    def execute(self, args: list[str], opts: Namespace) -> None:
        from webmine.teaching.material import Material
        from webmine.teaching.reports import print_records
        from webmine.teaching.trials import try_template

        if len(args) < 2 or opts.site is None:
            raise self.usage_error()
        trials = try_template(Material(self.workspace, opts.site), args[0], args[1:], opts.typed)
        for trial in trials:
            if trial.error:
                complain(trial.error)
                self.exitcode = 1
            elif not opts.json:
                say(
                    f"{trial.page}: {counted(len(trial.records), 'record')}" + (f". {trial.note}" if trial.note else "")
                )
                print_records(trial.records, longest=80)
                say()
        if opts.json:
            print_json([record for trial in trials for record in trial.records])
