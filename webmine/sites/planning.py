"""Which sites the arguments of a crawl name."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from webmine.errors import InputError
from webmine.sites.loading import Arguments, folders, load, site_file
from webmine.sites.seeds import Seeds, is_prefix, read_lines
from webmine.sites.site import Site
from webmine.urls import hostname_of
from webmine.workspace import DEMO, Workspace, check_site_name


def plan(workspace: Workspace, arguments: Arguments, remembered: Mapping[str, Arguments]) -> list[Site]:
    given = dict(arguments)
    name, url, seeds_file = (given.pop(key, None) for key in ("site", "url", "seeds"))
    if "" in (name, url, seeds_file):
        raise InputError("One of url, site and seeds is empty. Give it a value, or leave it out.")
    if url or seeds_file:
        seeds = _given_seeds(url, seeds_file)
        groups = {name: seeds} if name else _by_host(seeds)
        return [load(workspace, site, given | {"seeds": lines}, {}) for site, lines in groups.items()]
    names = (
        [name] if name else [each for each in folders(workspace) if each in remembered or site_file(workspace, each)]
    )
    return [_with_seeds(workspace, load(workspace, each, given, remembered)) for each in names or [DEMO]]


def plan_replays(
    workspace: Workspace, arguments: Arguments, remembered: Mapping[str, Arguments]
) -> list[tuple[Site, Path]]:
    """Each site with what to read."""
    given = dict(arguments)
    name, source = given.pop("site", None), given.pop("source", None)
    paths = _given_archive(source, name) if source else _own_archives(workspace.data / "warc", name)
    return [(load(workspace, site, given, remembered), path) for site, path in paths.items()]


def _given_seeds(url: str | None, file: str | None) -> list[str]:
    seeds = ([url.strip()] if url else []) + (read_lines(Path(file).expanduser()) if file else [])
    if not Seeds.parse(seeds).urls:
        raise InputError(f"{file or repr(url)} holds no address to start from. Write one a line.")
    return seeds


def _with_seeds(workspace: Workspace, site: Site) -> Site:
    if not site.seeds.urls:
        file = workspace.site_folder(site.name) / "site.yaml"
        raise InputError(f"The site {site.name!r} has no address. Add -a url=URL, or write 'seeds: [URL]' in {file}.")
    return site


def _by_host(lines: list[str]) -> dict[str, list[str]]:
    """One site for each host. Prefixes hold for all of them."""
    groups, prefixes = defaultdict(list), [line for line in lines if is_prefix(line)]
    for line in lines:
        for url in Seeds.parse([line]).urls:
            groups[check_site_name(hostname_of(url).strip("[].").replace(":", "_"))].append(line)
    return {name: seeds + prefixes for name, seeds in groups.items()}


def _given_archive(source: str, name: str | None) -> dict[str, Path]:
    path = Path(source).expanduser()
    if not path.exists():
        raise InputError(f"{source} does not exist. Give a WARC file, a folder of them, or a mirror folder.")
    stem = re.sub(r"(?i)\.warc(\.gz)?$", "", path.resolve().name)
    return {name or re.sub(r"[^\w.-]+", "-", stem).strip(".-"): path}


def _own_archives(warc: Path, name: str | None) -> dict[str, Path]:
    found = {path.name: path for path in sorted(warc.glob("*")) if path.is_dir()}
    if name and name not in found:
        known = f"It has: {', '.join(found)}." if found else "Crawl it first."
        raise InputError(f"{warc} has no site {name!r}. {known} For files from elsewhere, add -a source=PATH.")
    if not found:
        raise InputError(f"{warc} is empty. Crawl a site first, or add -a source=PATH.")
    return {name: found[name]} if name else found
