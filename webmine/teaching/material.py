"""What teaching needs of one site: its templates, its pages, and the files of a user who has not crawled yet."""

import os
import re
from contextlib import suppress
from difflib import get_close_matches
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import islice
from pathlib import Path
from zoneinfo import ZoneInfo

from webmine.errors import InputError, WebmineError
from webmine.extraction import Template, load_template, load_templates
from webmine.extraction.names import check_template_name
from webmine.extraction.sampling import evenly
from webmine.library import Library
from webmine.page import Page
from webmine.workspace import DEMO, Workspace


def is_url(source: str) -> bool:
    return bool(re.match(r"\s*[A-Za-z]{2,}://", source))


class Material:
    def __init__(self, workspace: Workspace, site: str | None) -> None:
        """With no site, it can only read pages."""
        self.site, self.library = site or "", Library(workspace, site)
        self.folder = workspace.rules if site is None else workspace.site_folder(site)
        self._pages: dict[str, Page] = {}

    @property
    def timezone(self) -> ZoneInfo | None:
        return self.library.site.options.timezone

    def templates(self) -> dict[str, Template]:
        return {
            template.name: template for folder in (*self._shipped(), self.folder) for template in load_templates(folder)
        }

    def template(self, name: str) -> Template:
        if template := self.existing(name):
            return template
        names = list(self.templates())
        close = get_close_matches(name, names, n=1)
        known = f"It has {', '.join(names)}." if names else "Run webmine learn."
        fix = f"Did you mean '{close[0]}'?" if close else known
        raise InputError(f"The site '{self.site}' has no template '{name}' in {self.folder}. {fix}")

    def existing(self, name: str) -> Template | None:
        """A mistake in another of the site's templates does not stand in the way."""
        places = [self.path(name), *(folder / f"{name}.yaml" for folder in self._shipped())]
        return next((load_template(place) for place in places if place.is_file()), None)

    def _shipped(self) -> list[Traversable]:
        """The demo's templates, unless the user has given that name to a site of their own."""
        return [files("webmine.demo") / "rules"] if self.site == DEMO and not self.library.site.options.seeds else []

    def path(self, name: str) -> Path:
        check_template_name(name)
        found = self.folder.iterdir() if self.folder.is_dir() else ()
        own = (path for path in found if path.stem == name and path.suffix.lower() in (".yaml", ".yml"))
        return min(own, default=self.folder / f"{name}.yaml")

    def page(self, source: str) -> Page:
        key = source if is_url(source) else str(Path(source).expanduser().resolve())
        if key not in self._pages:
            page = self._pages[key] = self.library.page(source)
            self._pages.setdefault(page.url or key, page)
        return self._pages[key]

    def label(self, source: str) -> str:
        """How a template names a sample page: a file by its path from the template, so the two can move together."""
        if is_url(source):
            return self.page(source).url or source
        path = Path(source).expanduser().resolve()
        try:
            return Path(os.path.relpath(path, self.folder.resolve())).as_posix()
        except ValueError:  # another drive
            return path.as_posix()

    def source(self, label: str) -> str:
        return label if is_url(label) else os.path.normpath(self.folder.resolve() / label)

    def others(self, sources: list[str], limit: int) -> dict[str, Page]:
        """Unlabelled pages: from the archive, half of them like the sources, or else the files beside the sources."""
        urls = [source for source in sources if is_url(source)][:5]
        found = {page.url or "": page for page in self.library.sample(limit, like=urls, share=0.5)}
        folders = dict.fromkeys(Path(source).expanduser().parent for source in sources if not is_url(source))
        return found or self._readable([file for folder in folders for file in html_files(folder, "*")], limit)

    def _readable(self, sources: list[str], limit: int) -> dict[str, Page]:
        pages = {}
        for source in evenly(sources, limit):
            with suppress(WebmineError):  # The user did not ask for this file.
                pages[source] = self.page(source)
        return pages


def html_files(folder: Path, pattern: str = "**/*") -> list[str]:
    paths = islice(folder.glob(pattern), 20_000)
    return sorted(str(path) for path in paths if re.fullmatch(r"\.[sx]?html?", path.suffix.lower()) and path.is_file())
