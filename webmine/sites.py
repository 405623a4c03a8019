"""A site: its name, options and rules, gathered from rules/, the command line and its last crawl."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from webmine import __version__, yamlfile
from webmine.crawl.api import details_for
from webmine.crawl.seeds import Seeds, read_lines, surt
from webmine.errors import InputError
from webmine.options import SECRETS, Options
from webmine.urls import hash64, hostname_of, without_session
from webmine.userfile import read_text
from webmine.workspace import DEMO, Workspace, check_site_name

if TYPE_CHECKING:
    from webmine.archive.capture import Capture
    from webmine.extraction import Template
    from webmine.page import Page
    from webmine.text import Lexicon

Arguments = Mapping[str, Any]
_SITE_FILES = ("site.yaml", "site.yml")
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
        return options | {"seeds": urls + [seed for seed in self.options.seeds if seed[0] in "+-"]}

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


def plan(workspace: Workspace, arguments: Arguments, remembered: Mapping[str, Arguments]) -> list[Site]:
    """The sites that the arguments of `crawl site` name."""
    given = dict(arguments)
    name, url, seeds_file = (given.pop(key, None) for key in ("site", "url", "seeds"))
    if "" in (name, url, seeds_file):
        raise InputError("One of url, site and seeds is empty. Give it a value, or leave it out.")
    if url or seeds_file:
        seeds = ([url] if url else []) + (read_lines(Path(seeds_file)) if seeds_file else [])
        if not Seeds.parse(seeds).urls:
            raise InputError(f"{seeds_file or url} holds no address to start from. Write one a line.")
        groups = {name: seeds} if name else _by_host(seeds)
        return [load(workspace, site, given | {"seeds": lines}, {}) for site, lines in groups.items()]
    names = (
        [name] if name else [each for each in folders(workspace) if each in remembered or _site_file(workspace, each)]
    )
    return [_with_seeds(workspace, load(workspace, each, given, remembered)) for each in names or [DEMO]]


def load(workspace: Workspace, name: str, arguments: Arguments, remembered: Mapping[str, Arguments]) -> Site:
    folder, base = workspace.site_folder(name), _saved(workspace, name, remembered)
    is_demo = name == DEMO and not (base.get("seeds") or arguments.get("seeds") or name in remembered)
    templates = {
        each.name: each
        for place in [*([files("webmine.demo") / "rules"] if is_demo else []), folder]
        for each in _templates(place)
    }
    words = [
        _existing(workspace.rules, folder, name=each)
        for each in ("dictionary.txt", "stop_words.txt", "stop_titles.txt")
    ]
    stop_titles = tuple(line.strip() for file in words[2] for line in read_text(file).splitlines() if line.strip())
    options = _options({**(_demo_options() if is_demo else {}), **base}, arguments)
    return Site(name, options, list(templates.values()), _lexicon(words[0], words[1]), stop_titles, is_demo)


def options_of(workspace: Workspace, name: str, remembered: Mapping[str, Arguments]) -> Options:
    return _options(_saved(workspace, name, remembered), {})


def _saved(workspace: Workspace, name: str, remembered: Mapping[str, Arguments]) -> Arguments:
    file = _site_file(workspace, check_site_name(name))
    return _from_file(file) if file else remembered.get(name, {})


def folders(workspace: Workspace) -> list[str]:
    found = workspace.rules.iterdir() if workspace.rules.is_dir() else ()
    return sorted(each.name for each in found if each.is_dir() and each.name[0] not in "._")


def _with_seeds(workspace: Workspace, site: Site) -> Site:
    if not site.seeds.urls:
        file = workspace.site_folder(site.name) / "site.yaml"
        raise InputError(f"The site {site.name!r} has no address. Add -a url=URL, or write 'seeds: [URL]' in {file}.")
    return site


def _by_host(lines: list[str]) -> dict[str, list[str]]:
    """One site for each host. Prefixes hold for all of them."""
    groups, prefixes = defaultdict(list), [line for line in lines if line[0] in "+-"]
    for line in lines:
        for url in Seeds.parse([line]).urls:
            groups[check_site_name(hostname_of(url).strip("[].").replace(":", "_"))].append(line)
    return {name: seeds + prefixes for name, seeds in groups.items()}


def _site_file(workspace: Workspace, name: str) -> Traversable | None:
    folder = workspace.rules / name
    found = [each for each in folder.iterdir() if each.name.lower() in _SITE_FILES] if folder.is_dir() else []
    return min(found, key=lambda file: file.name, default=None)


def _from_file(file: Traversable) -> dict[str, Any]:
    options = yamlfile.parse(file, Options, yamlfile.load(file))
    return {name: getattr(options, name) for name in options.model_fields_set}


def _options(base: Arguments, arguments: Arguments) -> Options:
    try:
        return Options.model_validate({**base, **arguments})
    except ValidationError as error:
        raise InputError("\n".join(f"-a {yamlfile.explain(each, Options)}" for each in error.errors())) from None


def _demo_options() -> dict[str, Any]:
    from webmine.demo import ORIGIN

    return {"seeds": [f"{ORIGIN}/"], "delay": 0, "mirror": True}


def _existing(*places: Traversable, name: str) -> list[Traversable]:
    return [place / name for place in places if (place / name).is_file()]


def _templates(folder: Traversable) -> list["Template"]:
    if not folder.is_dir():
        return []
    from webmine.extraction import load_templates

    return load_templates(folder)


def _lexicon(dictionaries: list[Traversable], stop_words: list[Traversable]) -> "Lexicon | None":
    from webmine.text import Lexicon

    return Lexicon.load(dictionaries, stop_words) if dictionaries or stop_words else None
