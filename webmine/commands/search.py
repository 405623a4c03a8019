import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from webmine.command import WebmineCommand
from webmine.console import complain, plain, print_json, say

if TYPE_CHECKING:
    from webmine.store.search import Hit

_WORTH_TELLING = 500  # pages and records to index


class Command(WebmineCommand):
    def syntax(self) -> str:
        return "WORD ... [--site SITE] [--template NAME] [--limit N]"

    def short_desc(self) -> str:
        return "Search the text of pages and records"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--site", help="only this site")
        parser.add_argument("--template", help="only this template's records")
        parser.add_argument("--kind", choices=("page", "record"), help="only pages, or only records")
        parser.add_argument("--limit", type=int, default=10, metavar="N", help="the most results (10)")

    def execute(self, args: list[str], opts: Namespace) -> None:
        from webmine.store import sites, templates
        from webmine.store.database import Database
        from webmine.store.search import search

        if not args or opts.limit < 1:
            raise self.usage_error()
        filters = {name: getattr(opts, name) for name in ("site", "template", "kind", "limit")}
        with Database(self.workspace.database) as database:
            sites.chosen(database, opts.site)
            with database.reading() as connection:
                templates.check_name(connection, opts.template, opts.site)
            hits = search(database, " ".join(args), progress=_tell, **filters)
        if opts.json:
            return print_json(list(map(_described, hits)))
        for hit in hits:
            _show(hit)
        return None if hits else say("Nothing has all of those words.")


def _tell(done: int, total: int) -> None:
    if total >= _WORTH_TELLING and not done:
        complain(f"Indexing {total:,} pages and records. This happens once after a crawl.")
    if total >= _WORTH_TELLING and sys.stderr.isatty():
        print(f"{done / total:.0%}", end="\r", file=sys.stderr)


def _described(hit: "Hit") -> dict[str, object]:
    about = {name: value for name, value in vars(hit.content).items() if name != "text"}
    return about | {"snippet": hit.snippet, "marks": hit.marks}


def _show(hit: "Hit") -> None:
    found, passage = hit.content, plain(hit.snippet)
    for start, end in reversed(hit.marks if sys.stdout.isatty() else []):
        passage = f"{passage[:start]}\x1b[1m{passage[start:end]}\x1b[0m{passage[end:]}"
    about = f"{found.site}, {found.template or 'page'}{', gone' if found.gone else ''}"
    say(f"{' '.join(found.title.split())[:200] or '(no title)'}  [{about}]", f"  {found.url}")
    print(f"  {passage}\n")
