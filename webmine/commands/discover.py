import sys
from argparse import ArgumentParser, Namespace

from webmine.command import WebmineCommand
from webmine.console import counted, print_json, say
from webmine.errors import InputError


class Command(WebmineCommand):
    def syntax(self) -> str:
        return "[--site SITE] [URL|FILE|FOLDER ...] [--save NAME[=NEW_NAME]]"

    def short_desc(self) -> str:
        return "Propose templates for a site, with no examples"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add = parser.add_argument
        add("--site", help="the site, whose archive is looked at if no pages are named")
        add("--save", action="append", default=[], metavar="NAME[=NEW_NAME]", help="save a proposal; may be repeated")
        add("--fields", metavar="FIELD[=NEW_NAME],...", help="with one --save: the fields to keep")
        add("--pages", type=int, default=100, metavar="N", help="how many of a site's pages to look at (100)")

    def execute(self, args: list[str], opts: Namespace) -> None:
        from webmine.teaching.material import Material
        from webmine.teaching.proposals import accept_all, survey
        from webmine.teaching.reports import outcome_data, print_outcome, print_proposal, proposal_data

        if (opts.site is None and (opts.save or not args)) or opts.pages < 1:
            raise self.usage_error()
        if opts.fields and len(opts.save) != 1:
            raise InputError("--fields goes with exactly one --save NAME.")
        material = Material(self.workspace, opts.site)
        found = survey(material, args, opts.pages)
        if opts.json:
            saved = [outcome_data(outcome) for outcome in accept_all(material, found, opts.save, opts.fields)]
            print_json(
                {"pages": len(found.pages), "proposals": list(map(proposal_data, found.proposals)), "saved": saved}
            )
            return
        if not opts.save:
            for proposal in found.proposals:
                print_proposal(proposal)
                say()
            say(f"{counted(len(found.proposals), 'proposal')} from {counted(len(found.pages), 'page')}.")
        if choices := opts.save or _ask([proposal.name for proposal in found.proposals], opts.site):
            for outcome in accept_all(material, found, choices, opts.fields):
                print_outcome(outcome)
                say()
            say(f"To fill the tables, run: webmine crawl archive -a site={opts.site}")


def _ask(names: list[str], site: str | None) -> list[str]:
    if not names:
        say("Give the values that you want from one page instead: webmine learn --help")
    elif site and sys.stdin.isatty() and sys.stdout.isatty():
        try:
            return input(f"Save which? ({', '.join(names)}; Enter for none) ").replace(",", " ").split()
        except EOFError:
            say()
    else:
        say(f"To save one as a template, add: {'' if site else '--site SITE '}--save {names[0]}")
    return []
