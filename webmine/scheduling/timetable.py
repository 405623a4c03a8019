"""When each site is to be crawled."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path

from webmine.cron import next_after
from webmine.errors import InputError
from webmine.files import replacing
from webmine.workspace import SITE_FILES, Workspace

# A site that is seen for the first time just after its moment has not missed it.
_FIRST_LOOK_BACK = timedelta(minutes=10)
OVERDUE_AFTER = timedelta(hours=1)


@dataclass(frozen=True)
class Slot:
    site: str
    line: str
    zone: tzinfo
    since: datetime  # when it was last submitted, or first seen

    @property
    def next_at(self) -> datetime:
        """In the past if the site is due. However many moments it has missed, it is due once."""
        return next_after(self.line, self.since, self.zone)

    def is_overdue(self, last_crawl: datetime | None, now: datetime) -> bool:
        return now - next_after(self.line, last_crawl or self.since, self.zone) > OVERDUE_AFTER


class Timetable:
    """`problems` has the sites whose site.yaml cannot be read: one of those does not hold up the others."""

    def __init__(self, workspace: Workspace, now: datetime) -> None:
        self._file = workspace.data / "schedule.json"
        self._since = _read(self._file)
        self.slots: list[Slot] = []
        self.problems: dict[str, str] = {}
        for site in sorted({file.parent.name for file in workspace.rules.glob("*/*") if _has_schedule(file)}):
            try:
                self._add(workspace, site, now)
            except InputError as error:
                self.problems[site] = str(error)

    def mark(self, site: str, moment: datetime) -> None:
        self._since[site] = moment

    def save(self) -> None:
        with replacing(self._file) as file:
            file.write(json.dumps({site: time.isoformat() for site, time in self._since.items()}, indent=1).encode())

    def _add(self, workspace: Workspace, site: str, now: datetime) -> None:
        from webmine.sites import options_of

        options = options_of(workspace, site, {})
        if options.schedule:
            since = self._since.setdefault(site, now - _FIRST_LOOK_BACK)
            self.slots.append(Slot(site, options.schedule, options.timezone or UTC, since))


def _has_schedule(file: Path) -> bool:
    """A glance, since parsing the files of a thousand sites takes seconds. It sees through UTF-16."""
    return file.name.lower() in SITE_FILES and b"schedule" in file.read_bytes().replace(b"\0", b"").lower()


def _read(file: Path) -> dict[str, datetime]:
    try:
        return {site: datetime.fromisoformat(time) for site, time in json.loads(file.read_bytes()).items()}
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, AttributeError):
        raise InputError(f"{file} is damaged. Delete it: it only notes when each site was last submitted.") from None
