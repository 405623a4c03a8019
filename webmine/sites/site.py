"""A site: its name, options and rules."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from webmine import __version__
from webmine.errors import InputError
from webmine.sites.api import details_for
from webmine.sites.options import SECRETS, Options
from webmine.sites.seeds import Seeds, is_prefix, surt, without_login
from webmine.urls import hash64, without_session

if TYPE_CHECKING:
    from webmine.archive.capture import Capture
    from webmine.extraction import Template
    from webmine.page import Page
    from webmine.text import Lexicon

_FOR_ONE_RUN = frozenset(("max_pages", "max_bytes", "max_time", "workers", "schedule"))


@dataclass(eq=False)
class Site:
    name: str
    options: Options
    templates: list["Template"] = field(default_factory=list)
    lexicon: "Lexicon | None" = None
    stop_titles: tuple[str, ...] = ()
    is_demo: bool = False

    @cached_property
    def seeds(self) -> Seeds:
        apis = self.options.api
        seeds = Seeds.parse([*self.options.seeds, *(api.first for api in apis)], routes=bool(self.options.render))
        seeds.added += [surt(prefix) for api in apis for prefix in api.prefixes]
        return seeds

    @cached_property
    def rules_version(self) -> str:
        """Changes with anything that changes what a page gives."""
        options = self.options
        parts = [
            __version__,
            options.parser,
            options.encoding,
            options.timezone,
            self.lexicon and self.lexicon.version,
            self.stop_titles,
            [api.detail for api in options.api],
        ]
        return f"{hash64(repr(parts), *(each.name + each.version for each in self.templates)):x}"

    @property
    def memorable_options(self) -> dict[str, Any]:
        """What a later crawl by name alone should use again. No secret is among them."""
        options = self.options.model_dump(mode="json", exclude_unset=True, exclude=set(SECRETS | _FOR_ONE_RUN))
        urls = Seeds.parse(self.options.seeds, routes=bool(self.options.render)).urls
        return options | {"seeds": urls + [without_login(seed) for seed in self.options.seeds if is_prefix(seed)]}

    def template(self, name: str) -> "Template":
        if found := next((each for each in self.templates if each.name == name), None):
            return found
        known = ", ".join(each.name for each in self.templates) or "none"
        raise InputError(f"The site {self.name!r} has no template {name!r}. It has: {known}.")

    def read(self, body: bytes | str, url: str | None, content_type: str | None, name: str | None = None) -> "Page":
        from webmine.formats.reading import read

        options = self.options
        details = details_for(options.api, url) if options.api and url else ()
        return read(
            body, url, content_type, encoding=options.encoding, parser=options.parser, name=name, details=details
        )

    def open(self, capture: "Capture") -> "Page":
        """Raises PageError, or OtherFormatError for a file of no format that we read."""
        return self.read(capture.to_read(), without_session(capture.url) or None, capture.content_type, capture.name)
