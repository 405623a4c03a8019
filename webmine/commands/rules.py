import sys
from argparse import ArgumentParser, Namespace
from collections import Counter

from webmine.command import WebmineCommand
from webmine.console import print_json, say


class Command(WebmineCommand):
    def syntax(self) -> str:
        return "check [NAME ...] [--site SITE] | repair [NAME ...] --site SITE [--yes]"

    def short_desc(self) -> str:
        return "Check templates against their samples, or repair those that have drifted"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--site", help="only this site's templates")
        parser.add_argument("-y", "--yes", action="store_true", help="save a repair without asking")

    def execute(self, args: list[str], opts: Namespace) -> None:
        match args:
            case ["check", *names]:
                self.check(names, opts)
            case ["repair", *names] if opts.site:
                self.repair(names, opts)
            case _:
                raise self.usage_error()

    def check(self, names: list[str], opts: Namespace) -> None:
        from webmine.teaching.checks import check_all
        from webmine.teaching.reports import check_data, print_check

        checks = check_all(self.workspace, opts.site, names)
        counts = Counter(check.status for check in checks)
        self.exitcode = int("failed" in counts)
        if opts.json:
            print_json(list(map(check_data, checks)))
            return
        for check in checks:
            print_check(check)
        say(", ".join(f"{count} {status}" for status, count in counts.items()) or "There are no templates to check.")

    def repair(self, names: list[str], opts: Namespace) -> None:
        from webmine.teaching.repair_reports import print_repair, repair_data
        from webmine.teaching.repairs import apply_repairs, propose_repairs

        repairs = propose_repairs(self.workspace, opts.site, names)
        found = [repair for repair in repairs if repair.template]
        for repair in [] if opts.json else repairs:
            print_repair(repair)
        is_saved = bool(found) and (opts.yes or (not opts.json and _agrees()))
        is_sound, output = apply_repairs(self.workspace, found) if is_saved else (not repairs, "")
        self.exitcode = int(not is_sound)
        if opts.json:
            print_json([repair_data(repair) | {"saved": is_saved and repair in found} for repair in repairs])
        elif is_saved:
            say(*(f"Saved {repair.path}." for repair in found), *output.splitlines())
        elif found or not repairs:
            say("Nothing was saved. To save it, add --yes." if found else "No template has drifted.")


def _agrees() -> bool:
    try:
        return sys.stdin.isatty() and input("Save, and mine the archive again? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
