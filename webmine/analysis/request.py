"""What a user asks to have analysed."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from webmine.errors import InputError

LANGUAGES = ("en", "zh")
MOST_CLUSTERS = 100
_ALL_SITES = "all+sites"  # no site's name has a "+"


@dataclass(frozen=True)
class Request:
    site: str | None = None
    template: str | None = None
    since: date | None = None
    until: date | None = None
    labels: Path | None = None
    clusters: int | None = None
    by: str | None = None
    summaries: bool = False
    language: str | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise InputError(f"--since {self.since} is after --until {self.until}. Swap them.")
        if self.clusters is not None and not 2 <= self.clusters <= MOST_CLUSTERS:
            raise InputError(f"--clusters must be from 2 to {MOST_CLUSTERS}. Leave it out to have the number chosen.")
        if self.language not in (None, *LANGUAGES):
            raise InputError(f"There is no report in {self.language!r}. Use --language {' or '.join(LANGUAGES)}.")

    def covers(self, day: date | None) -> bool:
        if day is None:
            return not (self.since or self.until)
        return (self.since or day) <= day <= (self.until or day)

    def name(self, site: str | None) -> str:
        """Names the report and the rows. An analysis replaces the last one of the same pages."""
        since, until = f"since-{self.since}" if self.since else "", f"until-{self.until}" if self.until else ""
        return "+".join(filter(None, (site or _ALL_SITES, self.template, since, until)))


def is_about(name: str, site: str) -> bool:
    """Whether the analysis of this name covers a site."""
    return f"{name}+".startswith((f"{site}+", f"{_ALL_SITES}+"))
