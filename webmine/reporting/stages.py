"""What each stage makes of one page."""

from typing import Any

import msgspec

from webmine.archive.capture import Capture
from webmine.console import counted, print_facts, print_table, say
from webmine.formats.summaries import digest_of
from webmine.page import Page, markup_errors
from webmine.sites import Site

_LINES_SHOWN = 12


def gather(capture: Capture, page: Page, site: Site) -> dict[str, Any]:
    document = page.document
    summary, keywords = digest_of(page, page.text, page.title, site.lexicon) if page.kind != "index" else (None, [])
    errors = (
        markup_errors(capture.content(), page.url, capture.content_type, encoding=site.options.encoding)
        if capture.format in ("html", None)
        else []
    )
    return {
        "url": page.url,
        "capture": capture.location,
        "encoding": page.encoding,
        "markup_errors": [error._asdict() for error in errors],
        "xhtml": page.xhtml,
        "blocks": [
            {"path": block.path, "link_density": round(block.link_density, 2), "text": block.text}
            for block in page.blocks
        ],
        **{name: getattr(page, name) for name in ("kind", "title", "published", "author", "language", "text")},
        "subtitles": [msgspec.structs.asdict(subtitle) for subtitle in document.subtitles],
        "categories": {group.name: len(group.urls) for group in document.link_groups},
        "records": {template.name: template.extract(page) for template in site.templates},
        "summary": summary,
        "keywords": keywords,
    }


def show(found: dict[str, Any]) -> None:
    errors = [f"line {error['line']}: {error['message']}" for error in found["markup_errors"]]
    _section(
        "Tidy",
        encoding=found["encoding"],
        capture=found["capture"],
        repaired=[counted(len(errors), "markup error"), *errors[:3]],
    )
    about = {name: found[name] for name in ("kind", "title", "published", "author", "language")}
    subtitles = " | ".join(each["text"] for each in found["subtitles"][:_LINES_SHOWN] if each["text"])
    _section(
        "Traverse",
        blocks=len(found["blocks"]),
        **about,
        subtitles=subtitles,
        categories=" | ".join(found["categories"]),
        text=_first(found["text"].splitlines()),
    )
    say("Extract")
    for name, records in found["records"].items():
        if records:
            print_table(
                list(records[0]),
                (list(record.values()) for record in records[:_LINES_SHOWN]),
                f"{name}: {counted(len(records), 'record')}",
            )
    if not any(found["records"].values()):
        say(
            "  No template matches this page."
            if found["records"]
            else "  No templates. Add --site SITE to apply a site's."
        )
    say()
    _section("Summarize", summary=found["summary"] or "none", keywords=", ".join(found["keywords"]))


def _section(name: str, **facts: Any) -> None:
    say(name)
    print_facts(facts)
    say()


def _first(lines: list[str]) -> list[str]:
    more = len(lines) - _LINES_SHOWN
    return [line[:300] for line in lines[:_LINES_SHOWN]] + (
        [f"... and {counted(more, 'more line')}; --json has all"] if more > 0 else []
    )
