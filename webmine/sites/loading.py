"""Gather a site from rules/, the command line and its last crawl."""

from collections.abc import Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from webmine import yamlfile
from webmine.errors import InputError
from webmine.sites.options import Options
from webmine.sites.site import Site
from webmine.userfile import read_text
from webmine.workspace import DEMO, SITE_FILES, Workspace, check_site_name

if TYPE_CHECKING:
    from webmine.extraction import Template
    from webmine.text import Lexicon

Arguments = Mapping[str, Any]


def load(workspace: Workspace, name: str, arguments: Arguments, remembered: Mapping[str, Arguments]) -> Site:
    """`arguments` outrank site.yaml, which takes the place of what is `remembered` of each site's last crawl."""
    saved = _saved(workspace, name, remembered)
    is_demo = name == DEMO and not (saved.get("seeds") or arguments.get("seeds") or name in remembered)
    places = [*([files("webmine.demo") / "rules"] if is_demo else []), workspace.site_folder(name)]
    templates = {each.name: each for place in places for each in _templates(place)}
    options = _options({**(_demo_options() if is_demo else {}), **saved, **arguments})
    lexicon, stop_titles = lexicon_of(workspace, name), _stop_titles(workspace, name)
    return Site(name, options, list(templates.values()), lexicon, stop_titles, is_demo)


def options_of(workspace: Workspace, name: str, remembered: Mapping[str, Arguments]) -> Options:
    return _options(_saved(workspace, name, remembered))


def lexicon_of(workspace: Workspace, name: str) -> "Lexicon | None":
    from webmine.text import Lexicon

    lists = _word_lists(workspace, name, "dictionary.txt"), _word_lists(workspace, name, "stop_words.txt")
    return Lexicon.load(*lists) if any(lists) else None


def folders(workspace: Workspace) -> list[str]:
    found = workspace.rules.iterdir() if workspace.rules.is_dir() else ()
    return sorted(each.name for each in found if each.is_dir() and each.name[0] not in "._")


def site_file(workspace: Workspace, name: str) -> Traversable | None:
    folder = workspace.rules / name
    found = [each for each in folder.iterdir() if each.name.lower() in SITE_FILES] if folder.is_dir() else []
    return min(found, key=lambda file: file.name, default=None)


def _saved(workspace: Workspace, name: str, remembered: Mapping[str, Arguments]) -> Arguments:
    if not (file := site_file(workspace, check_site_name(name))):
        return remembered.get(name, {})
    options = yamlfile.parse(file, Options, yamlfile.load(file))
    return {option: getattr(options, option) for option in options.model_fields_set}


def _options(arguments: Arguments) -> Options:
    try:
        return Options.model_validate(dict(arguments))
    except ValidationError as error:
        raise InputError("\n".join(f"-a {yamlfile.explain(each, Options)}" for each in error.errors())) from None


def _demo_options() -> dict[str, Any]:
    from webmine.demo import ORIGIN

    return {"seeds": [f"{ORIGIN}/"], "delay": 0, "mirror": True}


def _templates(folder: Traversable) -> list["Template"]:
    if not folder.is_dir():
        return []
    from webmine.extraction import load_templates

    return load_templates(folder)


def _stop_titles(workspace: Workspace, name: str) -> tuple[str, ...]:
    lines = (line for file in _word_lists(workspace, name, "stop_titles.txt") for line in read_text(file).splitlines())
    return tuple(filter(None, map(str.strip, lines)))


def _word_lists(workspace: Workspace, site: str, name: str) -> list[Traversable]:
    """The one for all sites, and the site's own."""
    return [folder / name for folder in (workspace.rules, workspace.site_folder(site)) if (folder / name).is_file()]
