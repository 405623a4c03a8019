"""Where a user's data, rules and database are."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from webmine import egg
from webmine.errors import InputError

if TYPE_CHECKING:
    from scrapy.settings import BaseSettings

DEMO = "demo"
_RESERVED_ON_WINDOWS = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Workspace:
    data: Path
    rules: Path
    database: str = field(repr=False)  # an SQLAlchemy URL, which may hold a password
    browser: str | None = None  # the path of Chromium

    @classmethod
    def from_settings(cls, settings: "BaseSettings") -> "Workspace":
        def setting(name: str) -> str | None:
            return str(settings.get(name) or os.environ.get(name) or "") or None

        workspace = cls.at(
            setting("WEBMINE_DATA") or "data", setting("WEBMINE_RULES") or "rules", setting("WEBMINE_DATABASE")
        )
        workspace = replace(workspace, browser=setting("WEBMINE_BROWSER"))
        if not setting("WEBMINE_RULES") and (package := egg.deployed()) and (package / "_rules/").exists():
            # A crawl only reads its rules, and for that a folder in a zip file serves as a Path.
            return replace(workspace, rules=cast("Path", package / "_rules/"))
        return workspace

    @classmethod
    def at(cls, data: str | Path, rules: str | Path, database: str | None = None) -> "Workspace":
        folder = Path(data).expanduser()
        return cls(folder, Path(rules).expanduser(), database or f"sqlite:///{folder / 'webmine.db'}")

    def site_folder(self, site: str) -> Path:
        return self.rules / check_site_name(site)


def check_site_name(name: str) -> str:
    """A site's name is also the name of its folders and files."""
    if not re.fullmatch(r"\w[\w.-]*(?<!\.)", name) or len(name.encode()) > 150 or is_reserved(name):
        suggestion = re.sub(r"[^\w-]+", "-", name).strip("-")[:40]
        usable = f"{suggestion}-site" if is_reserved(suggestion) else suggestion or "my-site"
        raise InputError(f"{name!r} cannot name a site. Use letters, digits, '.', '-' and '_', like {usable!r}.")
    return name


def is_reserved(file_name: str) -> bool:
    return bool(_RESERVED_ON_WINDOWS.match(file_name))
